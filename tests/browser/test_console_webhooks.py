"""An organiser manages webhooks from the console."""

from playwright.sync_api import expect

from stackproof_scoring.webhooks.payloads import EVENT_TYPES
from tests.support.accessibility import assert_accessible
from tests.support.console import button, confirm, staff_member
from tests.support.site import answer_of


def test_a_webhook_is_created_tested_and_deleted(start_platform, open_page, console, receiver):
    console.expect("status of 422")
    platform = start_platform(webhooks_allow_private="on")
    organiser = staff_member(platform, "organiser")
    form = {"name": "<Cup>", "mode": "sprint", "format": "swiss"}
    cup = answer_of(organiser.post("/admin/tournaments", json=form))
    page = open_page("/admin/webhooks", organiser, url=platform.url)
    page.get_by_role("link", name="New webhook").click()
    expect(page.get_by_role("checkbox")).to_have_count(len(EVENT_TYPES))
    page.get_by_label("URL").fill("no-scheme")
    button(page, "Create webhook").click()
    expect(page.get_by_role("alert")).to_contain_text("whole http or https URL")
    assert_accessible(page)

    page.get_by_label("URL").fill(receiver.url)
    page.get_by_label("Tournament", exact=True).select_option(label="<Cup>")
    page.get_by_label("Match opened").uncheck()
    button(page, "Create webhook").click()
    secret = page.get_by_label("Signing secret").input_value()
    (hook,) = organiser.entries("/admin/webhooks")
    assert (hook["tournament"], set(EVENT_TYPES) - set(hook["events"])) == (
        cup["id"],
        {"match_opened"},
    )

    receiver.answer = lambda _: 500
    button(page, "Send a test").click()
    row = page.get_by_role("row").filter(has_text="Test")
    expect(row).to_contain_text("The receiver answered 500")
    assert_accessible(page)
    receiver.answer = lambda _: 204
    expect(row).to_contain_text("delivered")
    assert receiver.received[-1].verified(secret)["type"] == "test"

    page.get_by_role("navigation", name="Console").get_by_role("link", name="Webhooks").click()
    page.get_by_role("link", name=f"127.0.0.1:{receiver.port}").click()
    button(page, "Delete").click()
    expect(page.get_by_label("Signing secret")).to_have_count(0)
    confirm(page, "Delete for good")
    expect(page.get_by_text("No webhooks yet")).to_be_visible()
