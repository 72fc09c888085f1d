"""The falling-piece games, played in Chromium against the real platform."""

import re

from playwright.sync_api import expect

from stackproof import simulate
from stackproof.runs import parse_run
from tests.support.playing import (
    actions_of,
    end_game,
    expect_phase,
    history,
    last_run,
    open_game,
    plan,
    press,
    press_like_a_person,
    reading,
    saved_runs,
    set_hidden,
    start,
    start_live,
)

TEXT_EXTENTS = """(elements) => elements.map((element) => {
  const text = new Range();
  text.selectNodeContents(element);
  const { left, right } = text.getBoundingClientRect();
  return [left, right, parseFloat(getComputedStyle(element).fontSize)];
})"""

CALLOUT_EXTENTS = """(words) => words.map((word) => {
  const [note, strong] = ["p", "strong"].map((tag) => document.createElement(tag));
  document.querySelector(".callouts").appendChild(note).appendChild(strong).append(word);
  const range = new Range();
  range.selectNodeContents(strong);
  const { left, right } = range.getBoundingClientRect();
  note.remove();
  return [left, right];
})"""


def test_a_whole_sprint_becomes_a_verified_live_record(platform, open_page):
    player = platform.sign_up()
    page = open_game(open_page, "/", player, countdown=True)
    requests = []
    page.on("request", lambda sent: requests.append(sent))
    page.get_by_role("link", name="Play Sprint").click()
    routes, planned = plan(start_live(page))
    assert planned.end == "completed"

    with page.expect_response("**/receipts"):
        press_like_a_person(page, routes[:-1])
    press(page, routes[-1])

    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text(re.compile(r"Verified.*live.*Personal best.*of all time"))
    [record] = player.entries(f"/players/{player.username}/runs")
    assert (record["status"], record["timing"]) == ("verified", "live")
    assert (record["result"]["lines"], record["result"]["pieces"]) == (planned.lines, len(routes))
    board = player.entries("/leaderboards/sprint", around=player.username)
    assert record["id"] in [entry["run_id"] for entry in board]
    assert saved_runs(page) == 0
    expect(page.get_by_role("link", name="Watch")).to_have_attribute(
        "href", f"/watch/{record['id']}"
    )
    # Whether receipts come on time depends on this machine's load; what they hash does not.
    [upload] = [sent.post_data_json for sent in requests if sent.url.endswith("/runs")]
    asked = [sent.post_data_json for sent in requests if sent.url.endswith("/receipts")]
    hashes = parse_run(upload).inputs.pace_hashes(record["result"]["time_ms"])
    assert {ask["at_ms"]: ask["hash"] for ask in asked} == hashes
    assert upload["receipts"]


def test_a_1024_game_merges_tiles_and_is_verified(platform, open_page):
    player = platform.sign_up()
    page = open_game(open_page, "/play/1024-endless", player, preferences={"musicVolume": 1})
    routes, _ = plan(start_live(page), pieces=12)
    for route in routes:
        press(page, route)

    end_game(page)

    expect(page.locator(".verdict")).to_contain_text("Verified")
    [record] = player.entries(f"/players/{player.username}/runs")
    assert record["result"]["pieces"] == 12
    assert record["result"]["merges"] > 0
    top_tile = str(record["result"]["max_tile"])
    expect(reading(page, "Top tile")).to_have_text(top_tile)
    expect(page.locator(".game-figures")).to_contain_text(f"Top tile{top_tile}")
    expect(page.locator(".game-result")).to_have_text(f"{record['result']['score']:,}")


def test_a_guest_has_trial_mode_and_can_watch_the_game_just_played(open_page):
    page = open_game(open_page, "/play/master")
    posts = []
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    expect(page.get_by_role("heading", name="Log in to play Master")).to_be_visible()
    page.get_by_role("link", name="Try Sprint").click()
    start(page)

    press(page, ["hard"] * 22)

    expect(page.get_by_role("dialog", name="Topped out")).to_contain_text("trial mode")
    pieces = simulate(last_run(page)).as_dict()["pieces"]
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".replay-controls output")).to_contain_text(f"of {pieces}")
    assert posts == []


