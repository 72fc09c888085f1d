import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.site import Cup, answer_of


@pytest.fixture(scope="module")
def players(platform):
    return [platform.sign_up() for _ in range(6)]


def card(page, number):
    return page.get_by_role("button", name=f"Match {number}:")


def standings(page):
    return page.get_by_role("table", name="Standings").locator("tbody tr")


def test_a_player_registers_checks_in_and_is_offered_their_game(platform, open_page, players):
    me, rival = players[:2]
    name = f"<script>alert(1)</script> {me.username}"
    options = {"name": name, "open_registration": True, "check_in": True}
    cup = Cup(platform, "single_elimination", [rival], **options)
    answer_of(rival.put(f"{cup.path}/check-in"))
    page = open_page("/tournaments?status=registration", me, phone=True)
    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    for step in ["Register", "Withdraw", "Register", "Check in"]:
        page.get_by_role("button", name=step).click()
    expect(page.locator("tr.mine")).to_contain_text("checked in")

    cup.command("start")
    part = page.get_by_role("region", name="Your part")
    expect(part).to_contain_text(f"Your match against {rival.username} is open")
    play = part.get_by_role("link", name="Play")
    expect(play).to_have_attribute("href", f"/play/marathon?tournament={cup.id}")


def test_a_bracket_follows_results_and_their_undoing_and_keeps_the_focus(
    platform, open_page, players
):
    cup = Cup(platform, "double_elimination", players).command("start")
    page = open_page(cup.path)
    expect(page.locator(".match")).to_have_count(10)
    boxes = [each.bounding_box() for each in page.locator(".match").all()]
    assert not any(
        abs(a["x"] - b["x"]) < a["width"] and abs(a["y"] - b["y"]) < a["height"]
        for a, b in combinations(boxes, 2)
    )

    match = cup.open_matches()[0]
    winner, loser = (side["player"]["username"] for side in match["sides"])
    card(page, match["number"]).focus()
    cup.award(match)
    expect(page.locator(".ticker")).to_have_text(f"{winner} won match {match['number']}")
    expect(page.locator(".match", has_text=winner)).to_have_count(2)
    expect(page.get_by_role("region", name="Losers’ bracket")).to_contain_text(loser)
    expect(card(page, match["number"])).to_be_focused()

    answer_of(platform.admin.delete(f"/admin/matches/{match['id']}/result"))
    expect(page.get_by_role("region", name="Losers’ bracket")).not_to_contain_text(loser)

    cup.play_out()
    podium = page.get_by_role("list", name="Podium").get_by_role("link")
    expect(podium).to_have_text([player.username for player in players[:3]])
    page.get_by_label("Follow").select_option(players[0].id)
    expect(page.locator(".match.followed")).to_have_count(3)
    page.get_by_label("Winners’ bracket: first round shown").select_option(index=2)
    expect(page.locator(".match.followed")).to_have_count(2)


def test_a_played_match_shows_its_games_and_its_winner_advances(platform, open_page, players):
    cup = Cup(platform, "single_elimination", players[:3], seeds="per_player").command("start")
    page = open_page(cup.path)
    card(page, 1).press("Enter")
    loser, winner = players[1:3]
    records = [cup.play(loser, 2), cup.play(winner, 5)]
    dialog = page.get_by_role("dialog", name="Match 1")
    scores = [str(record["result"]["score"]) for record in records]
    expect(dialog.locator(".match-figure")).to_have_text(scores)
    watch = dialog.get_by_role("link", name=f"Watch {winner.username}")
    expect(watch).to_have_attribute("href", f"/watch/{records[1]['id']}/{records[0]['id']}")
    page.keyboard.press("Escape")
    expect(card(page, 1)).to_be_focused()
    expect(card(page, 2)).to_contain_text(winner.username)


def test_swiss_standings_show_their_tie_breaks_and_feed_the_ratings(platform, open_page, players):
    cup = Cup(platform, "swiss", players[:5], rounds=2, mode="master").command("start").play_out()
    rows = answer_of(platform.anonymous.get(cup.path))["standings"]
    page = open_page(cup.path)
    expect(standings(page).locator("a.player")).to_have_text(
        [row["player"]["username"] for row in rows]
    )
    expect(standings(page).locator("td:nth-child(7)")).to_have_text(
        [str(row["tie_breaks"]["buchholz"]) for row in rows]
    )
    expect(page.get_by_text("Ties are broken by")).to_contain_text("Buchholz")
    page.get_by_label("Round", exact=True).select_option("1")
    expect(page.locator(".match-tag")).to_have_text([re.compile("^1"), re.compile("^2")])

    ratings = platform.anonymous.get("/ratings/master").json()["entries"]
    assert ratings
    page.goto("/ratings/master")
    expect(page.locator("tbody b")).to_have_text([f"{row['rating']:.1f}" for row in ratings])


def test_a_qualifier_rides_out_an_outage_and_catches_up(platform, open_page, console, players):
    console.expect("ERR_FAILED")
    cup = Cup(platform, "qualifier", players[:2], attempts=2).command("start")
    page = open_page(None, players[1])
    page.route("**/events?*", lambda route: route.abort())
    page.goto(cup.path)
    expect(page.locator(".ticker")).to_contain_text("Connection lost")
    cup.play(players[1], 3)
    page.unroute("**/events?*")
    expect(page.get_by_role("region", name="Your part")).to_contain_text("1 attempt left")
    expect(standings(page).filter(has_text=players[1].username)).to_contain_text("1/2")
    expect(page.locator(".ticker")).not_to_contain_text("Connection lost")
