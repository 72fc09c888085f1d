"""The pages and a whole game in Firefox, driven through geckodriver."""

import json
import shutil
from itertools import cycle

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.support.playing import SECONDS_PER_PIECE, TEST_PREFERENCES, history, plan
from tests.support.programs import missing, need
from tests.support.site import Cup, submit_live

KEYS = {
    "left": Keys.LEFT,
    "right": Keys.RIGHT,
    "cw": Keys.UP,
    "ccw": "z",
    "flip": "a",
    "hard": Keys.SPACE,
    "hold": "c",
}
# A new profile would otherwise ask Mozilla's servers for settings, and whether it is online.
OFFLINE_PROFILE = {"network.proxy.type": 0, "network.dns.disabled": True}
SAVED_GAME = "return Object.entries(localStorage).find(([key]) => key.endsWith('.summary'))?.[1]"


@pytest.fixture(scope="module")
def driver():
    options = webdriver.FirefoxOptions()
    options.binary_location = (
        shutil.which("firefox-esr") or shutil.which("firefox") or missing("no Firefox on PATH")
    )
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("layout.frame_rate", 10)
    for name, value in OFFLINE_PROFILE.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        driver.set_window_size(640, 600)
        yield driver


class Firefox:
    """A visitor to the platform, logged in as a new player."""

    def __init__(self, driver, platform, wait_until):
        self.driver, self.url, self.wait_until = driver, platform.url, wait_until
        self.player = platform.sign_up()
        session = {name: getattr(self.player, name) for name in ("token", "id", "username")}
        self.open("/static/logo.svg")
        driver.execute_script(
            """localStorage.clear();
            localStorage["stackproof.session"] = JSON.stringify(arguments[0]);
            localStorage["stackproof.preferences"] = JSON.stringify(arguments[1]);""",
            session,
            TEST_PREFERENCES,
        )

    def open(self, path):
        self.driver.get(self.url + path)

    def find(self, selector, text=""):
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((element) => element.textContent.includes(arguments[1]))"""
        return self.wait_until(lambda: self.driver.execute_script(script, selector, text))

    def saved_game(self):
        return json.loads(self.wait_until(lambda: self.driver.execute_script(SAVED_GAME)))

    def play(self, routes):
        keys = ActionChains(self.driver, duration=0)
        for route, seconds in zip(routes, cycle(SECONDS_PER_PIECE)):
            keys.pause(seconds).send_keys(*(KEYS[action] for action in route))
        keys.perform()


@pytest.fixture
def firefox(driver, platform, wait_until):
    errors = []
    handler = driver.script.add_javascript_error_handler(errors.append)
    yield Firefox(driver, platform, wait_until)
    driver.script.remove_javascript_error_handler(handler)
    assert not errors


def test_every_page_is_drawn(platform, firefox):
    player = firefox.player
    run = submit_live(player, 3)
    cup = Cup(platform, "single_elimination", [player, platform.sign_up()]).command("start")
    pages = [
        ("/", ".mode-tile", "Marathon"),
        ("/settings", ".key-table", "Half turn"),
        ("/play/tetradrop", ".mode-tile", "Par"),
        ("/play/tetradrop?stage=01-first-steps", ".drop-steps", "Walk right"),
        (f"/play/marathon?tournament={cup.id}", ".game-card", "Ready"),
        (f"/watch/{run['id']}", '[aria-label="Replay controls"]', "of 3"),
        ("/leaderboards/marathon", "table", ""),
        ("/ratings", "h1", ""),
        (f"/players/{player.username}", "table", "Marathon"),
        ("/tournaments", "#page a", cup.name),
        (cup.path, "#page", player.username),
        ("/seasons", "h1", "Seasons"),
        ("/account", "form", ""),
        ("/api", "#page", "/runs"),
    ]
    for path, selector, text in pages:
        firefox.open(path)
        firefox.find(selector, text)
        assert not firefox.driver.find_elements(By.CSS_SELECTOR, ".state.failed"), path


def test_a_whole_race_is_played_through_a_reload_and_verified_as_live(firefox):
    firefox.open("/play/20-lines")
    firefox.find("button", "Start").click()
    firefox.find('.game[data-phase="playing"]')
    routes, planned = plan(firefox.saved_game()["header"])

    firefox.play(routes[:10])
    firefox.driver.refresh()
    if firefox.find('.game:is([data-phase="playing"], [data-phase="paused"])').find_elements(
        By.CSS_SELECTOR, ".game-card"
    ):
        firefox.find("button", "Resume").click()  # On a busy machine the reload is a long one.
    firefox.play(routes[10:])

    firefox.find(".verdict", "Verified")
    [record] = history(firefox.player)
    assert (record["timing"], record["result"]["pieces"]) == ("live", planned.pieces)


def test_a_reload_does_not_end_a_tournament_game(platform, firefox):
    entrants = [firefox.player, platform.sign_up()]
    cup = Cup(platform, "qualifier", entrants, closes_at="2999-01-01T00:00:00Z").command("start")
    assert firefox.player.post(f"{cup.path}/tickets").ok
    firefox.open(f"/play/marathon?tournament={cup.id}")
    firefox.find('.game[data-phase="playing"]')

    firefox.driver.refresh()

    firefox.find('.game[data-phase="playing"]')
    assert history(firefox.player) == []
    firefox.open("/static/logo.svg")
    assert firefox.wait_until(lambda: history(firefox.player))
