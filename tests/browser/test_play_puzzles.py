"""Both puzzles, from the stage picker to a verified record."""

import re

from playwright.sync_api import expect

from stackproof.engine import tetradrop
from stackproof.engine.falling import puzzles
from tests.support.playing import open_game, press, reading, start


def figure(page, name):
    return page.locator(".drop .game-figures div", has_text=name).first.locator("dd")


def test_a_tetradrop_stage_is_played_by_key_and_click_and_then_watched(platform, open_page):
    player = platform.sign_up()
    solution = tetradrop.solve(tetradrop.load_stage("06-the-drop"))
    page = open_game(open_page, "/play/tetradrop", player)
    page.get_by_role("link", name="The Drop").click()
    where = page.locator(".drop-scene > svg")
    expect(where).to_have_attribute("aria-label", "You are at column 1, row 1.")

    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(figure(page, "Moves")).to_have_text("2")
    page.reload()
    expect(figure(page, "Moves")).to_have_text("2")
    page.get_by_role("button", name="Undo").click()
    page.keyboard.press("Space")
    expect(where).to_have_attribute("aria-label", "You are at column 2, row 1.")
    page.locator('.drop-mark[data-steps="walk L"]').click()
    expect(where).to_have_attribute("aria-label", "You are at column 1, row 1.")
    page.get_by_role("button", name="Restart").click()
    expect(figure(page, "Moves")).to_have_text("0")

    taken = []
    for _, action in solution.inputs:
        run = {"mode": "tetradrop", "rules": 1, "stage": "06-the-drop", "inputs": taken}
        legal = player.post("/simulations", json=run).json()["legal"]
        # A fall that leaves no choice is taken for the player.
        if [step["action"] for step in legal] != ["fall"]:
            expect(page.locator(".drop")).to_have_attribute("data-steps-taken", str(len(taken)))
            page.locator(f'[data-step="{action}"]').click()
        taken.append([0, action])

    expect(page.get_by_role("dialog", name="Complete, at par")).to_contain_text("Verified")
    [record] = player.entries(f"/players/{player.username}/runs")
    assert (record["stage"], record["result"]["steps"]) == ("06-the-drop", len(taken))

    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".replay-controls")).to_be_visible()
    page.keyboard.press("End")
    expect(where).to_have_attribute("aria-label", re.compile(r"column (9\.5|10), row 7"))


def test_a_gate_that_is_off_a_small_screen_is_pointed_to(platform, open_page):
    screen = {"viewport": {"width": 320, "height": 553}}
    path = "/play/tetradrop?stage=01-first-steps"
    page = open_game(open_page, path, platform.sign_up(), phone=True, **screen)
    page.get_by_role("button", name="Gate →").tap()
    expect(page.locator(".drop-gate")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Gate →")).to_be_hidden()


def test_a_1024_stage_is_won_after_an_undo_and_marked_in_the_picker(platform, open_page):
    solution = puzzles.solve(puzzles.load_stage("01-first-pair"))
    page = open_game(open_page, "/play/1024-puzzle", platform.sign_up())
    page.get_by_role("link", name="First pair").click()
    start(page)
    press(page, ["left"] * 4 + ["hard"])
    expect(reading(page, "Pieces")).to_contain_text("1/")
    page.keyboard.press("Backspace")
    expect(reading(page, "Pieces")).to_contain_text("0/")

    press(page, [action for _, action in solution.inputs])

    expect(page.get_by_role("dialog", name="Complete")).to_contain_text("Verified")
    page.get_by_role("link", name="Stages").click()
    expect(page.get_by_role("link", name="First pair")).to_contain_text("At par")
