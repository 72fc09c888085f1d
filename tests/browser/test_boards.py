"""Leaderboards and profiles. Each board here is of a country that no other test uses."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from stackproof import catalog
from tests.support.site import answer_of, short_game, submit, submit_live

ANY_TIMING = "/leaderboards/marathon?timing=any&country=BV"


def names(page):
    return page.locator("tbody a.player")


def names_of(*players):
    return [player.username for player in players]


@pytest.fixture(scope="module")
def ladder(platform):
    """Three people with offline runs, best first."""
    players = [platform.sign_up(country="BV") for _ in range(3)]
    for player, drops in zip(players, (6, 4, 2), strict=True):
        player.record = submit(player, short_game(drops))
    return players


def test_each_filter_changes_the_board_and_its_address(platform, open_page, ladder):
    bot = platform.sign_up(bot=True, country="BV")
    submit(bot, short_game(1))
    page = open_page("/leaderboards/marathon")
    page.get_by_label("Country").select_option("BV")
    expect(page.get_by_text("Nobody is on this board yet")).to_be_visible()
    page.get_by_role("button", name="Any timing").click()
    expect(names(page)).to_have_text(names_of(*ladder))
    page.get_by_role("button", name="Bots").click()
    expect(names(page)).to_have_text(names_of(bot))
    page.get_by_role("button", name="Humans").click()
    page.get_by_role("button", name="Week").click()
    page.get_by_label("Containing the day").fill("2020-01-01")
    expect(page.get_by_text("Nobody is on this board yet")).to_be_visible()
    page.get_by_label("Containing the day").fill(ladder[0].record["received_at"][:10])
    expect(names(page).first).to_have_text(ladder[0].username)

    page.reload()
    expect(page.get_by_role("button", name="Week")).to_have_attribute("aria-pressed", "true")
    expect(names(page).first).to_have_text(ladder[0].username)
    watch = page.get_by_role("link", name=f"Watch {ladder[0].username}")
    expect(watch).to_have_attribute("href", f"/watch/{ladder[0].record['id']}")
    page.get_by_role("link", name="Master", exact=True).click()
    expect(page).to_have_url(re.compile(r"/master\?period=week&date=.*&timing=any&country=BV$"))


def test_a_long_board_comes_a_page_at_a_time(open_page, ladder):
    page = open_page(None)
    page.route(
        "**/api/v1/leaderboards/*",
        lambda route: route.continue_(url=f"{route.request.url}&limit=2"),
    )
    page.goto(ANY_TIMING)
    expect(names(page)).to_have_text(names_of(*ladder[:2]))
    page.get_by_role("button", name="Show more").click()
    expect(names(page)).to_have_text(names_of(*ladder))
    expect(page.locator(".place")).to_have_text(["1", "2", "3"])
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()


def test_around_me_finds_a_player_or_says_why_not(platform, open_page, console, ladder):
    console.expect("404.*around=")
    page = open_page(ANY_TIMING, ladder[1])
    with page.expect_response(re.compile(f"around={ladder[1].username}")):
        page.get_by_role("button", name="Around me").click()
    expect(page.locator("tr.mine a.player")).to_have_text(ladder[1].username)
    page.get_by_label("Find a player").fill(platform.admin.username)
    page.keyboard.press("Enter")
    expect(page.get_by_text("has no run on this board")).to_be_visible()
    page.get_by_role("button", name="Top").click()
    expect(names(page)).to_have_count(3)


def test_a_paced_run_has_its_badge(platform, open_page, ladder, wait_until):
    player = platform.sign_up(country="HM")
    wait_until(lambda: submit_live(player, 2)["paced"])
    expect(open_page("/leaderboards/marathon?country=HM").locator("tbody .badge")).to_have_text(
        "paced"
    )


def test_a_report_reaches_the_moderators(platform, open_page, ladder):
    page = open_page(ANY_TIMING, ladder[2], phone=True)
    page.get_by_role("button", name=f"Report {ladder[0].username}").click()
    page.get_by_label("What looks wrong?").fill("Too quick for a person")
    page.get_by_role("button", name="Send report").click()
    expect(page.get_by_text("in the moderators’ queue")).to_be_visible()
    queue = {entry["run"]["id"]: entry for entry in platform.admin.entries("/admin/runs/queue")}
    assert queue[ladder[0].record["id"]]["reports"][0]["reason"] == "Too quick for a person"


def test_a_puzzle_has_a_board_for_each_stage(open_page):
    first, second = catalog.stage_ids("tetradrop")[:2]
    page = open_page("/leaderboards/tetradrop")
    expect(page.get_by_label("Stage")).to_have_value(first)
    with page.expect_response(re.compile(f"leaderboards/tetradrop.*stage={second}")) as board:
        page.get_by_label("Stage").select_option(second)
    assert board.value.ok
    play = page.get_by_role("link", name="Play Tetradrop")
    expect(play).to_have_attribute("href", f"/play/tetradrop?stage={second}")


def test_a_board_that_cannot_be_fetched_says_so_and_can_be_retried(open_page, console, ladder):
    console.expect("ERR_FAILED")
    page = open_page(None)
    page.route("**/api/v1/leaderboards/*", lambda route: route.abort(), times=1)
    page.goto(ANY_TIMING)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Try again").click()
    expect(names(page)).to_have_count(3)


def test_a_profile_shows_bests_progress_and_history_under_an_old_name(platform, open_page):
    player = platform.sign_up(country="TF")
    scores = [submit(player, short_game(drops))["result"]["score"] for drops in (2, 5, 3)]
    submit(player, short_game(1, "sprint"))
    name = f"now{secrets.token_hex(5)}"
    answer_of(player.patch("/accounts/me", json={"username": name}))

    page = open_page(f"/players/{player.username}")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page).to_have_url(f"/players/{name}")
    expect(page.get_by_role("article", name="Marathon").locator("b")).to_have_text(str(max(scores)))
    expect(page.get_by_role("article", name="Sprint", exact=True)).to_contain_text("No record yet")

    chart = page.get_by_role("img", name=f"3 verified runs, the best of them {max(scores)}")
    expect(chart.locator("rect")).to_have_count(3)
    for score in reversed(scores):
        chart.press("ArrowLeft")
        expect(page.locator(".chart output")).to_contain_text(f"{score} · ")

    history = page.get_by_role("table", name="Runs").locator("tbody tr")
    expect(history).to_have_count(4)
    page.get_by_label("Verdict").select_option("rejected")
    expect(history).to_have_count(1)
    expect(history).to_contain_text(re.compile(r"0 lines\s*unfinished"))

    page.get_by_role("article", name="Marathon").get_by_role("link", name="of any timing").click()
    expect(page.locator("tr.mine a.player")).to_have_text(name)
