"""A finished run is never lost."""

from playwright.sync_api import expect

from tests.support.playing import end_game, open_game, press, saved_runs, start, start_live

RUNS = "**/api/v1/runs"


def history(player):
    return player.entries(f"/players/{player.username}/runs")


def test_a_run_finished_during_an_outage_survives_a_reload(platform, open_page, console):
    console.expect("ERR_INTERNET_DISCONNECTED", "status of 503")
    player = platform.sign_up()
    page = open_game(open_page, "/play/marathon", player)
    start_live(page)
    press(page, ["hard"] * 3)

    page.context.set_offline(True)
    end_game(page)
    expect(page.locator(".verdict")).to_contain_text("saved in this browser")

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
    page.get_by_role("button", name="Discard").click()
    assert saved_runs(page) == 0
