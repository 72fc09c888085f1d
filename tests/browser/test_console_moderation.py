"""Moderators and admins work from the console."""

import re

from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.console import NO_CO_ORGANISER, button, confirm, staff_member, tab_to
from tests.support.key_timing import on_one_stamp
from tests.support.runs import entry_of, judged, played
from tests.support.site import answer_of

WHY = {"reason": "Looks like a <macro>"}


def held_run(player):
    return judged(player, played("marathon", ms_per_piece=20, max_pieces=30))


def sections(page):
    return page.get_by_role("navigation", name="Console").get_by_role("link")


def test_a_moderator_decides_from_the_keyboard_and_takes_it_back(platform, open_page, console):
    console.expect(NO_CO_ORGANISER)
    moderator, player = staff_member(platform, "moderator"), platform.sign_up()
    first, second = held_run(player), held_run(player)
    answer_of(moderator.post(f"/runs/{first['id']}/reports", json=WHY))
    page = open_page("/admin", moderator)
    expect(sections(page)).to_have_text(["Queue", "Players", "Log"])
    row = page.get_by_role("row").filter(has_text=player.username).first
    expect(row).to_contain_text("1 report")
    assert_accessible(page)
    page.goto(f"/admin/runs/{first['id']}")
    expect(page.locator(".case-evidence")).to_contain_text(WHY["reason"])
    tab_to(page, button(page, "Next piece"))
    assert_accessible(page)

    keys, facts, outcome = (
        page.keyboard,
        page.locator(".heading"),
        page.locator(".case-head .notice"),
    )
    keys.press("a")
    expect(facts).to_contain_text("verified")
    assert entry_of(player, "marathon")["run_id"] == first["id"]
    keys.press("u")
    expect(facts).to_contain_text("held")
    keys.press("r")
    expect(page.get_by_label("Reason")).to_be_focused()
    keys.type("a macro, beyond doubt\n")
    expect(facts).to_contain_text("removed")
    record = answer_of(moderator.get(f"/runs/{first['id']}"))
    assert record["reason"]["detail"].endswith("a macro, beyond doubt")

    expect(page.get_by_role("dialog")).to_have_count(0)
    keys.press("b")
    keys.type("Macros\n")
    expect(outcome).to_have_text("Banned.")
    assert answer_of(player.get("/accounts/me"))["ban_reason"] == "Macros"
    expect(page.get_by_role("dialog")).to_have_count(0)
    keys.press("u")
    expect(outcome).to_have_text("The ban is taken back.")
    assert not answer_of(player.get("/accounts/me"))["banned"]
    keys.press("n")
    expect(page).to_have_url(re.compile(second["id"]))
    expect(page.get_by_role("list", name="Decisions on their other runs")).to_contain_text("Remove")


def test_a_run_that_a_colleague_has_just_approved_is_not_removed_unawares(
    platform, open_page, console
):
    console.expect(NO_CO_ORGANISER, "status of 409")
    run = held_run(platform.sign_up())
    page = open_page(f"/admin/runs/{run['id']}", staff_member(platform, "moderator"), phone=True)
    expect(button(page, "Next piece")).to_be_visible()
    assert_accessible(page)
    button(page, "Remove").click()
    page.get_by_label("Reason").fill("Too fast")
    answer_of(platform.admin.post(f"/admin/runs/{run['id']}/approve?wait=30"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("This run has just changed")
    expect(page.get_by_label("Reason")).to_have_value("Too fast")
    assert answer_of(platform.admin.get(f"/runs/{run['id']}"))["status"] == "verified"


def test_an_admin_finds_a_player_and_every_action_is_in_the_log(platform, open_page, console):
    console.expect("status of 4(09|22)")
    player, other = platform.sign_up(), platform.sign_up()
    page = open_page("/admin/players", platform.admin)
    page.get_by_label("Name").fill(player.username[2:])
    expect(page.get_by_role("table", name="Players").get_by_role("link")).to_have_count(1)
    page.get_by_role("link", name=player.username).click()

    button(page, "Roles").click()
    page.get_by_label("Organiser").check()
    meanwhile = {"roles": ["moderator"]}
    answer_of(platform.admin.put(f"/admin/players/{player.username}/roles", json=meanwhile))
    confirm(page, "Save roles")
    assert set(answer_of(player.get("/accounts/me"))["roles"]) == {"organiser", "moderator"}
    button(page, "Rename").click()
    page.get_by_label("Reason").fill("An offensive name")
    page.get_by_label("New name").fill(other.username)
    page.keyboard.press("Enter")
    expect(page.get_by_label("New name")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("New name").fill(f"{player.username}x")
    confirm(page, "Rename")
    expect(page).to_have_url(re.compile(f"/admin/players/{player.username}x$"))
    button(page, "Recovery link").click()
    button(page, "Make the link").click()
    link = page.get_by_role("textbox", name="Recovery link")
    expect(link).to_have_value(re.compile(f"^{platform.url}/recover."))
    confirm(page, "Done")
    button(page, "Ban").click()
    confirm(page, "Ban", "Abuse in chat")
    expect(page.get_by_text("Banned: Abuse in chat")).to_be_visible()
    expect(page.get_by_role("table", name="Log")).to_contain_text("Abuse in chat")
    assert_accessible(page)

    sections(page).filter(has_text="Log").click()
    rows = page.get_by_role("row").filter(has_text=player.username)
    expect(rows).to_contain_text(["Abuse in chat", "Recovery", "An offensive name", "organiser"])
    assert_accessible(page)
    sections(page).filter(has_text="Health").click()
    expect(page.get_by_role("main")).to_contain_text("Everything is running.")
    expect(page.get_by_role("term")).to_contain_text(["Backlog", "Verdict delay", "Last backup"])
    assert_accessible(page)


def test_a_guest_is_asked_to_log_in_and_a_player_is_offered_nothing(platform, open_page, console):
    console.expect(NO_CO_ORGANISER)
    expect(open_page("/admin/runs")).to_have_url(re.compile(r"/login\?next=%2Fadmin%2Fruns"))
    page = open_page("/admin", platform.sign_up())
    expect(page.get_by_role("heading")).to_have_text("The console is for staff")
    expect(page.get_by_role("link", name="Console")).to_have_count(0)


def test_a_flagged_run_is_charted_beside_people_and_its_players_past(platform, open_page, console):
    console.expect(NO_CO_ORGANISER)
    player = platform.sign_up()
    judged(player, played(ms_per_piece=700))
    run = judged(player, on_one_stamp(played()))
    page = open_page(f"/admin/runs/{run['id']}", staff_member(platform, "moderator"), phone=True)
    panel = page.locator(".fair-play")
    expect(panel.locator(".notice")).to_contain_text("People's games all show 0%")
    expect(panel).to_contain_text("It beats their best of 1 earlier run")
    for whose in ("This game", "Their earlier", "People"):
        expect(panel.get_by_role("rowheader", name=whose, exact=True)).to_have_count(4)
    assert_accessible(page)
    page.keyboard.press("a")
    expect(page.locator(".case-head .notice")).to_have_text("Approved.")
    expect(button(page, "Approve")).to_have_count(0)
