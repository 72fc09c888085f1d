import json
import secrets

import pycountry
from playwright.sync_api import expect

from tests.support.platform import Caller, wait_until
from tests.support.site import short_game, submit


def log_in(page, username, password):
    """By keyboard alone: the name field has the focus as the page opens."""
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type(username)
    page.keyboard.press("Tab")
    page.keyboard.type(password)
    page.keyboard.press("Enter")


def masthead(page):
    return page.get_by_role("navigation", name="Account")


def shown_codes(page):
    return page.get_by_role("region", name="Your recovery codes").get_by_role("listitem")


def test_a_visitor_signs_up_stays_logged_in_and_logs_out(platform, open_page):
    name = f"new{secrets.token_hex(5)}"
    page = open_page("/leaderboards/master")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill("a long enough password")
    offered = page.locator("select option").evaluate_all("all => all.map(each => each.value)")
    assert sorted(offered) == sorted(
        ["", "XK", *(country.alpha_2 for country in pycountry.countries)]
    )
    page.get_by_label("Country").select_option(label="New Zealand")
    page.get_by_role("button", name="Create account").click()
    expect(page).to_have_url("/leaderboards/master")
    assert platform.anonymous.get(f"/players/{name}").json()["country"] == "NZ"

    page.reload()
    expect(masthead(page)).to_contain_text(name)
    expect(shown_codes(page)).to_have_count(8)
    page.get_by_role("button", name="I have saved them").click()
    expect(shown_codes(page)).to_have_count(0)
    token = json.loads(page.evaluate("localStorage['stackproof.session']"))["token"]
    page.get_by_role("link", name="Account").click()
    with page.expect_response("**/sessions/current"):
        page.get_by_role("button", name="Log out").click()
    expect(masthead(page)).to_contain_text("Log in")
    assert Caller(platform.url, token).get("/accounts/me").status_code == 401


def test_a_wrong_password_is_explained_and_the_right_one_leads_on(platform, open_page, console):
    console.expect("401.*/sessions")
    player = platform.sign_up()
    page = open_page("/account")
    log_in(page, player.username, "not the password")
    expect(page.get_by_role("alert")).to_contain_text("password")
    page.get_by_label("Password").fill(player.password)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Account", exact=True)).to_be_visible()


def test_a_log_in_link_cannot_lead_to_another_origin(platform, open_page):
    player = platform.sign_up()
    elsewhere = platform.url.replace("http://127.0.0.1", "//localhost")
    page = open_page(f"/login?next={elsewhere}/ratings")
    log_in(page, player.username, player.password)
    expect(page).to_have_url("/")


def test_a_log_in_that_was_ended_elsewhere_is_forgotten(platform, open_page, console):
    console.expect("401")
    player = platform.sign_up()
    assert player.delete("/sessions/current").status_code == 204
    page = open_page("/account", player)
    expect(page).to_have_url("/login?next=%2Faccount")
    expect(masthead(page)).not_to_contain_text(player.username)
    expect(page.get_by_text("Your log-in has ended")).to_be_visible()


def test_a_player_changes_their_name_country_and_password(platform, open_page, console):
    console.expect("403.*/password")
    player = platform.sign_up()
    name = f"renamed{secrets.token_hex(4)}"
    platform.anonymous.post(
        "/sessions", json={"username": player.username, "password": player.password}
    )
    page = open_page("/account", player)
    log_ins = page.get_by_role("table", name="Your tokens").locator("tbody tr")
    expect(log_ins).to_have_count(2)
    player.patch("/accounts/me", json={"country": "FR"})
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Save profile").click()
    expect(page.get_by_label("Country")).to_have_value("FR")
    page.get_by_label("Country").select_option("JP")
    page.get_by_role("button", name="Save profile").click()
    expect(masthead(page)).to_contain_text(name)
    wait_until(lambda: player.get("/accounts/me").json()["country"] == "JP")

    form = page.get_by_role("region", name="Password")
    form.get_by_label("New password").fill("a brand new password")
    for current, role in [("a guess", "alert"), (player.password, "status")]:
        form.get_by_label("Current password").fill(current)
        form.get_by_role("button").click()
        expect(form.get_by_role(role)).to_be_visible()
    expect(log_ins).to_have_count(1)
    credentials = {"username": name, "password": "a brand new password"}
    assert platform.anonymous.post("/sessions", json=credentials).status_code == 201


