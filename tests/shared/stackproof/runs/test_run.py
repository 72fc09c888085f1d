import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof.runs import MAX_INPUTS, RunError, claim_mismatch, parse_run
from stackproof.runs.run import FIELDS

SEED = "5eed00c0ffee00000123456789abcdef"
RUN = {"mode": "sprint", "rules": 1, "seed": SEED, "inputs": [[310, "left"], [515, "hard"]]}
ROW = [0] * 10


def refusal(**changes):
    with pytest.raises(RunError) as caught:
        parse_run(RUN | changes)
    return caught.value


def test_a_run_with_every_field_comes_back_as_it_went_in():
    run = RUN | {
        "mode": "1024-endless",
        "setup": {"board": [[2, -1, *ROW[2:]]], "queue": [{"shape": "T", "values": [2, 4, 8, 2]}]},
        "ticket": "a.b",
        "receipts": ["c.d"],
        "claim": {"end": "quit", "max_tile": 8},
        "client": "mine\u00a01.2 \U0001f468\u200d\U0001f527",
        "meta": {"das": 120},
    }
    assert parse_run(run).as_dict() == run


def test_letter_case_whole_floats_and_nulls_change_nothing():
    untidy = {
        "mode": "Sprint ",
        "rules": 1.0,
        "seed": SEED.upper(),
        "inputs": [[310.0, "LEFT"], (515, "Hard")],
        "ticket": None,
    }
    assert parse_run(untidy) == parse_run(RUN)
    assert parse_run(untidy).as_dict() == RUN


@pytest.mark.parametrize(
    ("changes", "detail"),
    [
        ({"imputs": []}, 'unknown field "imputs"; did you mean "inputs"?'),
        ({"mode": "sprnt"}, 'mode: unknown mode "sprnt"; did you mean "sprint"?'),
        ({"mode": 7}, "mode: unknown mode 7; expected one of sprint, challenge"),
        ({"rules": 2}, "rules: sprint has no rules version 2"),
        ({"rules": True}, "rules: expected a whole number, got true"),
        ({"seed": None}, 'missing field "seed"'),
        ({"seed": "abc"}, 'seed: expected a string of 32 hex digits, got "abc" (3 characters)'),
        ({"seed": "0" * 32}, "seed: must not be all zeros"),
        ({"stage": "01"}, "stage: sprint has no stages"),
        ({"inputs": {}}, "inputs: expected a list"),
        ({"inputs": [[1, "cw"], [2]]}, "inputs[1]: expected a pair"),
        (
            {"inputs": [[1, "harddrop"]]},
            'inputs[0]: unknown action "harddrop"; did you mean "hard"',
        ),
        ({"inputs": [[1.5, "cw"]]}, "inputs[0]: stamp: expected a whole number, got 1.5"),
        ({"inputs": [[True, "cw"]]}, "inputs[0]: stamp: expected a whole number, got true"),
        ({"inputs": [[-1, "cw"]]}, "inputs[0]: stamp -1 is outside 0 to 7,200,000"),
        ({"inputs": [[7_200_001, "cw"]]}, "inputs[0]: stamp 7200001 is outside"),
        ({"inputs": [[2**70, "cw"]]}, "inputs[0]: stamp a huge number is outside"),
        ({"inputs": [[9, "cw"], [8, "cw"]]}, "inputs[1]: stamp 8 comes after stamp 9"),
        ({"claim": {"time": 1}}, 'claim: unknown field "time"; did you mean "time_ms"?'),
        ({"claim": {"max_tile": 1}}, 'claim: unknown field "max_tile"'),
        ({"claim": {"lines": "40"}}, "claim.lines: expected a whole number"),
        ({"client": "a\x1b[2J"}, 'client: holds the unprintable character "\\u001b"'),
        ({"meta": "x" * 2047}, "meta: is 2,049 bytes"),
        ({"receipts": ["r"] * 721}, "receipts: has 721 items"),
        ({"setup": {"board": [[1] * 10]}}, "setup.board[0]: the row is full"),
        ({"setup": {"board": [ROW] * 41}}, "setup.board: has 41 items"),
        ({"setup": {"board": [[0] * 9]}}, "setup.board[0]: expected a row of 10"),
        ({"setup": {"queue": [{"shape": "X"}]}}, 'setup.queue[0].shape: unknown shape "X"'),
        ({"mode": "1024-sprint", "setup": {"queue": [{"shape": "T"}]}}, 'missing field "values"'),
        ({"mode": "1024-sprint", "setup": {"board": [[3, *ROW[1:]]]}}, "setup.board[0][0]: 3 is"),
        ({"mode": "1024-sprint", "setup": {"board": [[2**21, *ROW[1:]]]}}, "power of two"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(changes, detail):
    error = refusal(**changes)
    assert error.code == "invalid"
    assert detail in error.detail


def test_one_input_past_the_limit_is_too_large():
    assert len(parse_run(RUN | {"inputs": [[0, "cw"]] * MAX_INPUTS}).inputs) == MAX_INPUTS
    assert refusal(inputs=[[0, "cw"]] * (MAX_INPUTS + 1)).code == "too_large"


def test_a_mismatch_lists_each_claim_that_is_wrong():
    result = {"end": "quit", "lines": 39, "score": 5}
    assert claim_mismatch(None, result) is None
    assert claim_mismatch({"score": 5}, result) is None
    assert claim_mismatch({"end": "completed", "lines": 40, "score": 5}, result) == (
        'claim.end is "completed", but the log gives "quit"; '
        "claim.lines is 40, but the log gives 39"
    )


NAMES = st.sampled_from(["board", "queue", "shape", "values", "end", "lines", "T", "cw", "sprint"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | NAMES,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.sampled_from(["sprint", "1024-sprint"]), st.sampled_from(list(FIELDS)), ANY_JSON)
def test_any_value_in_any_field_gives_a_run_or_a_printable_refusal(mode, field, value):
    try:
        outcome = parse_run(RUN | {"mode": mode, field: value})
    except RunError as error:
        outcome = error.detail
    if isinstance(outcome, str):
        assert outcome.isascii()
        assert outcome.isprintable()
    else:
        assert parse_run(outcome.as_dict()) == outcome
