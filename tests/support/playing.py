"""Playing in a real browser, with real key presses."""

import json
import time
from itertools import cycle

from playwright.sync_api import expect

from stackproof.bots import next_actions
from stackproof.engine import Game

KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "cw": "ArrowUp",
    "ccw": "z",
    "hard": "Space",
    "hold": "c",
    "flip": "a",
}
# On a busy machine a tap can last a long time, and it must not start repeating.
TEST_PREFERENCES = {"das": 1000, "effectsVolume": 0, "musicVolume": 0}
# Without a GPU, every pixel painted costs.
SMALL_WINDOW = {"viewport": {"width": 640, "height": 480}, "device_scale_factor": 0.5}
# Skips the countdown's first beat, and asks the server for none of the rest.
QUICK_COUNTDOWN = """{
  const [later, send] = [setTimeout, fetch];
  window.setTimeout = (call, ms, ...rest) => later(call, ms === 600 ? 1 : ms, ...rest);
  window.fetch = (url, options) => {
    const body = options?.body?.replace?.(/"countdown_ms":\\d+/, '"countdown_ms":0');
    return send(url, body ? { ...options, body } : options);
  };
}"""
# Under ten pieces a second and uneven, or the run is held as a machine's.
SECONDS_PER_PIECE = (0.07, 0.16, 0.1, 0.13)


def open_game(open_page, path, player=None, *, preferences=None, countdown=False, **options):
    page = open_page(None, player, **(options if options.get("phone") else SMALL_WINDOW | options))
    if not countdown:
        page.add_init_script(QUICK_COUNTDOWN)
    stored = json.dumps(json.dumps(TEST_PREFERENCES | (preferences or {})))
    page.add_init_script(f"localStorage['stackproof.preferences'] ??= {stored}")
    if path is not None:
        page.goto(path)
    return page


def expect_phase(page, phase):
    expect(page.locator(".game")).to_have_attribute("data-phase", phase)


def start(page, button="Start"):
    page.get_by_role("button", name=button).click()
    expect_phase(page, "playing")


def start_live(page, button="Start"):
    """Start a game and return its ticket: the last, as a tournament may repeat a spent one."""
    answers = []
    page.on("response", lambda got: "/tickets" in got.url and got.ok and answers.append(got))
    start(page, button)
    return answers[-1].json()


def plan(ticket, *, pieces=None):
    """The keys for each piece of a game on this ticket, and the game that they make."""
    game, routes = Game(ticket["mode"], ticket["seed"]), []
    while game.end is None and game.pieces != pieces:
        routes.append(next_actions(game))
        for action in routes[-1]:
            game.press(action)
    return routes, game


def press(page, actions):
    for action in actions:
        page.keyboard.press(KEYS[action])


def press_like_a_person(page, routes):
    for route, seconds in zip(routes, cycle(SECONDS_PER_PIECE)):
        due = time.monotonic() + seconds
        press(page, route[:-1])
        time.sleep(max(0, due - time.monotonic()))
        press(page, route[-1:])


def end_game(page):
    page.keyboard.press("Escape")
    page.get_by_role("button", name="End game").click()
    expect_phase(page, "over")


def reading(page, name):
    return page.locator(f'[data-reading="{name}"]')


def last_run(page):
    """The game that just ended, as this browser keeps it for watching."""
    stored = json.loads(page.evaluate("localStorage['stackproof.last-run']"))
    return {field: value for field, value in stored.items() if field != "player"}


def actions_of(run):
    return [action for _, action in run["inputs"]]


def history(player):
    return player.entries(f"/players/{player.username}/runs")


def saved_runs(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.includes('outbox')).length")


def set_hidden(page, hidden):
    """A headless tab is never in the background, so say that it is, and stop its frames."""
    page.evaluate(
        """(value) => {
          window.shown ??= { request: requestAnimationFrame, waiting: [] };
          const { request, waiting } = window.shown;
          window.requestAnimationFrame = value ? (draw) => waiting.push(draw) : request;
          if (!value) for (const draw of waiting.splice(0)) request(draw);
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
