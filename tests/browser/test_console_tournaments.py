"""Organisers run their events from the console."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.console import button, confirm, open_tab, staff_member, tab_to
from tests.support.site import Cup, answer_of


@pytest.fixture(scope="module")
def players(platform):
    return [platform.sign_up() for _ in range(4)]


@pytest.fixture(scope="module")
def organiser(platform):
    return staff_member(platform, "organiser")


def card(page, number):
    return page.get_by_role("button", name=f"Match {number}:")


def entrants(page):
    return page.get_by_role("table", name="Entrants").get_by_role("link")


def handle(page, name):
    return page.get_by_label(f"Move {name}, seed")


def drop_sheet(page, text):
    dragged = page.evaluate_handle(
        """(text) => {
          const dragged = new DataTransfer();
          dragged.items.add(new File([text], "form.csv"));
          return dragged;
        }""",
        text,
    )
    page.get_by_role("region", name="Add players").dispatch_event("drop", {"dataTransfer": dragged})


def begin_ruling(page, number, title):
    card(page, number).click()
    button(page.get_by_role("group", name="Rulings"), title).click()


def set_result(page, number, winner):
    expect(card(page, number)).to_have_attribute("data-status", "open")
    begin_ruling(page, number, "Set result")
    page.get_by_label("Winner").select_option(winner)
    confirm(page, "Set result", "Played on stage")
    expect(card(page, number)).to_have_accessible_name(re.compile(f"won by {winner}"))


def test_an_organiser_runs_a_whole_cup(platform, open_page, console, organiser, players):
    console.expect("status of 422")
    ada, bob, cy, dee = (player.username for player in players)
    page = open_page("/", organiser)
    page.get_by_role("link", name="Console").click()
    expect(page.get_by_role("navigation", name="Console")).not_to_contain_text("Queue")
    page.get_by_role("link", name="New tournament").click()
    expect(page.locator(".match")).to_have_count(7)
    page.get_by_label("Format").select_option("Double elimination")
    expect(page.get_by_role("region", name="Losers’ bracket")).to_be_visible()
    page.get_by_label("Format").select_option("Single elimination")
    page.get_by_label("Name", exact=True).fill("Friday <b>Cup</b>")
    page.get_by_label("Players must check in").check()
    page.get_by_label("Best of", exact=True).fill("2")
    button(page, "Create tournament").click()
    expect(page.get_by_label("Best of", exact=True)).to_have_accessible_description(
        re.compile("Must be odd")
    )
    assert_accessible(page)
    page.get_by_label("Best of", exact=True).fill("3")
    button(page, "Create tournament").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("Friday <b>Cup</b>")
    [cup] = organiser.entries("/admin/tournaments")
    path = f"/tournaments/{cup['id']}"
    assert (cup["best_of"], cup["check_in"]) == (3, True)

    page.get_by_label("Usernames", exact=True).fill(f"1. {dee}\n2. nobody-at-all\n{ada}, {bob}")
    button(page, "Check the list").click()
    expect(page.get_by_role("table", name="Left out")).to_contain_text("nobody-at-all")
    assert answer_of(organiser.get(path))["entrant_count"] == 0
    button(page, "Enter 3 players").click()
    expect(page.get_by_label("Usernames", exact=True)).to_have_value("nobody-at-all")
    drop_sheet(page, f"Pupil;Who\nSomebody Else;{cy}\n")
    page.get_by_label("Column of usernames").select_option("Who")
    button(page, "Check the list").click()
    button(page, "Enter 1 player").click()
    expect(entrants(page)).to_have_text([dee, ada, bob, cy])

    handle(page, dee).drag_to(handle(page, cy))
    expect(entrants(page)).to_have_text([ada, bob, cy, dee])
    for name in (ada, bob, cy):
        page.get_by_label(f"Check in {name}").click()
    page.get_by_label(f"Check in {dee}").dblclick()
    expect(page.get_by_text("4 of 4 checked in")).to_be_visible()
    assert_accessible(page)
    open_tab(page, "Matches")
    expect(card(page, 1)).to_have_accessible_name(re.compile(f"{ada} against {dee}"))
    button(page, "Start").click()
    confirm(page, "Start now")

    set_result(page, 1, dee)
    set_result(page, 2, bob)
    set_result(page, 3, bob)
    begin_ruling(page, 1, "Undo result")
    expect(page.get_by_role("list", name="What else would change")).to_contain_text(
        f"Discards Match 3: {dee} against {bob}, won by {bob}"
    )
    assert_accessible(page)
    assert answer_of(organiser.get(path))["status"] == "finished"
    confirm(page, "Undo result and discard 1 match", "The wrong way round")
    set_result(page, 1, ada)
    begin_ruling(page, 3, f"Disqualify {bob}")
    expect(page.get_by_role("dialog")).to_contain_text(f"won by {ada} (forfeit)")
    confirm(page, f"Disqualify {bob}", "Shared the account")
    expect(page.locator(".heading")).to_contain_text("Finished")

    open_tab(page, "Log")
    expect(page.get_by_role("table", name="Log")).to_contain_text("The wrong way round")
    open_tab(page, "Results")
    with page.expect_download() as export:
        page.get_by_role("link", name="Export standings").click()
    assert export.value.path().read_text().splitlines()[1].startswith(f"1,{ada}")

    page.get_by_role("link", name="Copy").click()
    page.get_by_label("Name", exact=True).fill("Saturday Cup")
    page.get_by_label("Enter the same players").check()
    button(page, "Create tournament").click()
    expect(entrants(page)).to_have_count(4)
    copy = organiser.entries("/admin/tournaments")[0]
    assert (copy["name"], copy["best_of"]) == ("Saturday Cup", 3)


def test_on_a_phone_an_overdue_match_asks_to_be_extended_and_a_game_is_voided(
    platform, open_page, players
):
    cup = Cup(platform, "single_elimination", players[:2], seeds="per_player").command("start")
    page = open_page(f"/admin{cup.path}", platform.admin, phone=True, timezone_id="Asia/Tokyo")
    needs = page.get_by_role("region", name="Needs you")
    expect(needs).to_have_text("Nothing needs you")
    [match] = cup.open_matches()
    soon = {"deadline": (datetime.now(UTC) + timedelta(seconds=2)).isoformat()}
    answer_of(cup.admin.put(f"/admin/matches/{match['id']}/deadline", json=soon))
    expect(needs).to_contain_text("Overdue")
    assert_accessible(page)
    button(needs, "Open match 1").click()
    button(page, "Extend").click()
    page.get_by_label("New deadline").fill("2099-01-01T09:00")
    confirm(page, "Extend")
    expect(needs).to_have_text("Nothing needs you")
    assert cup.open_matches()[0]["deadline"].startswith("2099-01-01T00:00:00")

    cup.play(players[0], 2)
    cup.play(players[1], 1)
    expect(card(page, 1)).to_have_attribute("data-status", "finished")
    begin_ruling(page, 1, "Void game 1")
    assert_accessible(page)
    confirm(page, "Void game 1", "A cable came out")
    expect(card(page, 1)).to_have_attribute("data-status", "open")


def test_a_colleagues_ruling_is_not_overwritten_unawares(platform, open_page, console, players):
    console.expect("status of 409")
    helper = platform.sign_up()
    cup = Cup(platform, "round_robin", players[:2], co_organisers=[helper.username])
    [match] = cup.command("start").open_matches()
    first, second = (side["player"]["username"] for side in match["sides"])
    page = open_page(cup.path, helper)
    page.get_by_role("link", name="Manage").click()
    begin_ruling(page, 1, "Set result")
    page.get_by_label("Winner").select_option(second)
    page.get_by_label("Reason").fill("I saw it")

    cup.award(match)
    expect(page.get_by_role("dialog")).to_contain_text(f"{first} won.")
    button(page, "Set result").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was changed: match 1 has changed")
    expect(page.get_by_label("Reason")).to_have_value("I saw it")
    assert helper.entries(f"{cup.path}/matches")[0]["winner"]["username"] == first
    confirm(page, "Set result")
    assert helper.entries(f"{cup.path}/matches")[0]["winner"]["username"] == second


def test_seeding_starting_and_ruling_need_only_a_keyboard(platform, open_page, players):
    ada, bob, cy = (player.username for player in players[:3])
    cup = Cup(platform, "single_elimination", players[:3])
    page = open_page(f"/admin{cup.path}", platform.admin)
    keys = page.keyboard
    tab_to(page, handle(page, ada))
    for order in ([bob, ada, cy], [bob, cy, ada]):
        keys.press("ArrowDown")
        expect(entrants(page)).to_have_text(order)
    keys.press("Tab")
    keys.type("2\n")
    expect(entrants(page)).to_have_text([bob, ada, cy])
    tab_to(page, button(page, "Start"))
    keys.press("Enter")
    expect(button(page, "Start now")).to_be_focused()
    keys.press("Enter")

    opening = page.get_by_role("button", name=f"open {ada} 0 against {cy} 0")
    tab_to(page, opening)
    keys.press("Enter")
    expect(button(page, "Set result")).to_be_focused()
    keys.press("Enter")
    expect(page.get_by_label("Winner")).to_be_focused()
    keys.press("ArrowDown")
    tab_to(page, page.get_by_label("Reason"))
    keys.type("Played on stage\n")
    expect(page.get_by_role("button", name=f"won by {ada}")).to_be_focused()


def test_a_qualifier_is_filled_from_pasted_cells_and_closed_extended_and_called_off(
    platform, open_page
):
    # New players, since those whom other tests have rated would be seeded by that.
    ada, bob, cy = (platform.sign_up().username for _ in range(3))
    cup = Cup(platform, "qualifier")
    page = open_page(f"/admin{cup.path}", platform.admin)
    cells = f"Seed\tUsername\n2\t{ada}\n1\t{bob}\n3\t{cy}\n"
    page.get_by_label("Usernames", exact=True).fill(cells)
    button(page, "Check the list").click()
    button(page, "Enter 3 players").click()
    button(page, f"Remove {cy}").click()
    confirm(page, "Remove")
    button(page, "Seed by…").click()
    confirm(page, "Seed")
    expect(entrants(page)).to_have_text([bob, ada])
    button(page, "Start").click()
    confirm(page, "Start now")

    open_tab(page, "Entrants")
    button(page, f"Disqualify {ada}").click()
    confirm(page, f"Disqualify {ada}")
    button(page, f"Reinstate {ada}").click()
    confirm(page, "Reinstate")
    button(page, "Close now").click()
    confirm(page, "Close now")
    expect(page.locator(".heading")).to_contain_text("Finished")
    button(page, "Extend").click()
    page.get_by_label("Closes").fill("2099-01-01T09:00")
    confirm(page, "Extend")
    button(page, "Call off").click()
    confirm(page, "Call off the tournament")
    actions = [entry["action"] for entry in cup.admin.entries(f"/admin{cup.path}/log")]
    assert actions[:5] == ["cancelled", "deadline_changed", "closed", "reinstated", "disqualified"]


def test_a_match_is_found_by_its_player_or_its_number(platform, open_page, players):
    field = [*players, *(platform.sign_up() for _ in range(3))]
    cup = Cup(platform, "round_robin", field).command("start")
    page = open_page(f"/admin{cup.path}", platform.admin)
    found = page.get_by_role("region", name="Found").get_by_role("button")
    page.get_by_label("Find a match").fill(players[1].username.upper())
    expect(found).to_have_count(6)
    page.get_by_label("Find a match").fill("21")
    expect(found.first).to_have_accessible_name(re.compile("^Match 21:"))


def test_a_season_gets_a_tournament_whose_settings_are_edited(platform, open_page, console):
    console.expect("status of 422")
    owner = staff_member(platform, "organiser")
    page = open_page("/admin/seasons/new", owner, phone=True)
    page.get_by_label("Name").fill("Winter")
    page.get_by_label("Points").fill("10, seven")
    button(page, "Create season").click()
    expect(page.get_by_label("Points")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Points").fill("10 7; 5")
    button(page, "Create season").click()
    expect(button(page, "Save season")).to_be_visible()
    [season] = owner.entries("/admin/seasons")
    page.get_by_label("Name").fill("Spring")
    meanwhile = {"name": "Autumn", "description": "Fridays"}
    answer_of(owner.patch(f"/admin/seasons/{season['id']}", json=meanwhile))
    button(page, "Save season").click()
    expect(page.get_by_label("Name")).to_have_accessible_description(re.compile("“Autumn”"))
    button(page, "Save season").click()
    expect(page.get_by_label("Description")).to_have_value("Fridays")
    page.get_by_role("link", name="Add a tournament").click()
    page.get_by_label("Format").select_option("Swiss")
    page.get_by_label("Name", exact=True).fill("Week 1")
    assert_accessible(page)
    button(page, "Create tournament").click()

    open_tab(page, "Settings")
    [cup] = owner.entries("/admin/tournaments")
    assert owner.entries("/admin/seasons")[0]["points"] == [10, 7, 5]
    page.locator("summary", has_text="Play").click()
    final = page.get_by_label("Final: best of", exact=True)
    final.fill("4")
    page.locator("summary", has_text="Play").click()
    open_tab(page, "Log")
    open_tab(page, "Settings")
    button(page, "Save settings").click()
    expect(final).to_be_focused()
    expect(final).to_have_value("4")
    final.fill("5")
    meanwhile = {"name": "Renamed elsewhere", "best_of_by_round": {"final": 7}}
    answer_of(owner.patch(f"/admin/tournaments/{cup['id']}", json=meanwhile))
    button(page, "Save settings").click()
    expect(final).to_have_accessible_description(re.compile("changed this to “7”"))
    button(page, "Save settings").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    [cup] = owner.entries("/admin/tournaments")
    assert (cup["name"], cup["season_name"]) == ("Renamed elsewhere", "Spring")
    assert (cup["format"], cup["best_of_by_round"]) == ("swiss", {"final": 5})


def test_a_large_bracket_is_drawn_around_the_part_in_view(platform, open_page, players):
    cup = Cup(platform, "single_elimination", players[:2]).command("start")
    [final] = cup.open_matches()
    matches = [final | {"id": str(n), "number": n} for n in range(1, 513)]
    page = open_page(None, platform.admin)
    page.route("**/matches?*", lambda call: call.fulfill(json={"entries": matches, "next": None}))
    page.goto(f"/admin{cup.path}")
    expect(card(page, 1)).to_be_visible()
    assert page.locator(".match").count() < 64

    page.locator(".bracket").evaluate("(box) => box.scrollTo(0, box.scrollHeight)")

    expect(card(page, 512)).to_be_visible()
    expect(card(page, 1)).to_have_count(0)


def test_a_list_of_1024_entrants_is_drawn_in_part_and_searched_whole(platform, open_page, players):
    cup = Cup(platform, "single_elimination", players[:1])
    whole = answer_of(cup.admin.get(cup.path))
    rows = [
        whole["standings"][0] | {"seed": n, "player": {"id": str(n), "username": f"player{n}"}}
        for n in range(1, 1025)
    ]
    page = open_page(None, platform.admin)
    page.route(f"**/api/v1{cup.path}", lambda call: call.fulfill(json=whole | {"standings": rows}))
    page.goto(f"/admin{cup.path}")
    expect(entrants(page)).to_have_count(64)
    page.get_by_label("Find an entrant").fill("ER1024")
    expect(page.get_by_label("Seed of")).to_have_value("1024")