def test_pausing_stops_the_clock_and_says_what_it_costs(platform, open_page):
    page = open_game(open_page, "/play/sprint", platform.sign_up())
    first = start_live(page)
    page.keyboard.press("Escape")
    paused = page.get_by_role("dialog", name="Paused")
    expect(paused).to_contain_text("added to your ranked time")
    clock = page.get_by_role("timer", name="Game time")
    stopped_at = clock.inner_text()
    expect(paused).to_contain_text(re.compile(r"ranked time: (?!0\.[0-2])\d"))
    assert clock.inner_text() == stopped_at

    page.keyboard.press("F2")
    expect(page.get_by_role("button", name="Show")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(clock).not_to_have_text(stopped_at)

    set_hidden(page, True)
    expect(paused).to_be_visible()
    with page.expect_response("**/tickets") as second:
        page.keyboard.press("r")
    assert second.value.json()["seed"] != first["seed"]
    expect(paused).to_be_visible()  # A game that begins out of sight waits too.
    page.keyboard.press("Enter")
    expect_phase(page, "playing")


def test_a_score_that_is_ended_during_a_long_pause_stays_live(platform, open_page):
    player = platform.sign_up()
    page = open_game(open_page, "/play/marathon", player)
    start_live(page)
    press(page, ["hard"] * 3)

    page.keyboard.press("Escape")
    paused = page.get_by_role("dialog", name="Paused")
    expect(paused).to_contain_text(re.compile(r"paused for (?![0-2]\.)\d.*does not count"))
    page.get_by_role("button", name="End game").click()

    expect(page.locator(".verdict")).to_contain_text("Verified")
    assert [record["timing"] for record in history(player)] == ["live"]


def test_a_modern_race_has_half_turns_and_instant_soft_drop(platform, open_page):
    player = platform.sign_up()
    page = open_game(open_page, "/", player, preferences={"softDrop": 0})
    page.get_by_role("link", name="20 Lines").click()
    expect(page.locator(".key-guide")).to_contain_text("Half turn")
    start_live(page)

    page.keyboard.press("a")
    page.keyboard.press("ArrowDown")
    press(page, ["hard"] * 22)

    expect(page.locator(".verdict")).to_contain_text(re.compile("Unfinished.*0 lines"))
    run = last_run(page)
    assert re.match(r"flip down( auto_down){10,} hard", " ".join(actions_of(run)))
    assert len({stamp for stamp, action in run["inputs"] if "down" in action}) == 1
    assert [record["reason"]["code"] for record in history(player)] == ["not_completed"]


def test_a_banned_player_is_told_why_before_any_game(platform, open_page, console):
    console.expect("status of 403")
    player = platform.sign_up()
    page = open_game(open_page, "/play/sprint", player)
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    ban = platform.admin.post(
        f"/admin/players/{player.username}/ban", json={"reason": "Used a bot"}
    )
    assert ban.ok, ban.text

    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("dialog", name="You are banned")).to_contain_text("Used a bot")
    page.goto("/play/tetradrop?stage=01-first-steps")
    expect(page.locator(".state")).to_contain_text(re.compile("You are banned.*Used a bot"))


def test_a_phone_plays_by_touch_with_everything_in_view(open_page):
    page = open_game(open_page, "/play/marathon", phone=True)
    start(page)
    for part in (".matrix", ".touchpad", ".readings >> nth=0", ".readings >> nth=1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    for name in ("Move left", "Rotate right", "Hold", "Hard drop", "Pause"):
        page.get_by_role("button", name=name).tap()
    page.get_by_role("button", name="End game").tap()

    expect_phase(page, "over")
    assert actions_of(last_run(page)) == ["left", "cw", "hold", "hard", "quit"]


def test_on_a_small_phone_no_figure_is_covered_and_a_late_tap_presses_nothing(platform, open_page):
    screen = {"viewport": {"width": 320, "height": 553}}
    page = open_game(open_page, "/play/1024-endless", platform.sign_up(), phone=True, **screen)
    start(page)
    matrix = page.locator(".matrix").bounding_box()
    for left, right, size in page.locator(".readings :is(dt, dd)").evaluate_all(TEXT_EXTENTS):
        assert (
            0 <= left < right <= matrix["x"] or matrix["x"] + matrix["width"] <= left < right <= 320
        )
        assert size >= 10
    words = ["5-Chain", "12-Chain", "EZ T-Spin Double", "2048!", "Level 15"]
    for left, right in page.evaluate(CALLOUT_EXTENTS, words):
        assert 0 <= left < right <= matrix["x"]
    drop = page.get_by_role("button", name="Hard drop").bounding_box()
    while page.locator(".game").get_attribute("data-phase") == "playing":
        page.touchscreen.tap(drop["x"] + 20, drop["y"] + 20)
    expect(page.locator(".verdict")).to_contain_text(re.compile("Verified|Held"))

    page.touchscreen.tap(drop["x"] + 20, drop["y"] + 20)

    assert page.get_by_role("button", name="Hard drop").bounding_box() == drop
    expect(page.locator(".verdict")).to_be_in_viewport()


def test_each_game_has_a_tutorial(open_page):
    page = open_page("/")
    for game in ("Tetris Zone", "Modern", "Tetris 1024", "Tetradrop"):
        page.get_by_role("button", name=f"How to play {game}").click()
        tutorial = page.get_by_role("dialog")
        for _ in range(int(tutorial.locator(".eyebrow").text_content().split()[-1])):
            expect(tutorial.locator("canvas, table, svg[role=img]")).to_be_visible()
            page.keyboard.press("Enter")
        expect(tutorial).to_have_count(0)
