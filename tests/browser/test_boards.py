"""Leaderboards. Each board here is of a country that no other test uses."""

import re

import pytest
from playwright.sync_api import expect

from stackproof import catalog
from tests.support.site import short_game, submit, submit_live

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


def in_pages_of(page, size):
    page.route(
        "**/api/v1/leaderboards/*",
        lambda route: route.continue_(
            url=re.sub(r"&limit=\d+|$", f"&limit={size}", route.request.url, count=1)
        ),
    )


def test_a_long_board_comes_a_page_at_a_time_and_back_returns_to_the_same_row(open_page, ladder):
    page = open_page(None, viewport={"width": 1280, "height": 300})
    in_pages_of(page, 2)
    page.goto(ANY_TIMING)
    expect(names(page)).to_have_text(names_of(*ladder[:2]))
    page.get_by_role("button", name="Show more").click()
    expect(names(page)).to_have_text(names_of(*ladder))
    expect(page.locator(".place")).to_have_text(["1", "2", "3"])
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()

    names(page).last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(ladder[2].username)
    page.go_back()
    expect(names(page).nth(2)).to_be_in_viewport()


def test_part_of_a_name_finds_a_player_and_the_board_pages_upwards(open_page, ladder):
    page = open_page(None)
    in_pages_of(page, 1)
    page.goto(ANY_TIMING)
    page.get_by_label("Find a player").fill(ladder[2].username[2:].upper())
    page.get_by_role("button", name="Find", exact=True).click()
    expect(names(page)).to_have_text(names_of(ladder[2]))
    for rank in (2, 1):
        page.get_by_role("button", name="Show higher ranks").click()
        expect(names(page)).to_have_text(names_of(*ladder[rank - 1 :]))
    expect(page.get_by_role("button", name="Show higher ranks")).to_be_hidden()


def test_a_bots_replay_and_its_around_me_lead_to_the_board_that_it_is_on(platform, open_page):
    bot = platform.sign_up(bot=True)
    page = open_page(f"/watch/{submit(bot, short_game(2))['id']}?t=0", bot)
    expect(page.locator(".viewer-summary .badge.bot")).to_be_visible()
    expect(page.get_by_role("button", name="Report")).to_have_count(0)
    page.get_by_role("link", name="Leaderboard", exact=True).click()
    expect(page.locator("tr.mine a.player")).to_have_text(bot.username)
    page.get_by_role("button", name="Top").click()
    page.get_by_role("button", name="Humans").click()
    expect(page.locator("tr.mine")).to_have_count(0)
    page.get_by_role("button", name="Around me").click()
    expect(page.locator("tr.mine a.player")).to_have_text(bot.username)


def test_a_board_can_show_only_those_whom_one_follows(open_page, ladder):
    best, me, last = ladder
    page = open_page(f"/players/{last.username}", me)
    page.get_by_role("button", name=f"Follow {last.username}").click()
    expect(page.get_by_role("button", name=f"Unfollow {last.username}")).to_be_visible()
    page.goto(ANY_TIMING)
    expect(names(page).first).to_have_text(best.username)
    page.get_by_role("button", name="Following").click()
    expect(names(page)).to_have_text(names_of(me, last))


def test_the_ratings_keep_their_division_from_mode_to_mode(open_page):
    page = open_page("/ratings")
    page.get_by_role("button", name="Bots").click()
    page.get_by_role("link", name="Master", exact=True).click()
    expect(page).to_have_url("/ratings/master?division=bot")
    expect(page.get_by_role("button", name="Bots")).to_have_attribute("aria-pressed", "true")


def test_around_me_finds_a_player_or_says_why_not(platform, open_page, console, ladder):
    console.expect("404.*around=")
    page = open_page(ANY_TIMING, ladder[1])
    with page.expect_response(re.compile(f"around={ladder[1].username}")):
        page.get_by_role("button", name="Around me").click()
    expect(page.locator("tr.mine a.player")).to_have_text(ladder[1].username)
    page.get_by_label("Find a player").fill(platform.sign_up(country="BV").username)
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


def test_a_report_keeps_its_text_and_reaches_the_moderators(platform, open_page, console, ladder):
    console.expect("422.*/reports")
    page = open_page(ANY_TIMING, ladder[2], phone=True)
    page.get_by_role("button", name=f"Report {ladder[0].username}").click()
    reason = page.get_by_label("What looks wrong?")
    reason.fill("   ")
    page.get_by_role("button", name="Send report").click()
    expect(reason).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).not_to_contain_text("reason:")
    reason.fill("Too quick for a person")
    page.mouse.click(2, 2)
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name=f"Report {ladder[0].username}").click()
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
    expect(page.get_by_text("A tie goes to fewer steps")).to_be_visible()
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
