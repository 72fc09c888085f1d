from dataclasses import replace

import pytest

from stackproof import Game, bots, simulate
from stackproof.catalog import MODES
from stackproof.catalog.actions import MODERN_ACTIONS
from stackproof.catalog.kicks import SRS_PLUS
from stackproof.engine import IllegalStep, replay
from stackproof.runs import Piece, RunError, Setup, parse_run

SEED = "5eed00c0ffee00000123456789abcdef"
NEW_ACTIONS = ["flip", "down", "auto_down"]


@pytest.fixture
def first_sprint(monkeypatch):
    """A run of version 1, made before Sprint gains a version 2: ten lines, with half turns."""
    run, sprint = bots.play("sprint", SEED), MODES["sprint"]
    second = replace(sprint.rule_set(1), lines_to_win=10, actions=MODERN_ACTIONS, kicks=SRS_PLUS)
    monkeypatch.setitem(sprint.rule_sets, 2, second)
    return run


def test_runs_of_two_versions_of_a_mode_are_each_played_by_their_own_rules(first_sprint):
    second_sprint = bots.play("sprint", SEED)
    assert (first_sprint["rules"], second_sprint["rules"]) == (1, 2)
    assert "flip" in {action for _, action in second_sprint["inputs"]}

    first, second = simulate(first_sprint), simulate(second_sprint)
    assert (first.end, first.lines // 10) == ("completed", 4)
    assert (second.end, second.lines // 10) == ("completed", 1)
    with pytest.raises(RunError, match='unknown action "flip"'):
        simulate(second_sprint | {"rules": 1})
    with pytest.raises(RunError, match="sprint has no rules version 3; it has 1, 2"):
        simulate(second_sprint | {"rules": 3})


def test_each_version_has_its_own_kicks(first_sprint):
    def cells_after_a_kick(rules):
        board = ((0, 0, 0, 0, 0, 1, 0, 0, 0, 0),) * 19
        game = Game("sprint", SEED, rules=rules, setup=Setup(board, (Piece("I"),)))
        game.press("cw")
        return {x for x, _ in game.piece.cells}, game.as_run()["rules"]

    assert (cells_after_a_kick(1), cells_after_a_kick(2)) == (({3}, 1), ({6}, 2))


@pytest.mark.parametrize("action", NEW_ACTIONS)
@pytest.mark.parametrize("mode", ["sprint", "marathon", "1024-endless"])
def test_a_classic_mode_refuses_the_modern_actions(mode, action):
    run = {"mode": mode, "rules": 1, "seed": SEED, "inputs": [[0, "quit"], [0, action]]}
    with pytest.raises(RunError, match=rf'inputs\[1\]: unknown action "{action}"'):
        simulate(run)
    with pytest.raises(RunError, match=f'unknown action "{action}"'):
        Game(mode, SEED).press(action)


def test_a_stored_log_with_another_modes_action_is_an_illegal_step():
    run = parse_run({"mode": "40-lines", "rules": 1, "seed": SEED, "inputs": [[0, "flip"]]})
    with pytest.raises(IllegalStep, match='no action "flip"'):
        replay(run._replace(mode="sprint"))


@pytest.mark.parametrize("lines", [20, 40, 100])
def test_the_bot_finishes_a_modern_race_at_its_number_of_lines(lines):
    result = simulate(bots.play(f"{lines}-lines", SEED))
    assert result.end == "completed"
    assert lines <= result.lines < lines + 4


def test_twenty_downs_on_one_stamp_are_an_instant_soft_drop_of_one_key():
    game = Game("40-lines", SEED)
    for action in ["down", *["auto_down"] * 19, "quit"]:
        assert game.piece.cells != game.ghost.cells or len(game.inputs) >= 19
        game.press(action)
    result = game.finish()
    assert (result.score, result.keys, result.pieces, result.time_ms) == (19, 1, 0, 0)
