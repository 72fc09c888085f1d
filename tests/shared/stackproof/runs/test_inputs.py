from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stackproof.catalog import MODES
from stackproof.catalog.actions import MODERN_ACTIONS
from stackproof.runs import MAX_STAMP, Inputs, RunError

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


MAX_STEPS = 5_000


def of_keys(log):
    return Inputs.read(log, MODES["40-lines"].rule_set())


def of_steps(log):
    return Inputs.read(log, MODES["tetradrop"].rule_set())


def logs(actions):
    return st.lists(st.tuples(st.integers(0, MAX_STAMP), st.sampled_from(actions))).map(sorted)


@seeded
@given(logs(MODERN_ACTIONS), logs(["walk R", "jump 2", "drop 7.5"]))
def test_a_stored_log_comes_back_unchanged(keys, steps):
    for log, inputs in ((keys, of_keys(keys)), (steps, of_steps(steps))):
        restored = Inputs.unpack(inputs.pack())
        assert (list(restored), len(restored), restored) == (log, len(log), inputs)


def test_the_stored_forms_are_permanent():
    keys = of_keys([[3, "right"], [310, "hard"], [MAX_STAMP, "quit"]])
    assert keys.pack().hex() == "0131b826aaf9f636"
    assert of_keys([[0, "flip"], [0, "down"], [1, "auto_down"]]).pack().hex() == "010b0c1d"
    steps = of_steps([[0, "walk R"], [0, "fall"], [1, "walk R"]])
    assert steps.pack() == b'\x02["walk R", "fall"]\n\x00\x01\x80\x40'


@pytest.mark.parametrize(
    "damaged",
    [b"", b"\x09", b"\x01\x80", b"\x01\x0f", b"\x01" + b"\xff" * 20, b"\x02[1]\n", b"\x02[]\n\x00"],
)
def test_damaged_bytes_are_refused(damaged):
    with pytest.raises(RunError, match="the stored log is damaged"):
        Inputs.unpack(damaged)


def test_steps_are_normalised_in_case_and_spacing():
    steps = of_steps([[0, " WALK  r "], [5, "Push l Half"]])
    assert list(steps) == [(0, "walk R"), (5, "push L half")]


@pytest.mark.parametrize("step", ["", 3, "a\x1b", "x" * 65])
def test_a_step_is_short_printable_text(step):
    with pytest.raises(RunError, match=r"inputs\[0\]: expected a step"):
        of_steps([[0, step]])


def test_the_longest_log_of_steps_fits_and_one_more_does_not():
    log = [(i, f"drop {i}") for i in range(MAX_STEPS)]
    assert list(Inputs.unpack(of_steps(log).pack())) == log
    with pytest.raises(RunError) as caught:
        of_steps([*log, (MAX_STEPS, "fall")])
    assert caught.value.code == "too_large"


def test_a_pace_hash_covers_the_inputs_strictly_before_its_time():
    inputs = of_keys([[9_999, "cw"], [10_000, "hard"], [45_000, "left"]])
    assert inputs.pace_hashes(30_000) == {
        10_000: sha256(b"9999 cw\n").hexdigest(),
        20_000: sha256(b"9999 cw\n10000 hard\n").hexdigest(),
        30_000: sha256(b"9999 cw\n10000 hard\n").hexdigest(),
    }
    assert inputs.pace_hashes(9_999) == {}


@pytest.mark.parametrize("action", ["", "lef", "^left", "aleft", "lee\x94", "a" * 13 + "left"])
def test_a_word_close_to_an_action_is_never_taken_for_it(action):
    with pytest.raises(RunError, match=r"inputs\[0\]: unknown action"):
        of_keys([[0, action]])
