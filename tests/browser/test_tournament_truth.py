"""An open tournament page says what is so, through every ruling and every wait."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from stackproof import simulate
from tests.support.runs import played
from tests.support.site import Cup, answer_of, submit, submit_live

WHY = {"reason": "A ruling"}


@pytest.fixture(scope="module")
def players(platform):
    return [platform.sign_up() for _ in range(5)]


def your_part(page):
    return page.get_by_role("region", name="Your part")


def podium(page):
    return page.get_by_role("list", name="Podium")


def tickets_for(cup, *players):
    with ThreadPoolExecutor() as pool:
        return list(
            pool.map(lambda one: answer_of(one.post(f"{cup.path}/tickets?wait=30")), players)
        )


def test_a_finished_tournament_follows_later_rulings_from_its_events_alone(
    platform, open_page, players
):
    cup = Cup(platform, "single_elimination", players[:4]).command("start").play_out()
    final = platform.admin.entries(f"{cup.path}/matches")[-1]
    listing = open_page(f"/tournaments?player={players[0].username}")
    expect(listing.get_by_role("row", name=cup.name)).to_contain_text("Finished")
    page = open_page(cup.path, players[0])
    expect(your_part(page)).to_have_text("You finished 1st.")
    asked = []
    page.on("request", lambda request: cup.id in request.url and asked.append(request.url))

    answer_of(platform.admin.delete(f"/admin/matches/{final['id']}/result"))
    expect(your_part(page).get_by_role("link", name="Play")).to_be_visible()
    expect(podium(page)).to_have_count(0)
    cup.command("cancel", **WHY)
    expect(your_part(page)).to_have_text("This tournament was cancelled.")
    expect(page.locator(".match em").last).to_have_text("cancelled")
    assert all("/events?" in address for address in asked)
    expect(listing.get_by_role("row", name=cup.name)).to_contain_text("Cancelled")

    shown = [page.locator(part).inner_text() for part in (".bracket", ".standings")]
    page.reload()
    assert [page.locator(part).inner_text() for part in (".bracket", ".standings")] == shown


def test_a_busy_server_is_not_asked_again_before_it_said(platform, open_page, console, players):
    console.expect("503")
    cup = Cup(platform, "single_elimination", players[:2])
    asked_at = []

    def refuse_once(route):
        asked_at.append(time.monotonic())
        if len(asked_at) > 1:
            return route.continue_()
        return route.fulfill(status=503, headers={"Retry-After": "2"}, json={"code": "unavailable"})

    page = open_page(None)
    page.route("**/events?*", refuse_once)
    page.goto(cup.path)
    expect(page.locator(".ticker")).to_contain_text("The server is busy")
    cup.command("start")
    expect(page.locator(".match")).to_have_count(1)
    assert asked_at[1] - asked_at[0] >= 2


def test_a_match_shows_its_bot_its_clock_a_held_run_and_an_unfinished_one(
    platform, open_page, console, players, wait_until
):
    console.expect("403.*/replay")
    person, bot = players[0], platform.sign_up(bot=True)
    cup = Cup(platform, "single_elimination", [person, bot], mode="sprint").command("start")
    page = open_page(cup.path, person)
    card = page.locator(".match")
    for place in (card, page.locator(".standings"), your_part(page)):
        expect(place.locator(".badge.bot")).to_have_count(1)

    assert bot.post(f"{cup.path}/tickets").status_code == 409
    expect(card.locator("em")).to_have_text(re.compile(r"^(10:00|9:\d\d) to show up$"))
    expect(your_part(page)).to_contain_text("You forfeit it unless you come within")

    own, theirs = tickets_for(cup, person, bot)
    unfinished = submit_live(bot, 1, theirs)
    card.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(re.compile("0 lines.*unfinished.*replay is withheld"))
    expect(dialog.get_by_role("table").get_by_role("link", name="Watch")).to_have_count(0)
    viewer = open_page(f"/watch/{unfinished['id']}")
    expect(viewer.get_by_text("withheld until its game is decided")).to_be_visible()

    run = played("sprint", own["seed"], ms_per_piece=5) | {"ticket": own["ticket"]}
    over = datetime.fromisoformat(own["issued_at"]) + timedelta(milliseconds=simulate(run).time_ms)
    wait_until(lambda: datetime.now(UTC) > over)
    held = submit(person, run)
    expect(card.locator("em")).to_have_text("held")
    expect(your_part(page)).to_contain_text("waiting for a moderator")
    expect(your_part(page).locator("a")).to_have_count(0)
    staff = open_page(f"/admin{cup.path}", platform.admin)
    review = staff.get_by_role("link", name="Review the run")
    expect(review).to_have_attribute("href", f"/admin/runs/{held['id']}")
    staff.get_by_role("button", name="Open match 1").click()
    expect(staff.get_by_role("table", name="Games").get_by_role("link")).to_have_count(2)
    staff.close()

    answer_of(platform.admin.post(f"/admin/runs/{held['id']}/approve", json=WHY))
    expect(dialog.get_by_role("table").get_by_role("link", name="Watch")).to_have_count(2)
    expect(viewer.locator(".viewer-summary")).to_contain_text(re.compile("0 lines.*unfinished"))
    expect(viewer.locator(".viewer-summary")).not_to_contain_text("rejected")


def test_the_clock_of_a_finished_race_is_for_a_run_and_not_for_showing_up(
    platform, open_page, players, wait_until
):
    person, bot = players[0], platform.sign_up(bot=True)
    cup = Cup(platform, "single_elimination", [person, bot], mode="sprint").command("start")
    _, ticket = tickets_for(cup, person, bot)
    run = played("sprint", ticket["seed"], ms_per_piece=5) | {"ticket": ticket["ticket"]}
    lasts = timedelta(milliseconds=simulate(run).time_ms)
    wait_until(lambda: datetime.now(UTC) > datetime.fromisoformat(ticket["issued_at"]) + lasts)
    submit(bot, run)

    page = open_page(cup.path, person)
    expect(page.locator(".match em")).to_have_text(re.compile(r"^\d+:\d\d for a run$"))
    expect(your_part(page)).to_contain_text("You lose unless your run comes within")
    lobby = open_page(f"/play/sprint?tournament={cup.id}", bot)
    expect(lobby.locator(".situation")).to_contain_text(re.compile("within .+ you win the game"))


def test_an_overdue_match_offers_no_play(platform, open_page, players):
    cup = Cup(platform, "single_elimination", players[:2], match_minutes=0.02).command("start")
    page = open_page(cup.path, players[0])
    expect(your_part(page)).to_contain_text(re.compile("overdue|reached its deadline"))
    expect(your_part(page).get_by_role("link", name="Play")).to_have_count(0)


def test_whoever_played_no_run_in_a_qualifier_has_no_place(platform, open_page, players):
    cup = Cup(platform, "qualifier", players[:2]).command("start")
    page = open_page(cup.path, players[1])
    expect(page.locator(".standings .place")).to_have_text(["–", "–"])
    cup.play(players[0], 3)
    cup.command("close")
    expect(your_part(page)).to_contain_text("You have no place")
    expect(podium(page).get_by_role("link")).to_have_text([players[0].username])


def test_the_podium_holds_three_who_share_third_place(platform, open_page, players):
    cup = Cup(platform, "round_robin", players).command("start")
    # The two best seeds win whenever they can, and the other three beat each other in a ring.
    while matches := cup.open_matches():
        for match in matches:
            seeds = [side["seed"] for side in match["sides"]]
            cup.award(match, seeds.index(5 if set(seeds) == {3, 5} else min(seeds)))
    page = open_page(cup.path)
    expect(podium(page).get_by_role("listitem").last.get_by_role("link")).to_have_count(3)


def test_a_bye_shows_on_a_phone_and_a_newcomer_joins_late_and_withdraws(
    platform, open_page, players
):
    options = {"rounds": 2, "late_entry": True, "open_registration": True}
    cup = Cup(platform, "swiss", players[:3], **options).command("start")
    page = open_page(cup.path, players[3], phone=True)
    expect(page.locator(".standings").get_by_text("1 bye")).to_be_visible()
    expect(page.get_by_text("has a bye in this round")).to_contain_text(players[0].username)
    page.get_by_role("button", name="Register").click()
    expect(your_part(page)).to_contain_text("You are paired again when the round is over")
    page.get_by_role("button", name="Withdraw").click()
    page.get_by_role("button", name="Withdraw for good").click()
    expect(your_part(page)).to_have_text("You have withdrawn from this tournament.")


def test_a_deleted_player_is_no_link_and_nobody_is_promised_a_match_too_many(
    platform, open_page, players
):
    leaver = platform.sign_up()
    entrants = [leaver, *players[:3]]
    cup = Cup(platform, "round_robin", entrants, groups=2, seeds="per_player").command("start")
    page = open_page(cup.path, players[2])
    expect(page.get_by_role("table", name="Standings: Group")).to_have_count(2)
    cup.play(leaver, 1)
    cup.play(players[2], 3)
    expect(your_part(page)).to_have_text("You have no match left. Others are still playing.")

    assert leaver.delete("/accounts/me", json={"password": leaver.password}).ok
    page.get_by_role("button", name="Deleted player").click()
    links = page.get_by_role("dialog").get_by_role("link")
    expect(links).to_have_text([players[2].username, "Watch", "Match page"])
    expect(page.locator("a[href*=deleted]")).to_have_count(0)


def test_an_upcoming_event_is_described_in_the_readers_own_zone(platform, open_page, players):
    cup = Cup(
        platform,
        "single_elimination",
        players[:2],
        name="Cup \N{RIGHT-TO-LEFT OVERRIDE}one",
        description="Bring a pad.\n<b>No</b> macros.",
        starts_at="2099-06-01T10:00:00Z",
        check_in_minutes=30,
        best_of_by_round={"final": 5},
        rated=False,
    )
    page = open_page(cup.path, players[0], timezone_id="Asia/Tokyo")
    expect(page.get_by_role("heading", level=1)).to_have_text("Cup one")
    assert page.locator(".user-paragraphs").inner_text() == "Bring a pad.\n<b>No</b> macros."
    for words in ["1 Jun 2099, 19:00 GMT+9", "Final: best of 5", "Unrated"]:
        expect(page.locator(".terms")).to_contain_text(words)
    expect(your_part(page)).to_contain_text("check in from 1 Jun 2099, 18:30 GMT+9")
    expect(page.get_by_role("button", name="Check in")).to_have_count(0)


def test_a_seasons_page_follows_a_correction_and_offers_its_csv(platform, open_page, players):
    form = {"name": "Winter", "points": [10, 7]}
    season = answer_of(platform.admin.post("/admin/seasons", json=form))["id"]
    cup = (
        Cup(platform, "single_elimination", players[:2], season=season).command("start").play_out()
    )
    page = open_page(cup.path)
    page.get_by_role("link", name="Winter").click()
    table = page.get_by_role("table", name="Season standings")
    expect(table.locator("a.player")).to_have_text([one.username for one in players[:2]])
    expect(table.locator("b")).to_have_text(["10", "7"])

    [final] = platform.admin.entries(f"{cup.path}/matches")
    answer_of(platform.admin.delete(f"/admin/matches/{final['id']}/result"))
    cup.award(final, side=1)
    expect(table.locator("a.player").first).to_have_text(players[1].username)
    with page.expect_download() as download:
        page.get_by_role("link", name="Standings as CSV").click()
    assert players[1].username in download.value.path().read_text()
