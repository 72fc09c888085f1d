"""Broadcasting from the browser, watching, and the overlays."""

import io
import re
from concurrent.futures import ThreadPoolExecutor

from PIL import Image
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.playing import (
    actions_of,
    end_game,
    expect_phase,
    history,
    last_run,
    open_game,
    plan,
    press,
    start_live,
)
from tests.support.runs import judged
from tests.support.site import Cup, answer_of, submit_live

# One hard drop scores at most 40. On a slow machine gravity takes a few rows from each.
TWO_DROPS = re.compile(r"^(4[1-9]|[5-8]\d)$")
# After each change to the page: how many games it lists, and what it says above the boards.
NOTE_STATUSES = """() => {
  window.statuses = [];
  const note = () => statuses.push([
    document.querySelectorAll(".live-details tbody tr").length,
    document.querySelector(".live-match .live-status").textContent,
  ]);
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(note).observe(document.querySelector("main"), changes);
}"""


def broadcast(player, ticket, inputs):
    return answer_of(player.post("/broadcasts", json=ticket | {"from": 0, "inputs": inputs}))


def is_live(platform, player):
    return any(
        one["player"]["id"] == player.id for one in platform.anonymous.entries("/broadcasts")
    )


def scores(page):
    return page.locator(".live-boards figcaption .figure")


def test_a_match_is_found_and_watched_through_its_verdict_to_the_next_game(
    platform, open_page, console, wait_until
):
    console.expect("status of 409")
    ann, bob = platform.sign_up(), platform.sign_up()
    cup = Cup(platform, "single_elimination", [ann, bob], best_of=3).command("start")
    playing = open_game(open_page, f"/play/marathon?tournament={cup.id}", ann)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(bob.post, f"{cup.path}/tickets?wait=30")
        routes, _ = plan(start_live(playing, "Ready"), pieces=2)
    his = answer_of(asked.result())
    for route in routes:
        press(playing, route)
    wait_until(lambda: is_live(platform, ann))

    page = open_page(cup.path, phone=True)
    page.get_by_role("link", name="Watch live").click()
    expect(page.get_by_role("table").get_by_role("link", name=cup.name)).to_be_visible()
    page.get_by_role("link", name=ann.username).click()
    expect(page.get_by_text("Hidden until both players have broadcast a piece")).to_be_visible()
    log = [[10, "hard"], [20, "quit"]]
    broadcast(bob, his, log)
    hers = page.get_by_role("figure").filter(has_text=ann.username).locator("figcaption .figure")
    expect(hers).to_have_text(TWO_DROPS)
    assert_accessible(page)

    judged(bob, his | {"inputs": log})
    end_game(playing)
    expect(page.locator(".live-match")).to_contain_text(f"{ann.username} won game 1")
    bob.post(f"{cup.path}/tickets")
    playing.get_by_role("button", name="Next game").click()
    expect(page.locator(".live-match")).to_contain_text("Game 2, best of 3")
    expect(scores(page)).to_have_text(["", ""])


def test_a_verdict_is_shown_even_if_the_next_game_begins_at_once(platform, open_page):
    players = [platform.sign_up() for _ in range(2)]
    cup = Cup(platform, "single_elimination", players, best_of=3).command("start")

    def begin_game():
        with ThreadPoolExecutor() as pool:
            asked = pool.map(lambda player: player.post(f"{cup.path}/tickets?wait=30"), players)
            return list(map(answer_of, asked))

    [match] = cup.open_matches()
    page = open_page(f"{cup.path}/matches/{match['id']}")
    status = page.locator(".live-match .live-status")
    expect(status).to_contain_text("Waiting for the players")
    tickets = begin_game()
    expect(status).to_have_text("Game 1, best of 3")
    page.evaluate(NOTE_STATUSES)
    for player, drops, ticket in zip(players, (2, 1), tickets, strict=True):
        submit_live(player, drops, ticket)
    begin_game()
    expect(status).to_have_text("Game 2, best of 3")
    assert any(
        games == 2 and re.search("won game 1|Game 1 was", said)
        for games, said in page.evaluate("statuses")
    )


