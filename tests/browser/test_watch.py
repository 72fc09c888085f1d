"""The replay viewer."""

import json
import re
import secrets

import pytest
from playwright.sync_api import expect

from stackproof import bots, simulate
from tests.support.playing import open_game, reading
from tests.support.site import short_game

# Marks the page when something shakes or a sound starts.
NOTE_EFFECTS = """() => {
  for (const [type, method] of [[Element, "animate"], [AudioScheduledSourceNode, "start"]]) {
    const original = type.prototype[method];
    type.prototype[method] = function (...given) {
      document.documentElement.dataset[method] = "";
      return original.apply(this, given);
    };
  }
}"""


@pytest.fixture(scope="module")
def sprint(platform):
    """A bot's player and the record of its verified Sprint."""
    player = platform.sign_up(bot=True)
    run = bots.play("sprint", secrets.token_hex(16), jitter=0.4)
    record = player.post("/runs", json=run, params={"wait": 30}).json()
    assert record["status"] == "verified"
    return player, record


def test_a_replay_can_be_stepped_sought_shared_and_downloaded(sprint, open_page):
    _, record = sprint
    result, pieces = record["result"], record["result"]["pieces"]
    page = open_game(open_page, f"/watch/{record['id']}?t=0")
    place = page.locator(".replay-controls output")
    expect(page.locator(".viewer-details")).to_contain_text(f"Pieces{pieces}")
    expect(page.locator(".splits tbody tr")).to_have_count(4)

    for name in ("Next piece", "Next piece", "Next piece", "Previous piece"):
        page.get_by_role("button", name=name).click()
    expect(place).to_contain_text(f"piece 2 of {pieces}")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pause").click()

    page.get_by_role("button", name="30 lines").click()
    expect(reading(page, "Lines")).to_have_text(re.compile(r"^3\d$"))
    moment = place.inner_text()
    page.get_by_role("button", name="Link to this moment").click()
    page.reload()
    expect(place).to_have_text(moment)

    page.get_by_label("Position").fill("1000")
    page.get_by_label("Position").fill(str(result["time_ms"] - 3000))
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play").click()
    expect(place).to_contain_text(f"piece {pieces} of {pieces}")
    expect(reading(page, "Score")).to_have_text(f"{result['score']:,}")
    expect(page.locator(".viewer .notice")).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert simulate(json.loads(download.value.path().read_text())).as_dict() == result


def test_the_menu_leads_to_the_personal_and_the_best_games(sprint, open_page):
    player, record = sprint
    page = open_game(open_page, "/", player)
    page.get_by_role("button", name="Watch Sprint: Personal").click()
    expect(page).to_have_url(re.compile(f"/watch/{record['id']}$"))
    for period in ("Today", "All time"):
        page.go_back()
        page.get_by_role("button", name=f"Watch Sprint: {period}").click()
        expect(page.locator(".viewer-summary")).to_contain_text("verified")


def test_a_1024_replay_shakes_and_sounds_unless_the_player_asks_for_calm(platform, open_page):
    run = bots.play("1024-sprint", "1024" * 8, ms_per_piece=100)
    record = platform.sign_up(bot=True).post("/runs", json=run, params={"wait": 30}).json()
    near_the_end = f"/watch/{record['id']}?t={record['result']['time_ms'] - 300}"

    def watch_the_win(**options):
        page = open_game(open_page, near_the_end, **options)
        page.evaluate(NOTE_EFFECTS)
        page.get_by_role("button", name="Play").click()
        expect(reading(page, "Top tile")).to_have_text(str(record["result"]["max_tile"]))
        return page

    lively = watch_the_win(preferences={"effectsVolume": 1})
    expect(lively.locator("html[data-animate][data-start]")).to_be_attached()
    lively.close()
    calm = watch_the_win(reduced_motion="reduce")
    # The callout outlasts the cascade, so by its end every shake would have begun.
    expect(calm.locator(".callouts p")).to_have_count(0)
    expect(calm.locator("html[data-animate], html[data-start]")).to_have_count(0)


def test_the_last_game_can_be_watched_and_downloaded_while_the_server_is_away(
    platform, open_page, console
):
    console.expect("ERR_FAILED")
    page = open_game(open_page, "/play/marathon")
    page.evaluate("run => { localStorage['stackproof.last-run'] = run }", json.dumps(short_game(3)))
    page.wait_for_load_state("networkidle")
    page.route("**/*", lambda route: route.abort())
    page.locator(".brand").dispatch_event("click")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Every record")
    page.evaluate(
        "history.pushState(null, '', '/watch/last'); dispatchEvent(new Event('popstate'))"
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert json.loads(download.value.path().read_text()) == short_game(3)