def test_a_token_is_shown_once_works_and_can_be_revoked(platform, open_page):
    player = platform.sign_up()
    player.post("/tokens", json={"name": "old"})
    page = open_page("/account", player)
    page.get_by_label("Token name").fill("<img src=x> bot")
    page.get_by_role("button", name="Create token").click()
    expect(page.get_by_label("Your new token")).to_be_visible()
    page.get_by_role("button", name="Revoke old").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    bot = Caller(platform.url, page.get_by_label("Your new token").input_value())
    assert submit(bot, short_game(1))["status"] == "verified"
    expect(page.get_by_role("cell", name="<img src=x> bot").first.locator("p")).to_be_visible()

    page.get_by_role("button", name="Revoke <img").click()
    expect(page.get_by_role("table", name="Your tokens").locator("tbody tr")).to_have_count(1)
    assert bot.post("/runs", json=short_game(2)).status_code == 401


def test_a_player_takes_their_data_and_deletes_their_account(platform, open_page):
    player = platform.sign_up()
    record = submit(player, short_game(2))
    page = open_page("/account", player, phone=True)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my data").click()
    export = json.loads(download.value.path().read_text())
    assert export["account"]["username"] == player.username
    assert [entry["run"]["inputs"] for entry in export["runs"]] == [short_game(2)["inputs"]]
    assert [score["run_id"] for score in export["scores"]] == [record["id"]]
    assert (
        export["reports"]
        == export["ratings"]
        == export["tournaments"]
        == export["challenges"]
        == []
    )
    game = json.dumps({"player": player.id, "run": short_game(2)})
    page.evaluate("game => localStorage['stackproof.last-run'] = game", game)

    page.get_by_role("button", name="Delete my account").click()
    page.get_by_label("Your password").fill(player.password)
    page.get_by_role("button", name="Delete for good").click()
    expect(masthead(page)).to_contain_text("Log in")
    assert platform.anonymous.get(f"/players/{player.username}").status_code == 404
    assert player.id not in page.evaluate("JSON.stringify(localStorage)")


def test_a_sign_up_whose_answer_was_lost_succeeds_when_it_is_tried_again(open_page, console):
    console.expect("/api/v1/accounts$")
    name = f"new{secrets.token_hex(5)}"
    page = open_page("/signup")
    page.route("**/accounts", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill("a long enough password")
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Create account").click()
    expect(masthead(page)).to_contain_text(name)
    expect(shown_codes(page)).to_have_count(8)


def test_a_player_gets_back_in_by_an_admins_link_and_then_by_a_code(platform, open_page):
    player = platform.sign_up()
    link = platform.admin.post(f"/admin/players/{player.username}/recovery-link").json()
    page = open_page(link["path"])
    page.get_by_label("New password").fill("my own password")
    page.keyboard.press("Enter")
    code = shown_codes(page).first.inner_text()

    page = open_page("/login")
    page.get_by_role("link", name="Use a recovery code").click()
    page.get_by_label("Recovery code").fill(code)
    page.get_by_label("Name").fill(player.username)
    page.get_by_label("New password").fill("another password")
    page.keyboard.press("Enter")
    masthead(page).get_by_role("link", name="Account").click()
    expect(page.get_by_text("You have 7 unused codes")).to_be_visible()
    page.get_by_role("button", name="Make new codes").click()
    page.get_by_label("Your password").fill("another password")
    page.keyboard.press("Enter")
    expect(shown_codes(page)).to_have_count(8)


def test_the_operators_link_makes_a_new_account_an_admin(platform, open_page):
    name = f"new{secrets.token_hex(5)}"
    page = open_page(platform.command("create-admin", "--link").stdout.strip())
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill("a long enough password")
    page.keyboard.press("Enter")
    page.get_by_role("button", name=f"Make {name} an admin").click()
    expect(page.get_by_text("is now an admin")).to_be_visible()
    page.get_by_role("link", name="Open the console").click()
    expect(page.get_by_role("navigation", name="Console")).to_contain_text("Health")
    path = f"/admin/players/{name}"
    assert platform.admin.get(path).json()["roles"] == ["admin"]
    platform.admin.put(f"{path}/roles", json={"roles": []})


def test_a_banned_player_is_told_why_as_they_log_in(platform, open_page, console):
    player = platform.sign_up()
    platform.admin.post(f"/admin/players/{player.username}/ban", json={"reason": "<b>Macros"})
    console.expect("403")
    page = open_page("/login?next=/ratings")
    log_in(page, player.username, player.password)
    expect(page.get_by_text("This account is banned")).to_contain_text("<b>Macros")
