"""A game survives a reload and a crashed tab, and counts when its tab is closed."""

import json
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.support.playing import (
    actions_of,
    end_game,
    expect_phase,
    history,
    last_run,
    open_game,
    press,
    start,
    start_live,
)
from tests.support.site import Cup, short_game

MANY_KEYS = """() => {
  for (let count = 0; count < 3000; count++) {
    for (const code of ["ArrowLeft", "ArrowRight"]) {
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
    }
  }
}"""


def qualifier(platform, player, **options):
    entrants = [player, platform.sign_up()]
    cup = Cup(platform, "qualifier", entrants, closes_at="2999-01-01T00:00:00Z", **options)
    return f"/play/marathon?tournament={cup.command('start').id}"


def wait_until_saved(page, count):
    saved = "Object.entries(localStorage).find(([key]) => key.endsWith('.summary'))?.[1] ?? '{}'"
    page.wait_for_function(f"() => JSON.parse({saved}).count === {count}", polling=50)


def crash(page):
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash", timeout=2000)


def test_the_last_attempt_of_a_qualifier_goes_on_after_a_reload_and_a_crash(platform, open_page):
    player = platform.sign_up()
    page = open_game(open_page, qualifier(platform, player, attempts=1), player)
    start_live(page, "Ready")
    press(page, ["left", "hard"])

    page.reload()
    expect_phase(page, "playing")
    press(page, ["right", "hard"])
    wait_until_saved(page, 4)
    crash(page)
    page = page.context.new_page()
    page.goto("/ratings")
    page.get_by_role("link", name="Play now").click()
    expect_phase(page, "playing")
    press(page, ["cw", "hard"])
    end_game(page)

    expect(page.get_by_role("dialog")).to_contain_text("This run counted for the tournament")
    [record] = history(player)
    replay = player.get(f"/runs/{record['id']}/replay").json()
    assert actions_of(replay) == ["left", "hard", "right", "hard", "cw", "hard", "quit"]


def test_a_paused_game_moves_to_the_tab_that_opens_it(open_page):
    page = open_game(open_page, "/play/sprint")
    start(page)
    press(page, ["hold", "hard"])
    page.keyboard.press("Escape")
    wait_until_saved(page, 2)

    other = page.context.new_page()
    other.goto("/play/sprint")

    expect(page.get_by_role("dialog", name="Moved to another tab")).to_be_visible()
    other.get_by_role("button", name="End game").click()
    expect_phase(other, "over")
    assert actions_of(last_run(other)) == ["hold", "hard", "quit"]


def test_closing_the_tab_sends_a_run_of_over_64_kib_at_once(platform, open_page, wait_until):
    player = platform.sign_up()
    page = open_game(open_page, qualifier(platform, player), player)
    start_live(page, "Ready")
    page.evaluate(MANY_KEYS)

    page.close(run_before_unload=True)

    [record] = wait_until(lambda: [each for each in history(player) if each["result"]])
    assert (record["timing"], record["result"]["keys"]) == ("live", 6000)
    replay = player.get(f"/runs/{record['id']}/replay").json()
    assert len(json.dumps(replay, separators=(",", ":"))) > 64 * 1024


def test_a_run_too_long_for_a_closing_tab_warns_and_counts_up_to_its_last_receipt(
    platform, open_page, wait_until
):
    def with_a_limit_that_any_run_exceeds(route):
        answer = route.fetch()
        assert "64 * 1024" in answer.text()
        route.fulfill(response=answer, body=answer.text().replace("64 * 1024", "1"))

    player = platform.sign_up()
    page = open_game(open_page, None, player)
    page.route("**/closing.js", with_a_limit_that_any_run_exceeds)
    page.goto(qualifier(platform, player))
    start_live(page, "Ready")
    press(page, ["left", "hard"])
    has_receipt = (
        "() => Object.values(localStorage).some((saved) => saved.includes('periodic\":[{'))"
    )
    page.wait_for_function(has_receipt, polling=100)
    press(page, ["right", "hard"])
    page.on("dialog", lambda question: question.accept())

    with page.expect_event("close"), page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    page.context.new_page().goto("/ratings")

    assert asked.value.type == "beforeunload"
    [record] = wait_until(lambda: [each for each in history(player) if each["result"]])
    assert (record["timing"], record["result"]["time_ms"]) == ("live", 10_000)
    assert actions_of(player.get(f"/runs/{record['id']}/replay").json()) == ["left", "hard", "quit"]


def test_what_version_0_1_left_in_the_browser_still_opens(platform, open_page):
    player = platform.sign_up()
    keys = {"left": ["KeyA"], "right": ["KeyD"], "cw": ["KeyW"], "ccw": ["KeyQ"], "soft": ["KeyS"]}
    keys |= {"hard": ["Space"], "hold": ["KeyE"], "pause": ["KeyP"], "hide": [], "restart": []}
    stored = {
        "preferences": {"das": 83, "arr": 0, "song": "off", "keys": {"zone": keys}},
        "last-run": short_game(2),
        "outbox.1-2": {
            "key": "outbox.1-2",
            "player": player.id,
            "savedAt": 1,
            "run": short_game(3),
        },
    }
    texts = {f"stackproof.{key}": json.dumps(value) for key, value in stored.items()}
    page = open_page(None, player)
    page.add_init_script(
        f"sessionStorage.once ??= Object.assign(localStorage, {json.dumps(texts)})"
    )

    page.goto("/settings")

    expect(page.get_by_text("A saved run was uploaded")).to_be_visible()
    expect(page.get_by_label("DAS (ms)", exact=True)).to_have_value("83")
    expect(page.get_by_role("button", name="Move left, key 1")).to_have_text("A")
    expect(page.get_by_role("button", name="Half turn, key 1")).to_be_empty()
    page.goto("/watch/last")
    expect(page.get_by_role("group", name="Replay controls")).to_contain_text("of 2")
