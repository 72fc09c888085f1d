"""The browser's DOM-free modules under Node, and its engine against the Python one."""

import json
import subprocess
from importlib.resources import files
from itertools import product
from pathlib import Path
from random import Random

import pytest

from stackproof import bots
from stackproof.catalog import MODES, FallingRules, stage_ids
from stackproof.engine import describe_stage, replay
from stackproof.imports import read_import
from stackproof.runs import parse_run
from tests.support.programs import need
from tests.support.replay_files import as_bytes, jstris_file, tetrio_file

JS = Path(__file__).parents[2] / "js"
REAL_TIME_MODES = [mode.id for mode in MODES.values() if mode.is_raced]
LOCK_FIELDS = ("t", "shape", "cells", "lines", "score")


def in_javascript(runs):
    """`{result, locks}` for each run."""
    staged = [
        run | {"meta": {"stage": describe_stage(run["mode"], run["stage"])}}
        if "stage" in run
        else run
        for run in runs
    ]
    node = subprocess.run(
        [need("node"), JS / "conform_engine.mjs"],
        input="\n".join(map(json.dumps, staged)),
        capture_output=True,
        text=True,
    )
    assert node.returncode == 0, node.stderr
    return [json.loads(line) for line in node.stdout.splitlines()]


def in_python(run):
    playback = replay(parse_run(run), trace=True)
    locks = [{field: lock[field] for field in LOCK_FIELDS} for lock in playback.locks]
    return json.loads(json.dumps({"result": playback.result.as_dict(), "locks": locks}))


def assert_engines_agree(runs):
    answers = in_javascript(runs)
    for run, answer in zip(runs, answers, strict=True):
        assert answer == in_python(run), json.dumps(run)
    return [answer["result"] for answer in answers]


def mashed_keys(random, mode, count, start=0):
    actions = MODES[mode].rule_set().actions
    weights = (4, 4, 3, 3, 4, 4, 2, 1, 2, 1, 0, 4, 4, 12)[: len(actions)]
    stamp, inputs = start, []
    for action in random.choices(actions, weights, k=count):
        stamp += random.choice((0, 0, 1, 17, 60, 250, 499, 500))
        inputs.append([stamp, action])
    return inputs


def rubble(random, mode):
    """A board with holes and overhangs, for kicks, spins and cascades."""
    blocks = (-1, 2, 4, 8, 16, 256, 512) if MODES[mode].family == "merge" else (1,)
    rows = [
        [random.choice(blocks) if random.random() < 0.8 else 0 for _ in range(10)]
        for _ in range(random.randrange(14))
    ]
    for row in rows:
        row[random.randrange(3, 7)] = 0
    return rows


def test_the_engine_passes_every_vector():
    lines = (files("stackproof") / "vectors.jsonl").read_text().splitlines()
    vectors = [json.loads(line) for line in lines]
    vectors = [vector for vector in vectors if vector["run"]["mode"] != "tetradrop"]
    assert len(vectors) > 100
    for vector, answer in zip(vectors, in_javascript([v["run"] for v in vectors]), strict=True):
        assert answer["result"] == vector["result"], vector["name"]
        # The longest games are published without their locks.
        locks = vector["locks"] if "locks" in vector else in_python(vector["run"])["locks"]
        assert answer["locks"] == locks, vector["name"]


@pytest.mark.parametrize("mode", REAL_TIME_MODES)
def test_the_engines_agree_on_random_games(mode):
    random = Random(mode)
    runs = [
        {
            "mode": mode,
            "rules": 1,
            "seed": random.randbytes(16).hex(),
            "setup": {"board": rubble(random, mode)},
            "inputs": mashed_keys(random, mode, 300),
        }
        for _ in range(40)
    ]
    played_well = bots.play(mode, random.randbytes(16).hex(), jitter=0.4, max_pieces=40)
    played_well["inputs"][-1:] = mashed_keys(random, mode, 200, start=played_well["inputs"][-1][0])
    played_well.pop("claim", None)
    results = assert_engines_agree([*runs, played_well])
    assert sum(result["lines"] for result in results) > 0


def test_the_moves_of_an_imported_game_play_to_the_same_locks_and_figures():
    random, runs = Random(40), []
    for document in (tetrio_file(7), jstris_file("a")):
        runs.append(finished := read_import(as_bytes(document)).as_dict())
        # These top out, so they reach each game's own rules for the top of the board.
        actions = MODES[finished["mode"]].rule_set().actions
        for _ in range(20):
            keys = enumerate(random.choices(actions, k=600))
            runs.append(finished | {"inputs": [[30 * index, key] for index, key in keys]})
    playbacks = [replay(parse_run(run), trace=True) for run in runs]
    for playback, answer in zip(
        playbacks, in_javascript([p.moves for p in playbacks]), strict=True
    ):
        assert answer["locks"] == playback.locks
        result = playback.result.as_dict()
        # A key that moved nothing is no move, and a lost game's moves may end in `quit`.
        assert answer["result"] | {name: result[name] for name in ("keys", "end")} == result


def test_the_engines_agree_on_random_tries_at_every_puzzle_stage():
    random = Random(1024)
    runs = [
        {
            "mode": "1024-puzzle",
            "rules": 1,
            "stage": stage,
            "inputs": mashed_keys(random, "1024-puzzle", 60),
        }
        for stage in stage_ids("1024-puzzle")
        for _ in range(10)
    ]
    assert "out_of_pieces" in {result["end"] for result in assert_engines_agree(runs)}


def test_the_engine_has_every_falling_rule_set_with_the_same_actions_and_kicks():
    engine = (files("stackproof_web") / "static/engine/index.js").as_uri()
    script = f'console.log(JSON.stringify((await import("{engine}")).RULE_SETS))'
    node = subprocess.run(
        [need("node"), "--input-type=module", "-e", script], capture_output=True, check=True
    )
    theirs = {(rules["mode"], rules["version"]): rules for rules in json.loads(node.stdout)}
    ours = {
        (mode.id, version): falling
        for mode in MODES.values()
        for version, rules in mode.rule_sets.items()
        if isinstance(falling := getattr(rules, "moves", rules), FallingRules)
    }
    assert theirs.keys() == ours.keys()
    for key, rules in ours.items():
        assert tuple(theirs[key]["actions"]) == rules.actions
        for (shape, table), before, after in product([("T", "jlstz"), ("I", "i")], *[range(4)] * 2):
            offsets = theirs[key]["kicks"][table].get("0R2L"[before] + "0R2L"[after], [])
            assert tuple(map(tuple, offsets)) == rules.kicks.offsets(shape, before, after), key


@pytest.mark.parametrize(
    "name", ["engine", "finesse", "handling", "lessons", "playhead", "preferences"]
)
def test_the_unit_tests_pass_under_node(name):
    node = subprocess.run([need("node"), JS / f"{name}.test.mjs"], capture_output=True, text=True)
    assert node.returncode == 0, node.stdout + node.stderr