def test_a_co_organiser_without_a_role_gets_a_staff_address(platform, open_page):
    helper = platform.sign_up()
    cup = Cup(platform, "single_elimination", co_organisers=[helper.username])
    page = open_page(cup.path, helper)
    page.get_by_role("button", name="Stream overlays").click()
    page.get_by_role("button", name="Get a staff address").click()
    expect(page.get_by_label("nothing held back")).to_have_value(re.compile(r"/match\?key=."))


def test_a_game_goes_on_from_its_broadcast_on_another_device(platform, open_page, wait_until):
    ann = platform.sign_up()
    cup = Cup(platform, "qualifier", [ann, platform.sign_up()], mode="sprint").command("start")
    ticket = answer_of(ann.post(f"{cup.path}/tickets"))
    broadcast(ann, ticket, [[10, "left"], [20, "hard"]])
    page = open_game(open_page, f"/play/sprint?tournament={cup.id}", ann)
    expect(page.locator(".game[data-phase=playing], .game[data-phase=paused]")).to_be_visible()
    if page.locator(".game[data-phase=paused]").count():
        page.get_by_role("button", name="Resume").click()
    expect_phase(page, "playing")
    press(page, ["hard"])
    end_game(page)
    assert actions_of(last_run(page)) == ["left", "hard", "hard", "quit"]
    [record] = wait_until(lambda: [run for run in history(ann) if run["status"] != "pending"])
    assert record["reason"]["code"] == "not_completed"


def test_another_game_is_broadcast_only_by_choice(platform, open_page, wait_until):
    ann = platform.sign_up()
    playing = open_game(open_page, "/play/marathon", ann)
    parts = []
    playing.on("request", lambda sent: "/broadcasts" in sent.url and parts.append(sent))
    start_live(playing)
    press(playing, ["hard"])
    end_game(playing)
    assert not parts

    playing.goto("/settings")
    playing.get_by_label("Broadcast my games").check()
    playing.goto("/play/marathon")
    routes, _ = plan(start_live(playing), pieces=2)
    for route in routes:
        press(playing, route)
    wait_until(lambda: is_live(platform, ann))
    page = open_page("/live")
    assert_accessible(page)
    page.get_by_role("link", name=ann.username).click()
    expect(scores(page)).to_have_text([TWO_DROPS])


def test_overlays_are_transparent_and_follow_an_event_through_a_restart(
    start_platform, open_page, console
):
    console.expect("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "status of 503")
    platform = start_platform()
    players = [platform.sign_up() for _ in range(2)]
    cup = Cup(platform, "single_elimination", players).command("start")
    players[1].post(f"{cup.path}/tickets")
    tickets = [answer_of(player.post(f"{cup.path}/tickets")) for player in players]
    match, bracket, standings = pages = [
        open_page(f"/overlays/{cup.id}/{kind}", url=platform.url)
        for kind in ("match", "bracket", "standings")
    ]
    for page in pages:
        expect(page.locator("main")).to_contain_text(players[0].username)
        shot = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
        assert shot.getpixel((2, 2))[3] == shot.getpixel((1277, 797))[3] == 0

    platform.restart()
    for player, ticket in zip(players, tickets, strict=True):
        broadcast(player, ticket, [[10, "hard"]])
    expect(scores(match).first).to_have_text(re.compile("^[1-9]"))
    [opened] = cup.open_matches()
    cup.award(opened, side=1)
    winner = opened["sides"][1]["player"]["username"]
    expect(match.locator(".live-match")).to_contain_text(f"{winner} won the match")
    expect(bracket.locator(".match-side.won")).to_contain_text(winner)
    expect(standings.locator("tbody tr").first).to_contain_text(winner)
