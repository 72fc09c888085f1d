"""Tournament games in the browser."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.playing import (
    end_game,
    expect_phase,
    history,
    open_game,
    plan,
    press,
    press_like_a_person,
    set_hidden,
    start_live,
)
from tests.support.site import Cup, answer_of

FAR_FUTURE = "2999-01-01T00:00:00Z"
# Notes each figure of a countdown as it appears.
NOTE_COUNTS = """() => {
  window.counts = new Set();
  const note = () => counts.add(document.querySelector(".countdown")?.textContent ?? "");
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""


def open_cup(open_page, cup, player, mode="marathon", **options):
    return open_game(open_page, f"/play/{mode}?tournament={cup.id}", player, **options)


def card(page):
    return page.locator(".game-card")


def phase_of(player, cup):
    return answer_of(player.get(f"{cup.path}/me"))["entries"][0]["phase"]


def test_two_players_in_the_lobby_get_the_same_countdown_and_are_told_who_won(
    platform, open_page, console
):
    console.expect("status of 409")
    players = [platform.sign_up() for _ in range(4)]
    cup = Cup(platform, "single_elimination", players, mode="sprint").command("start")
    semi_finals = cup.open_matches()
    cup.award(semi_finals[0])
    names = [match["sides"][0]["player"]["username"] for match in semi_finals]
    finalists = [next(each for each in players if each.username == name) for name in names]
    pages = [open_cup(open_page, cup, each, "sprint", countdown=True) for each in finalists]
    for page in pages:
        page.evaluate(NOTE_COUNTS)
    pages[0].get_by_role("button", name="Ready").click()
    expect(pages[0].get_by_role("dialog", name="Waiting for your next game")).to_be_visible()

    cup.award(semi_finals[1])
    expect(pages[0].get_by_role("dialog", name=f"Waiting for {names[1]}")).to_contain_text(
        re.compile(rf"{names[1]} has (10:00|9:\d\d) to come, or you win the match")
    )
    expect(card(pages[1])).to_contain_text(re.compile(r"Be ready within \d+:\d\d, or you forfeit"))
    with pages[1].expect_response("**/tickets?*") as answer:
        pages[1].get_by_role("button", name="Ready").click()
    routes, _ = plan(answer.value.json(), pieces=12)

    for page in pages:
        expect_phase(page, "playing")
        assert {"3", "2", "1"} <= set(page.evaluate("[...counts]"))
    pages[0].keyboard.press("r")
    end_game(pages[0])
    press_like_a_person(pages[1], routes)
    end_game(pages[1])

    for words in ("You won the tournament!", f"You won the match against {names[0]}, 1–0."):
        expect(card(pages[1])).to_contain_text(words)
    expect(card(pages[1])).to_contain_text(re.compile(r"YouUnfinished, [1-4] line"))
    expect(card(pages[0])).to_contain_text(f"{names[1]} won the match, 0–1.")
    expect(card(pages[0])).to_contain_text("You finished 2nd in this tournament")
    for page in pages:
        expect(page.get_by_role("button", name="Next game")).to_have_count(0)


def test_leaving_the_lobby_takes_back_ready_and_a_begun_game_calls_from_any_page(
    platform, open_page, console, wait_until
):
    console.expect("status of 409")
    player, opponent = platform.sign_up(), platform.sign_up()
    cup = Cup(platform, "single_elimination", [player, opponent], show_up_minutes=0)
    page = open_cup(open_page, cup.command("start"), player)
    page.get_by_role("button", name="Ready").click()
    wait_until(lambda: phase_of(player, cup) == "ready")

    page.get_by_role("link", name="Back").click()
    wait_until(lambda: phase_of(player, cup) == "to_play")
    assert opponent.post(f"{cup.path}/tickets").json()["code"] == "opponent_not_ready"
    expect(page.get_by_role("alert")).to_contain_text(f"{opponent.username} is ready")

    answer_of(player.post(f"{cup.path}/tickets"))
    expect(page.get_by_role("alert")).to_contain_text("Your game has begun")
    page.get_by_role("link", name="Play now").click()
    expect_phase(page, "playing")

    cup.command("cancel", reason="The hall is flooded")
    stopped = page.get_by_role("dialog", name="The tournament was cancelled")
    expect(stopped).to_contain_text("The hall is flooded")


def test_a_paced_score_counts_over_plain_http_through_a_hidden_tab_and_an_attempt_to_pause(
    platform, open_page
):
    player = platform.sign_up()
    options = {"attempts": 2, "require_paced": True, "closes_at": FAR_FUTURE}
    cup = Cup(platform, "qualifier", [player, platform.sign_up()], **options).command("start")
    page = open_cup(open_page, cup, player, url=platform.url.replace("127.0.0.1", "hall.test"))
    assert page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    expect(card(page)).to_contain_text("It cannot be paused")
    start_live(page, "Ready")
    press(page, ["hard"])

    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="The game goes on")).to_be_visible()
    with page.expect_response("**/receipts"):
        set_hidden(page, True)
    set_hidden(page, False)
    page.get_by_role("button", name="End game").click()

    expect(card(page)).to_contain_text("This run counted for the tournament")
    expect(card(page)).to_contain_text("You are 1st in this tournament")
    expect(card(page)).not_to_contain_text("of all time")
    assert [record["paced"] for record in history(player)] == [True]

    start_live(page, "Next game")
    removal = {"reason": "Played for a friend"}
    answer_of(cup.admin.delete(f"/admin{cup.path}/entrants/{player.username}", json=removal))
    stopped = page.get_by_role("dialog", name="You are out of this tournament")
    expect(stopped).to_contain_text("Played for a friend")


