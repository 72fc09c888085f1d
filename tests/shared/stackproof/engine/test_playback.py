import json
import subprocess
import sys

import pytest

import stackproof
from stackproof.catalog import MODES
from stackproof.conformance import load_vectors
from stackproof.engine import replay
from stackproof.runs import RunError, parse_run
from tests.support.other_peoples import other_peoples

VECTORS = load_vectors()
SPRINT = VECTORS[0].run


def short_run(*inputs, shape="I"):
    return parse_run(SPRINT | {"inputs": inputs, "setup": {"queue": [{"shape": shape}]}})


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: f"{vector.line} {vector.name}")
def test_every_published_vector_gives_its_result_and_its_locks(vector):
    playback = replay(parse_run(vector.run), trace=True)
    if vector.locks is not None:
        assert playback.locks == vector.locks
    assert playback.result.as_dict() == vector.result
    assert list(playback.lock_times) == [lock["t"] for lock in playback.locks]


def test_pieces_kick_where_an_independent_solver_says_they_do():
    cases = [json.loads(line) for line in other_peoples("kicks.jsonl").read_text().splitlines()]
    locked = [replay(parse_run(case["run"]), trace=True).locks[0]["cells"] for case in cases]
    assert cases
    assert list(map(sorted, locked)) == [sorted(case["cells"]) for case in cases]


def test_a_persons_sprint_completes_as_it_did_for_them():
    result = stackproof.simulate(json.loads(other_peoples("human_sprint.json").read_text()))
    assert (result.end, result.time_ms) == ("completed", 51_337)
    assert (result.lines, result.pieces, result.tetrises) == (40, 102, 9)


def test_simulate_checks_its_run():
    assert stackproof.simulate(SPRINT).as_dict() == VECTORS[0].result
    with pytest.raises(RunError, match='unknown field "imputs"'):
        stackproof.simulate(SPRINT | {"imputs": []})


@pytest.mark.parametrize("mode", ["sprint", "40-lines", "1024-sprint"])
def test_a_claim_may_name_exactly_the_fields_of_a_result(mode):
    assert (
        tuple(stackproof.simulate(SPRINT | {"mode": mode}).as_dict())
        == MODES[mode].rule_set().result_fields
    )


def test_a_sprint_is_stored_in_under_a_fifth_of_its_json():
    compact = json.dumps(SPRINT["inputs"], separators=(",", ":"))
    assert len(parse_run(SPRINT).inputs.pack()) * 5 < len(compact)


def test_a_fingerprint_depends_on_the_locked_cells_alone():
    plain = replay(short_run([1, "hard"], [2, "quit"])).fingerprint
    upside_down = short_run([5, "cw"], [6, "cw"], [70, "hard"], [99, "quit"])
    assert replay(upside_down).fingerprint == plain
    assert replay(short_run([1, "left"], [1, "hard"], [2, "quit"])).fingerprint != plain
    assert replay(short_run([1, "hard"], [2, "quit"], shape="T")).fingerprint != plain


def test_fingerprints_are_permanent_because_they_are_stored():
    assert replay(parse_run(SPRINT)).fingerprint.startswith("3485efaf7e011f332fd1d198")


def test_a_playback_tells_hard_drops_from_locks_by_time():
    playback = replay(short_run([10, "hard"], [10, "soft_on"], [1500, "quit"], shape="O"))
    assert list(playback.dropped) == [True, False]
    assert playback.locks == []


def test_reading_runs_does_not_load_the_engine():
    code = "import sys, stackproof.runs; sys.exit('stackproof.engine' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
