"""The shell, and the API reference."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.support.site import Cup, short_game, submit


def test_links_and_the_back_button_change_the_page_without_a_reload(open_page):
    page = open_page("/leaderboards")
    expect(page).to_have_title("Sprint leaderboard · stackproof")
    page.evaluate("window.survivor = true")
    page.get_by_role("link", name="Tournaments").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tournaments")
    expect(page.locator(".masthead [aria-current=page]")).to_have_text("Tournaments")
    expect(page.get_by_role("main")).to_be_focused()
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sprint")
    assert page.evaluate("window.survivor")


def test_what_does_not_exist_is_named_as_text(open_page, console):
    console.expect("404")
    page = open_page(None)
    for path, words in [
        ("/nowhere", "No such page"),
        ("/watch/nothing", "Not found"),
        ("/leaderboards/<img src=x>", "no mode called “<img src=x>”"),
        ("/players/<b>nobody", 'player "<b>nobody"'),
    ]:
        page.goto(path)
        expect(page.get_by_role("main")).to_contain_text(words)


def test_markup_from_a_string_is_refused_and_would_fail_a_test(open_page, console, wait_until):
    page = open_page("/login")
    page.evaluate("setTimeout(() => { document.body.innerHTML = '<p>markup' })")
    expect(page.get_by_role("heading", level=1)).to_have_text("Log in")
    wait_until(lambda: page.title() and console.surprises())
    console.expect("TrustedHTML")


def test_no_page_is_wider_than_a_phone(platform, open_page):
    player = platform.sign_up(country="GS", username=f"{'W' * 32}{secrets.token_hex(4)}")
    submit(player, short_game(1))
    cup = Cup(platform, "double_elimination", [player, platform.sign_up()], name="W" * 60)
    page = open_page(None, player, phone=True, viewport={"width": 360, "height": 740})
    board = "/leaderboards/marathon?timing=any&country=GS"
    for path in [board, cup.command("start").path, f"/players/{player.username}", "/account"]:
        page.goto(path)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


@pytest.fixture(scope="module")
def document(platform):
    return platform.anonymous.get("/openapi.json").json()


def test_the_reference_draws_every_operation_schema_and_error_code(open_page, document):
    methods = {"get", "post", "put", "patch", "delete"}
    count = sum(len(methods & set(item)) for item in document["paths"].values())
    count += len(document["components"]["schemas"])
    page = open_page("/api")
    expect(page.locator(".api-operation")).to_have_count(count)
    page.locator(".api-operation").evaluate_all("all => all.forEach(each => { each.open = true })")
    expect(page.locator(".api-body")).to_have_count(count)
    assert not {"undefined", "[object"} & set(page.locator("main").text_content().split())
    codes = page.get_by_role("table", name="Error codes").locator("td:nth-child(2)")
    expect(codes).to_have_text([error["code"] for error in document["x-error-codes"]])


def test_an_operation_can_be_linked_to_and_found_by_its_error_code_or_everyday_words(open_page):
    page = open_page("/api#post-runs")
    operation = page.locator("#post-runs")
    for words in ["Needs a bearer token", "wait", "inputs", "curl -X POST", "409 ticket_used"]:
        expect(operation).to_contain_text(words)
    page.get_by_label("Filter operations").fill("ticket_used")
    expect(page.locator(".api-operation")).to_have_id("post-runs")
    for words, first in [
        ("submit", "post-runs"),
        ("upload", "post-runs"),
        ("sign up", "post-accounts"),
        ("login", "post-sessions"),
    ]:
        page.get_by_label("Filter operations").fill(words)
        expect(page.locator(".api-operation").first).to_have_id(first)