def test_a_run_that_does_not_count_says_why_and_leaving_sends_a_quit(
    platform, open_page, wait_until
):
    player = platform.sign_up()
    options = {"attempts": 2, "closes_at": FAR_FUTURE}
    cup = Cup(platform, "qualifier", [player, platform.sign_up()], **options).command("start")
    page = open_cup(open_page, cup, player)
    start_live(page, "Ready")
    page.get_by_role("link", name="Back").click()
    wait_until(
        lambda: (
            [record["result"] and record["result"]["end"] for record in history(player)] == ["quit"]
        )
    )

    page.go_back()
    start_live(page, "Ready")
    page.route("**/api/v1/runs", lambda route: (page.wait_for_timeout(2300), route.continue_()))
    end_game(page)

    expect(card(page)).to_contain_text(re.compile("did not count for the tournament.*offline"))
    expect(page.get_by_role("button", name="Next game")).to_have_count(0)


def test_a_bye_and_being_dropped_at_check_in_are_told_on_any_page(platform, open_page):
    players = [platform.sign_up() for _ in range(4)]
    cup = Cup(platform, "single_elimination", players, check_in=True)
    pages = []
    for player in (players[0], players[3]):
        pages.append(open_page(None, player))
        with pages[-1].expect_request("**/tournaments/mine?cursor=*"):
            pages[-1].goto("/ratings")
    for player in players[:3]:
        assert player.put(f"{cup.path}/check-in").ok

    cup.command("start")

    expect(pages[0].locator("#calls")).to_contain_text("bye")
    expect(pages[1].locator("#calls")).to_contain_text(re.compile("check(ed)?.in"))


def test_a_call_leaves_a_phones_game_its_buttons_and_news_ends_at_its_own_screen(
    platform, open_page
):
    player, opponent = platform.sign_up(), platform.sign_up()
    page = open_game(open_page, None, player, phone=True)
    with page.expect_request("**/tournaments/mine?cursor=*"):
        page.goto("/play/sprint")
    cup = Cup(platform, "single_elimination", [player, opponent]).command("start")
    expect(page.locator(".call")).to_have_text([re.compile("match is open")])
    opponent.post(f"{cup.path}/tickets")
    expect(page.get_by_role("alert")).to_contain_text(f"{opponent.username} is ready")
    page.get_by_role("link", name="Back").tap(trial=True)

    page.get_by_role("link", name="Go to your match").tap()

    # Left alone, news would go after 20 s.
    expect(page.locator(".call")).to_have_count(0, timeout=10_000)


def end_soon(cup):
    soon = datetime.now(UTC) + timedelta(seconds=1)
    ruling = {"deadline": soon.isoformat(), "reason": "The hall closes"}
    answer_of(cup.admin.put(f"/admin/matches/{cup.open_matches()[0]['id']}/deadline", json=ruling))


def test_a_voided_game_stops_and_says_why_and_an_overdue_match_offers_no_game(platform, open_page):
    player, opponent = platform.sign_up(), platform.sign_up()
    cup = Cup(platform, "single_elimination", [player, opponent]).command("start")
    page = open_cup(open_page, cup, player)
    opponent.post(f"{cup.path}/tickets")
    start_live(page, "Ready")

    game = f"/admin/matches/{cup.open_matches()[0]['id']}/games/1"
    answer_of(cup.admin.post(f"{game}/void", json={"reason": "A keyboard broke"}))
    expect(page.get_by_role("dialog", name="Game stopped")).to_contain_text("A keyboard broke")
    expect(page.get_by_role("button", name="Next game")).to_be_visible()

    end_soon(cup)
    overdue = page.get_by_role("dialog", name="The deadline has passed")
    expect(overdue.get_by_role("button")).to_have_text(["Settings"])


def test_a_player_whose_opponent_never_comes_is_told_that_they_won(
    platform, open_page, console, wait_until
):
    console.expect("status of 409")
    player, opponent = platform.sign_up(), platform.sign_up()
    cup = Cup(platform, "single_elimination", [player, opponent]).command("start")
    page = open_cup(open_page, cup, player)
    page.get_by_role("button", name="Ready").click()
    wait_until(lambda: phase_of(player, cup) == "ready")

    end_soon(cup)

    expect(card(page)).to_contain_text(f"You won the match against {opponent.username}, who did")
    expect(card(page).get_by_role("button")).to_have_text(["Settings"])
