"""Tournament games in the browser."""

from playwright.sync_api import expect

from tests.support.playing import expect_phase, open_game, press, set_hidden, start_live


def begin(platform, players, **options):
    form = {"name": "Browser Cup", "mode": "sprint", **options}
    created = platform.admin.post("/admin/tournaments", json=form)
    assert created.status_code == 201, created.text
    tournament = created.json()["id"]
    path = f"/admin/tournaments/{tournament}"
    usernames = [player.username for player in players]
    platform.admin.post(f"{path}/entrants", json={"usernames": usernames}).raise_for_status()
    platform.admin.post(f"{path}/start").raise_for_status()
    return tournament


def test_a_match_waits_for_the_opponent_and_is_decided_by_the_game(platform, open_page, console):
    console.expect("status of 409")
    player, opponent = platform.sign_up(), platform.sign_up()
    tournament = begin(platform, [player, opponent], format="single_elimination", mode="marathon")
    page = open_game(open_page, f"/play/marathon?tournament={tournament}", player)
    expect(page.locator(".key-guide dt").last).to_have_text("Pause and hide")
    page.get_by_role("button", name="Ready").click()
    expect(page.get_by_role("dialog", name="Waiting for your opponent")).to_be_visible()

    ticket = opponent.post(f"/tournaments/{tournament}/tickets", params={"wait": 30}).json()
    run = {key: ticket[key] for key in ("mode", "rules", "seed", "ticket")}
    opponent.post("/runs", json=run | {"inputs": [[0, "quit"]]}).raise_for_status()
    expect_phase(page, "playing")
    page.keyboard.press("r")
    set_hidden(page, True)
    expect_phase(page, "playing")
    set_hidden(page, False)
    press(page, ["hard"] * 22)

    expect(page.locator(".verdict")).to_contain_text("Verified")
    [match] = player.entries(f"/tournaments/{tournament}/matches")
    runs = {run["player"]["id"]: run for run in match["games"][0]["runs"]}
    assert runs[player.id]["result"]["end"] == "topped_out"
    assert player.get(f"/runs/{runs[player.id]['run_id']}/replay").json()["seed"] == ticket["seed"]
    # On an overloaded machine the countdown can outlast the allowance, and an offline run loses.
    if runs[player.id]["timing"] == "live":
        assert match["winner"]["id"] == player.id


def test_leaving_a_tournament_game_sends_a_quit(platform, open_page, console, wait_until):
    console.expect("status of 409")
    player = platform.sign_up()
    entrants = [player, platform.sign_up()]
    options = {"format": "qualifier", "attempts": 2, "closes_at": "2999-01-01T00:00:00Z"}
    tournament = begin(platform, entrants, **options)
    path = f"/play/sprint?tournament={tournament}"

    def endings():
        records = player.entries(f"/players/{player.username}/runs")
        return [record["result"]["end"] for record in records if record["result"]]

    page = open_game(open_page, path, player)
    first = start_live(page, "Ready")
    page.reload()
    wait_until(lambda: endings() == ["quit"])

    assert start_live(page, "Ready")["seed"] != first["seed"]
    page.get_by_role("link", name="Back").click()
    wait_until(lambda: endings() == ["quit", "quit"])

    page.goto(path)
    page.get_by_role("button", name="Ready").click()
    expect(page.get_by_role("dialog", name="No game")).to_contain_text("attempt")
