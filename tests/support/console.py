"""Staff, and the parts of the console that many tests touch."""

from playwright.sync_api import expect

from tests.support.platform import wait_until
from tests.support.site import answer_of

# Chromium logs the refusal by which the console learns that a visitor runs no tournament.
NO_CO_ORGANISER = r"status of 403.*/admin/tournaments\?limit=1$"
FIRST_ROUTE_OF = {"organiser": "/admin/tournaments", "moderator": "/admin/runs/queue"}


def staff_member(platform, role, username=None):
    """A new player, once the service that needs their role has heard of it."""
    player = platform.sign_up(username=username)
    answer_of(platform.admin.put(f"/admin/players/{player.username}/roles", json={"roles": [role]}))
    wait_until(lambda: player.get(FIRST_ROUTE_OF[role]).ok)
    return player


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def open_tab(page, name):
    page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name).click()


def confirm(page, action, reason=None):
    """Send the open dialog's form, and wait for it to be accepted."""
    dialog = page.get_by_role("dialog")
    if reason:
        dialog.get_by_label("Reason").fill(reason)
    button(dialog, action).click()
    expect(dialog).to_have_count(0)


def tab_to(page, target):
    """Reach a control with the Tab key alone."""
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")
