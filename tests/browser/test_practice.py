"""Getting better: the review of a race, ghosts, two replays at once, and challenge links."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from stackproof import bots
from tests.support.accessibility import assert_accessible
from tests.support.playing import (
    end_game,
    history,
    open_game,
    plan,
    press,
    press_like_a_person,
    start,
    start_live,
)
from tests.support.runs import judged

FAULT = ["left", "right"]


def bots_run(player, ms_per_piece):
    record = judged(player, bots.play("20-lines", secrets.token_hex(16), ms_per_piece=ms_per_piece))
    assert record["status"] == "verified"
    return record


@pytest.fixture(scope="module")
def rival(platform):
    player = platform.sign_up(bot=True)
    return player, bots_run(player, 2500)


def test_a_race_against_a_ghost_is_live_and_is_reviewed_against_the_old_best(
    platform, open_page, rival
):
    player = platform.sign_up(bot=True)  # So that the game may be played at any speed.
    old_best = bots_run(player, 3000)
    page = open_game(open_page, "/play/20-lines", player)
    page.get_by_role("button", name="Race a ghost").click()
    expect(page.get_by_role("link", name="Your best")).to_have_attribute(
        "href", "/play/20-lines?ghost=best"
    )
    page.get_by_label("Another player").fill(rival[0].username)
    page.get_by_role("button", name="Use their best").click()
    expect(page.locator(".ghost")).to_contain_text(rival[0].username)

    routes, _ = plan(start_live(page))
    for route in [FAULT + routes[0], *routes[1:]]:
        press(page, route)

    expect(page.locator(".verdict")).to_contain_text(re.compile("Verified.*live.*Personal best"))
    expect(page.locator(".ghost")).to_contain_text("You +")
    record = next(run for run in history(player) if run["id"] != old_best["id"])
    own_ms = record["result"]["time_ms"]
    lead = (rival[1]["result"]["time_ms"] - own_ms) / 1000
    expect(page.locator(".race-outcome")).to_contain_text(f"You beat the ghost by {lead:.3f} s")
    page.get_by_role("button", name="Analysis").click()
    analysis = page.get_by_role("dialog", name="Analysis")
    gain = (old_best["result"]["time_ms"] - own_ms) / 1000
    expect(analysis.get_by_role("row", name="20 lines")).to_contain_text(f"{gain:.3f}")
    expect(analysis.locator(".chart path")).to_have_count(2)
    assert_accessible(page)
    faults = analysis.locator(".finesse li")
    expect(faults.first).to_contain_text(re.compile("Piece 1.*Pressed.*Shortest"))
    count = faults.count()

    analysis.get_by_role("link", name="Piece 1", exact=True).click()
    expect(page.locator(".fault-note")).to_contain_text("Shortest")
    expect(page.locator(".replay-track i")).to_have_count(count)


def test_a_ghost_that_cannot_be_had_does_not_stop_play(open_page, rival):
    page = open_game(open_page, f"/play/sprint?ghost={rival[1]['id']}")
    expect(page.locator(".game-card")).to_contain_text("That run is not a game of Sprint")
    start(page)


def test_two_replays_keep_one_clock_on_a_phone(platform, open_page, rival):
    _, slow = rival
    quick = bots_run(platform.sign_up(bot=True), 400)
    page = open_game(open_page, f"/watch/{slow['id']}/{quick['id']}?t=5000", phone=True)
    timers = page.locator(".screen-timer")
    expect(timers).to_have_text(["0:05.000"] * 2)
    assert_accessible(page)
    page.get_by_role("button", name="Next piece").click()
    expect(timers.first).not_to_have_text("0:05.000")
    expect(timers.last).to_have_text(timers.first.inner_text())
    page.get_by_label("Position").fill(str(quick["result"]["time_ms"]))
    expect(page.locator(".side-progress")).to_have_text(
        [re.compile(r"^\d line"), re.compile(r"^2\d ")]
    )


def test_a_friend_signs_up_from_a_challenge_link_and_the_page_names_the_winner(platform, open_page):
    host, friend = platform.sign_up(), f"new{secrets.token_hex(5)}"
    hosts = open_game(open_page, "/challenges?mode=40-lines", host)
    hosts.get_by_role("button", name="Make a link").click()
    link = hosts.get_by_label("Send this link").input_value()
    assert_accessible(hosts)
    hosts.get_by_role("link", name="Play your game").click()
    first = start_live(hosts)
    end_game(hosts)
    expect(hosts.locator(".situation")).to_contain_text("Waiting for a friend")

    friends = open_game(open_page, link)
    expect(friends.get_by_role("heading", level=1)).to_have_text(f"{host.username} challenges you")
    friends.get_by_role("link", name="Sign up to play").click()
    friends.get_by_label("Name", exact=True).fill(friend)
    friends.get_by_label("Password").fill("a long enough password")
    friends.get_by_role("button", name="Create account").click()
    friends.get_by_role("link", name="Play your game").click()
    expect(friends.locator(".game-card")).to_contain_text("on no live board")
    second = start_live(friends)
    assert second["seed"] == first["seed"]
    routes, planned = plan(second, pieces=14)
    assert planned.lines > 0
    press_like_a_person(friends, routes)
    end_game(friends)
    expect(friends.locator(".situation")).to_contain_text("You won")

    hosts.get_by_role("link", name="Challenge page").click()
    expect(hosts.get_by_role("heading", level=1)).to_have_text(f"{friend} won")
    hosts.get_by_role("link", name="Watch side by side").click()
    expect(hosts.locator(".pair header")).to_contain_text("same pieces")
