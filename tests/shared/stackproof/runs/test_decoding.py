"""The compiled readers against the Python one. CI runs this folder on the compiled wheel too."""

import json
from random import Random

import pytest

from stackproof import simulate
from stackproof.catalog.actions import MODERN_ACTIONS
from stackproof.engine import is_compiled, replay
from stackproof.runs import MAX_INPUTS, MAX_STAMP, Inputs, RunError, decode_json, decode_run
from stackproof.runs.log_readers import read_json_log
from stackproof.runs.run import parse_run

HEAD = {"mode": "40-lines", "rules": 1, "seed": "5eed" * 8}
LOG = [[97 * i, action] for i, action in enumerate(sorted(MODERN_ACTIONS, key="quit".__eq__))]
RUN = HEAD | {"inputs": LOG, "client": "test", "meta": {"das": [1]}}


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except RunError as error:
        return error.code, error.detail


def in_python(data):
    return parse_run(decode_json(data), Inputs.read)


@pytest.mark.parametrize("layout", [{}, {"indent": "\t"}, {"separators": (",", ":")}])
def test_a_compiled_install_reads_every_action_straight_from_json(layout):
    data = json.dumps(RUN, **layout).encode()
    assert decode_run(data) == in_python(data)
    assert (read_json_log(data, data.index(b"[")) is not None) == is_compiled()


def test_damaged_json_gives_the_same_run_or_error_by_either_reader():
    random, whole = Random(1), json.dumps(RUN).encode()
    accepted = 0
    for _ in range(3000):
        at = random.randrange(len(whole))
        patch = bytes(random.choices(b'[]{},:" \n\\0019-.e_dlQ\0\xc3', k=random.randrange(3)))
        data = whole[:at] + patch + whole[at + random.choice((0, 1, 1, 2, 999)) :]
        expected = outcome(in_python, data)
        assert outcome(decode_run, data) == expected, data
        accepted += not isinstance(expected[1], str)
    assert accepted > 200


@pytest.mark.parametrize(
    "fields",
    [
        '"meta": {"inputs": [[1, "hard"]]}, "inputs": []',
        '"meta": {"inputs": [[1, "hard"]]}, "\\u0069nputs": []',
        '"meta": {"inputs": [[1, "hard"]]}',
        '"inputs": [[1, "hard"]], "inputs": [[1, "hard"]]',
        '"client": "inputs", "inputs": [[1, "hard"]]',
        '"inputs": [[1, "hard"],]',
        '"inputs": [[01, "hard"]]',
        '"inputs": [[1.0, "HARD"]]',
        '"inputs": [[2, "cw"], [1, "cw"]]',
        f'"inputs": [[{MAX_STAMP}, "cw"]]',
        f'"inputs": [[{MAX_STAMP + 1}, "cw"]]',
        f'"inputs": [[{2**64 + 1}, "cw"]]',
        '"inputs": [[1, "hard"]], "claim": oops',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_the_runs_own_tidy_log_takes_the_shortcut(fields, encoding):
    data = f"{json.dumps(HEAD)[:-1]}, {fields}}}".encode(encoding)
    assert outcome(decode_run, data) == outcome(in_python, data)


@pytest.mark.parametrize("mode", ["sprint", "tetradrop"])
def test_the_shortcut_accepts_only_the_modes_own_actions(mode):
    stage = {"stage": "01-first-steps"} if mode == "tetradrop" else {}
    data = json.dumps(HEAD | stage | {"mode": mode, "inputs": [[0, "flip"]]}).encode()
    assert outcome(decode_run, data) == outcome(in_python, data)


def test_the_longest_log_is_read_and_one_more_input_is_too_large():
    log = [[i // 50, ("left", "cw", "right")[i % 3]] for i in range(MAX_INPUTS)]
    assert simulate(HEAD | {"inputs": log}).keys == MAX_INPUTS
    assert len(decode_run(json.dumps(HEAD | {"inputs": log}).encode()).inputs) == MAX_INPUTS
    too_long = HEAD | {"inputs": [*log, log[-1]]}
    assert outcome(decode_run, json.dumps(too_long).encode())[0] == "too_large"
    assert outcome(simulate, too_long)[0] == "too_large"


@pytest.mark.parametrize("place", [0, 31, 32, 33, 70])
@pytest.mark.parametrize(
    "entry",
    [
        *([50, name] for name in ("HARD", "hardd", "xuto_right", "aXto_right", "", "c", "é", 5)),
        *([stamp, "hard"] for stamp in (50.0, 50.5, True, -1, 2**70, "50", MAX_STAMP + 1)),
        *((50, "hard"), [50], [50, "hard", 1], None),
    ],
    ids=repr,
)
def test_an_unusual_entry_is_tidied_or_refused_even_after_the_game_has_ended(entry, place):
    log = [[50, "cw"]] * 60 + [[50, "quit"]] * 11
    run = HEAD | {"inputs": [*log[:place], entry, *log[place + 1 :]]}
    assert outcome(parse_run, run) == outcome(parse_run, run, Inputs.read)
    assert outcome(simulate, run) == outcome(lambda: replay(parse_run(run, Inputs.read)).result)
