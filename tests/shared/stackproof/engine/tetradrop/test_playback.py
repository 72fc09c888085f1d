import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof.engine.errors import IllegalStep
from stackproof.engine.tetradrop import load_stage, replay
from tests.support.tetradrop import actions, play, stage_of

STAGE = stage_of("... .#. @#G")
WIN = actions("jump 2, shift R, walk R, fall * 2")


def refusal(steps):
    with pytest.raises(IllegalStep) as refused:
        replay(STAGE, steps)
    return refused.value.detail


def test_a_win_counts_its_moves_and_its_steps():
    assert replay(STAGE, WIN).result.as_dict() == {"end": "completed", "moves": 2, "steps": 5}
    assert replay(STAGE, WIN).position["legal"] == []


@pytest.mark.parametrize(("steps", "moves"), [(0, 0), (4, 2)])
def test_a_log_that_stops_short_is_unfinished(steps, moves):
    result = replay(STAGE, WIN[:steps]).result
    assert result.as_dict() == {"end": "unfinished", "moves": moves, "steps": steps}


def test_an_illegal_step_is_named_with_its_number_and_its_rule():
    assert refusal(["jump 1", "fall", "jump 3"]) == (
        'step 3 (inputs[2], "jump 3"): a jump of 3 needs a run-up of 3 cells (rule T11)'
    )


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("walks R", 'there is no such step; did you mean "walk"?'),
        ("", "there is no such step; use walk, jump"),
        ("walk", 'this step is written like "walk R"'),
        ("walk up", 'written like "walk R"'),
        ("push R 1", 'written like "push R half"'),
        ("drop 1.25", 'written like "drop 7.5"'),
        ("jump ²", 'written like "jump 2"'),
        ("jump " + "9" * 5000, 'written like "jump 2"'),
        ("detonate now", 'written like "detonate"'),
    ],
    ids=lambda value: value[:12],
)
def test_a_misspelt_step_is_shown_how(action, reason):
    assert reason in refusal([action])


def test_letter_case_and_spacing_do_not_matter():
    assert replay(STAGE, [f" {step.upper().replace(' ', '  ')} " for step in WIN]) == replay(
        STAGE, WIN
    )


def test_a_trace_has_the_start_and_the_state_after_each_step():
    states = replay(STAGE, WIN, trace=True).position["states"]
    assert states == [replay(STAGE, WIN[:count]).position["state"] for count in range(6)]
    assert "states" not in replay(STAGE, WIN).position


def test_the_state_says_what_is_armed_pressed_and_off():
    legend = {"p": "pressure-button 1", "a": "barrier left on 1", "m": "unmagnetized sonic"}
    state = play("arm 0 R", "@.... *.amK #p###", **legend)["state"]
    assert state == {
        "character": {"x": 1, "y": 2, "standing": True, "running": None, "fallen": 0},
        "objects": [
            {"kind": "pressure_button", "x": 1, "y": 1, "fires": 1, "pressed": True},
            {"kind": "bomb", "x": 0, "y": 2, "armed": True},
            {"kind": "barrier", "x": 2, "y": 2, "arrow": "left", "circuit": 1, "off": True},
            {"kind": "sonic", "x": 3, "y": 2, "unmagnetized": True},
            {"kind": "key", "x": 4, "y": 2},
        ],
        "circuits": [1],
        "keys": 1,
        "won": False,
    }
    assert play("walk L * 3", "...@")["state"]["character"]["running"] == "left"


@pytest.mark.parametrize(
    ("steps", "picture", "action", "cost", "x", "y", "extra"),
    [
        ("", "@G", "walk R", 1, 1, 1, {"standing": True, "wins": True}),
        ("jump 1", "@.", "fall R", 0, 0.5, 1, {"standing": True}),
        ("", "@ B", "drop 0", 1, 0, 7, {"standing": False, "target": {"x": 0, "y": 1}}),
        ("", "B@.", "pull R half", 1, 1.5, 1, {"standing": True, "target": {"x": 0, "y": 1}}),
        ("arm 0 R", "@. *.", "detonate", 1, 1, 1, {"standing": True, "target": {"x": 0, "y": 1}}),
        ("", "@=-", "platform 1 1", 0, 0, 1, {"standing": True, "target": {"x": 2, "y": 1}}),
    ],
)
def test_a_legal_step_says_where_it_leads(steps, picture, action, cost, x, y, extra):
    expected = {"action": action, "cost": cost, "x": x, "y": y, "wins": False} | extra
    assert expected in play(steps, picture)["legal"]


def test_the_longest_log_replays():
    steps = ["walk L", "walk R"] * 2500
    assert replay(load_stage("01-first-steps"), steps).result.steps == 5000


WORDS = st.sampled_from(["walk", "jump", "fall", "drop", "platform", "L", "R", "half", "1", "0.5"])


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.lists(WORDS | st.text(), max_size=3).map(" ".join), max_size=4))
def test_any_log_is_played_or_refused_in_printable_words(steps):
    try:
        answer = json.dumps(replay(STAGE, steps).position)
    except IllegalStep as error:
        answer = error.detail
    assert answer.isascii()
    assert answer.isprintable()
