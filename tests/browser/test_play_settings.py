"""Settings: keys, gamepads and handling, in this browser and on the account."""

import re

from playwright.sync_api import expect

from tests.support.playing import actions_of, end_game, expect_phase, last_run, open_game, start

# `hold` changes the pad, and resolves once the page has had frames in which to notice.
SIMULATED_PAD = """{
  const pad = { index: 0, buttons: [], axes: [] };
  navigator.getGamepads = () => [pad.id ? pad : null];
  const frame = () => new Promise(requestAnimationFrame);
  window.hold = async ({ button, ...rest }) => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === button }));
    Object.assign(pad, rest, { buttons });
    await frame();
    await frame();
  };
}"""
STANDARD_PAD = {"id": "Xbox", "mapping": "standard", "axes": [0, 0]}
# Its third axis is a trigger, and its fourth a D-pad that reads over 1 at rest.
OTHER_PAD = {"id": "USB Gamepad", "mapping": "", "axes": [0, 0, -1, 1.28571]}


def tap(page, pad, **change):
    page.evaluate("async ([down, up]) => { await hold(down); await hold(up) }", [pad | change, pad])


def test_any_key_can_be_rebound_and_a_cancelled_rebind_changes_nothing(open_page):
    page = open_game(open_page, "/settings")
    for slot, key in [
        ("Move left", "j"),
        ("Hold", "Space"),
        ("Hard drop", "k"),
        ("Restart", "Escape"),
    ]:
        page.get_by_role("button", name=f"{slot}, key 1").click()
        page.keyboard.press(key)
    for slot, key in [("Hold", "Space"), ("Restart", "R"), ("Pause", "Esc")]:
        expect(page.get_by_role("button", name=f"{slot}, key 1")).to_have_text(key)
    page.get_by_role("button", name="Half turn, key 1").click()
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {code: 'Semicolon', key: 'ö'}))")
    expect(page.get_by_role("button", name="Half turn, key 1")).to_have_text("Ö")
    for label in ("ARR (ms)", "DAS (ms)"):
        page.get_by_label(label, exact=True).fill("0")
    page.goto("/play/sprint")
    start(page)

    for key in ("ArrowLeft", "j", "Space", "k"):
        page.keyboard.press(key)
    page.keyboard.down("ArrowDown")
    page.evaluate("dispatchEvent(new Event('blur'))")
    end_game(page)

    run = last_run(page)
    played = " ".join(actions_of(run))
    assert re.fullmatch(r"left( auto_left)+ hold hard soft_on soft_off quit", played)
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name="Reset keys").click()
    expect(page.get_by_role("button", name="Move left, key 1")).to_have_text("←")


def test_esc_is_bound_by_holding_it_and_the_dialog_stays_open(open_page):
    page = open_game(open_page, "/play/sprint")
    page.get_by_role("button", name="Settings").click()
    slot = page.get_by_role("button", name="Restart, key 1")
    slot.click()
    for _repeat in range(4):
        page.keyboard.down("Escape")
    page.keyboard.up("Escape")
    expect(slot).to_have_text("Esc")
    expect(page.get_by_text("Esc is no longer Pause.")).to_be_visible()
    slot.click()
    page.keyboard.press("Delete")
    expect(slot).to_be_empty()
    page.keyboard.press("Escape")
    expect(slot).to_have_count(0)


def test_tetradrop_is_played_with_rebound_keys_and_a_rebound_gamepad(platform, open_page):
    page = open_game(open_page, "/play/tetradrop?stage=06-the-drop", platform.sign_up())
    page.evaluate(f"() => {SIMULATED_PAD}")

    def expect_column(column):
        place = f"You are at column {column}, row 1."
        expect(page.locator(".drop-scene > svg")).to_have_attribute("aria-label", place)

    page.locator(".drop").get_by_role("button", name="Settings").click()
    for slot, key in [("Move right", "n"), ("Undo", "u")]:
        page.get_by_role("button", name=f"{slot}, key 1").click()
        page.keyboard.press(key)
    tap(page, STANDARD_PAD)
    page.get_by_role("button", name="Undo, button 1").click()
    tap(page, STANDARD_PAD, button=3)
    page.get_by_role("button", name="Back to the game").click()
    walk = page.locator('[data-step="walk R"]')
    expect(walk.locator("kbd")).to_have_text("N")

    for key in ("ArrowRight", "n", "n", "n", "z", "u"):
        page.keyboard.press(key)
    expect(page.locator(".drop")).to_have_attribute("data-steps-taken", "2")
    for button, column in [(3, 2), (14, 1)]:
        tap(page, STANDARD_PAD, button=button)
        expect_column(column)
    listed = page.locator("[data-step]").evaluate_all("(all) => all.map((one) => one.dataset.step)")
    for _step in listed[: listed.index("walk R") + 1]:
        tap(page, STANDARD_PAD, button=5)
    expect(walk).to_be_focused()
    tap(page, STANDARD_PAD, button=0)
    expect_column(2)


def test_settings_changed_in_a_game_apply_to_it_and_follow_the_account(
    platform, open_page, wait_until
):
    player = platform.sign_up()
    page = open_game(open_page, "/play/sprint", player)
    start(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("DAS (ms)", exact=True).fill("777")
    page.get_by_role("button", name="Hold, key 1").click()
    page.keyboard.press("Escape")  # This cancels the rebind, and does not close the dialog.
    page.get_by_role("button", name="Hold, key 1").click()
    page.keyboard.press("v")
    page.get_by_role("button", name="Back to the game").click()
    page.get_by_role("button", name="Resume").click()
    page.keyboard.press("v")
    end_game(page)
    assert (actions_of(last_run(page)), last_run(page)["meta"]["das"]) == (["hold", "quit"], 777)

    wait_until(lambda: "keys" in player.get("/accounts/me/settings").json()["settings"])
    elsewhere = open_page("/settings", player)
    expect(elsewhere.get_by_label("DAS (ms)", exact=True)).to_have_value("777")
    expect(elsewhere.get_by_role("button", name="Hold, key 1")).to_have_text("V")


def test_gamepads_play_whatever_their_mapping_and_can_be_rebound(open_page):
    page = open_game(open_page, "/play/40-lines")
    page.evaluate(f"() => {SIMULATED_PAD}")
    page.get_by_role("button", name="Settings").click()
    tap(page, OTHER_PAD)
    page.get_by_role("button", name="Hold, button 1").click()
    tap(page, OTHER_PAD, axes=[0, 0, 1, 1.28571])
    expect(page.get_by_role("button", name="Hold, button 1")).to_have_text("Axis 3 +")
    page.get_by_role("button", name="Back to the game").click()

    tap(page, OTHER_PAD, button=9)
    expect_phase(page, "playing")
    tap(page, OTHER_PAD, axes=[0, 0, -1, 0.71429])
    tap(page, OTHER_PAD, axes=[0, 0, 1, 1.28571])
    for button in (15, 3, 12, 9):
        tap(page, STANDARD_PAD, button=button)
    page.get_by_role("button", name="End game").click()

    expect_phase(page, "over")
    assert actions_of(last_run(page)) == ["left", "hold", "right", "flip", "hard", "quit"]
