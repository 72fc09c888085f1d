"""A finished run is never lost."""

from playwright.sync_api import expect

from tests.support.playing import (
    end_game,
    history,
    open_game,
    press,
    reading,
    saved_runs,
    start,
    start_live,
)

RUNS = "**/api/v1/runs"


def test_a_run_finished_during_an_outage_survives_a_reload(platform, open_page, console):
    console.expect("ERR_INTERNET_DISCONNECTED", "status of 503")
    player = platform.sign_up()
    page = open_game(open_page, "/play/marathon", player)
    start_live(page)
    press(page, ["hard"] * 3)

    page.context.set_offline(True)
    end_game(page)
    expect(page.locator(".verdict")).to_contain_text("saved in this browser")

    # Playwright neither routes nor cuts off the request that a page sends as it is left.
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    page.route(RUNS, lambda route: route.fulfill(status=503, body="down for maintenance"))
    page.context.set_offline(False)
    page.goto("/")
    expect(page.get_by_text("waiting to upload")).to_be_visible()
    assert history(player) == []

    page.unroute(RUNS)
    expect(page.get_by_text("A saved run was uploaded")).to_be_visible()
    [record] = history(player)
    record = player.get(f"/runs/{record['id']}", params={"wait": 30}).json()
    assert (record["status"], record["result"]["pieces"]) == ("verified", 3)
    assert saved_runs(page) == 0


def test_a_game_begun_during_an_outage_is_uploaded_as_offline(platform, open_page, console):
    console.expect("ERR_INTERNET_DISCONNECTED")
    player = platform.sign_up()
    page = open_game(open_page, "/play/challenge", player)
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    page.context.set_offline(True)
    start(page)
    expect(page.locator(".game-bar .badge")).to_have_text("Offline")
    press(page, ["hard"])
    end_game(page)
    expect(page.locator(".verdict")).to_contain_text("saved in this browser")

    page.context.set_offline(False)

    expect(page.locator(".verdict")).to_contain_text("counts as offline")
    assert [record["timing_reason"] for record in history(player)] == ["no_ticket"]


def test_a_refused_run_says_why_and_can_still_be_downloaded(platform, open_page, console):
    console.expect("status of 409")
    player = platform.sign_up()
    page = open_game(open_page, "/play/marathon", player)
    ticket = start_live(page)
    rival = {key: ticket[key] for key in ("mode", "rules", "seed", "ticket")}
    assert player.post("/runs", json=rival | {"inputs": [[0, "quit"]]}).status_code == 202
    press(page, ["hard"])

    end_game(page)

    expect(page.locator(".verdict")).to_contain_text("Not accepted")
    page.get_by_role("link", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert ticket["seed"] in download.value.path().read_text()
    with page.expect_response(RUNS):
        page.get_by_role("button", name="Send again").click()
    page.get_by_role("button", name="Discard").click()
    assert saved_runs(page) == 0


def test_a_score_left_without_a_line_cleared_is_sent_by_a_tab_that_stays_open(
    platform, open_page, console
):
    console.expect("status of 503")
    player = platform.sign_up()
    page = open_game(open_page, "/play/1024-endless", player)
    page.route(RUNS, lambda route: route.fulfill(status=503, body="down for maintenance"))
    other_tab = page.context.new_page()
    other_tab.goto("/ratings")
    expect(other_tab.get_by_role("heading", level=1)).to_be_visible()
    start(page)
    for side in ["left", "right"] * 5:
        press(page, [side] * 4 + ["hard"])
    expect(reading(page, "Goal")).to_have_text("10")

    with page.expect_response(RUNS):
        page.keyboard.press("r")
    page.close()

    expect(other_tab.get_by_text("A saved run was uploaded")).to_be_visible()
    assert [record["mode"] for record in history(player)] == ["1024-endless"]


def test_a_run_waits_through_a_log_out_for_its_own_player(platform, open_page, console):
    console.expect("status of 401")
    player = platform.sign_up()
    page = open_game(open_page, "/play/challenge", player)
    start(page)
    press(page, ["hard"])
    assert player.delete("/sessions/current").status_code == 204
    end_game(page)
    expect(page.locator(".verdict")).to_contain_text("Log in again")

    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_role("dialog", name="No game")).to_contain_text("needs an account")
    expect(page.locator(".game-bar .badge")).to_have_text("Trial mode")
    page.get_by_role("link", name="Menu").click()
    page.get_by_text("1 run waiting to upload").get_by_role("link", name="Log in").click()
    page.get_by_label("Name").fill(player.username)
    page.get_by_label("Password").fill(player.password)
    page.keyboard.press("Enter")

    expect(page.get_by_text("A saved run was uploaded")).to_be_visible()
    assert len(platform.anonymous.entries(f"/players/{player.username}/runs")) == 1
