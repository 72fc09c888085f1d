"""The vectors for rules that ordinary games do not reach must catch an engine that breaks them.

These change the engine's constants, so they need it uncompiled, as an editable install is.
"""

import pytest

from stackproof.catalog import MODES, stage_ids
from stackproof.conformance import load_vectors
from stackproof.engine import Game, describe_stage, replay
from stackproof.engine.falling import merge, well, zone
from stackproof.runs import parse_run

VECTORS = load_vectors()


def named(part):
    vectors = [vector for vector in VECTORS if part in vector.name]
    assert vectors
    return vectors


def any_fails(vectors):
    return any(replay(parse_run(it.run), trace=True).locks != it.locks for it in vectors)


@pytest.mark.parametrize("error", [-1, 1])
def test_any_wrong_entry_of_the_combo_table_fails_a_vector(monkeypatch, error):
    vectors, right = named("combo table"), zone.COMBO_LINES
    for combo in range(1, len(right)):
        wrong = [lines + error * (at == combo) for at, lines in enumerate(right)]
        monkeypatch.setattr(zone, "COMBO_LINES", wrong)
        assert any_fails(vectors), combo


@pytest.mark.parametrize("cap", [19, 21])
def test_a_wrong_cap_on_a_cascade_fails_a_vector(monkeypatch, cap):
    monkeypatch.setattr(merge, "LAST_DOUBLING", cap)
    assert any_fails(named("the cap on its multiplier"))


@pytest.mark.parametrize("height", [39, 41])
def test_a_ceiling_one_row_out_fails_each_vector_for_it(monkeypatch, height):
    games = [(Game.before(parse_run(it.run), trace=True), it) for it in named("the ceiling")]
    monkeypatch.setattr(well, "HEIGHT", height)
    for game, vector in games:
        for stamp, action in vector.run["inputs"]:
            game.press(action, at=stamp)
        assert game.locks != vector.locks


@pytest.mark.parametrize("mode", [mode for mode in MODES.values() if mode.is_puzzle])
def test_every_stage_has_a_vector_that_wins_it_at_par(mode):
    won = {
        vector.run["stage"]: vector.result[mode.ranked_by]
        for vector in VECTORS
        if vector.run["mode"] == mode.id and vector.name.endswith("at par")
    }
    assert won == {stage: describe_stage(mode.id, stage)["par"] for stage in stage_ids(mode.id)}


def test_a_1024_puzzle_vector_carries_its_stage():
    for vector in named("1024-puzzle"):
        stage = describe_stage("1024-puzzle", vector.run["stage"])
        assert vector.run["meta"]["stage"] == {"goal": stage["goal"], "layout": stage["layout"]}
