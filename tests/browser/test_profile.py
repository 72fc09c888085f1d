"""A player's page."""

import re
import secrets
import time

from playwright.sync_api import expect

from stackproof import simulate
from tests.support.runs import played
from tests.support.site import answer_of, short_game, submit, submit_live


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


def test_the_chart_keeps_offline_runs_apart_and_a_ban_is_stated(platform, open_page):
    player = platform.sign_up()
    live, offline = submit_live(player, 2), submit(player, short_game(5))
    page = open_page(f"/players/{player.username}")
    chart = page.get_by_role("region", name="Progress").get_by_role("img")
    expect(chart).to_have_accessible_name(
        f"Marathon: 1 live run, the best of them {live['result']['score']}"
    )
    page.get_by_role("button", name="Any timing").click()
    expect(chart).to_have_accessible_name(re.compile(f"best of them {offline['result']['score']}$"))

    assert platform.admin.post(
        f"/admin/players/{player.username}/ban", json={"reason": "Macros"}
    ).ok
    page.reload()
    expect(page.get_by_role("region", name="Personal bests")).to_contain_text("is banned")


def test_a_paused_race_has_each_of_its_two_times_labelled(platform, open_page, wait_until):
    player = platform.sign_up(bot=True)
    ticket = answer_of(player.post("/tickets", json={"mode": "20-lines"}))
    issued = time.monotonic()
    run = played("20-lines", ticket["seed"], ms_per_piece=5) | {"ticket": ticket["ticket"]}
    wait_until(lambda: time.monotonic() - issued > simulate(run).time_ms / 1000 + 1)
    record = submit(player, run)
    stopwatch, clock = (
        f"0:{ms / 1000:06.3f}" for ms in (record["ranked_ms"], record["result"]["time_ms"])
    )
    page = open_page(f"/players/{player.username}")
    expect(page.get_by_role("article", name="20 Lines")).to_contain_text(f"{stopwatch} stopwatch")
    for label in (f"{stopwatch} stopwatch", f"{clock} game clock"):
        expect(page.get_by_role("table", name="Runs")).to_contain_text(label)
