import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from stackproof.cli.commands.verify import command
from stackproof.conformance import VECTORS_FILE, load_vectors
from tests.support.replay_files import as_bytes, jstris_file, packed, tetrio_file

VECTORS = load_vectors()
SPRINT = VECTORS[0]
WALK = {"mode": "tetradrop", "rules": 1, "stage": "01-first-steps", "inputs": [[0, "WALK r"]]}


def verify(*runs, options=("--json",)):
    text = "\n".join(run if isinstance(run, str) else json.dumps(run) for run in runs)
    return CliRunner().invoke(command, ["-", *options], input=text)


def answers(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def test_replays_of_other_games_are_checked_as_the_server_would(tmp_path):
    files = {
        "good.ttr": as_bytes(tetrio_file(7)),
        "packed.txt": packed(json.dumps(jstris_file("a"))).encode(),
        "early.json": as_bytes(jstris_file("a", gameStart=0)),
        "cut.ttr": as_bytes(tetrio_file(7))[:500],
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    outcome = CliRunner().invoke(command, [str(tmp_path / name) for name in files])
    assert outcome.exit_code == 1
    assert "good.ttr\nTETR.IO 40 LINES: completed" in outcome.stdout
    assert "packed.txt\nJstris 40L Sprint: completed" in outcome.stdout
    early, cut = outcome.stderr.splitlines()
    assert "early.json: the file states a time of" in early
    assert "cut.ttr: line 1" in cut


def test_the_published_vectors_give_a_result_a_line():
    outcome = CliRunner().invoke(command, [str(VECTORS_FILE), "--json"])
    assert outcome.exit_code == 0
    assert answers(outcome) == [{"result": vector.result} for vector in VECTORS]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_gives_the_same_result(tmp_path, encoding):
    path = tmp_path / "run.json"
    path.write_text(json.dumps(SPRINT.run, indent=4), encoding=encoding, newline="\r\n")
    assert answers(CliRunner().invoke(command, [str(path), "--json"])) == [
        {"result": SPRINT.result}
    ]


def test_each_fault_gets_its_own_line_and_the_exit_code_is_1():
    wrong_claim = SPRINT.run | {"claim": {"lines": 41}}
    outcome = verify("{oops", wrong_claim, WALK | {"inputs": [[0, "jump 3"]]}, SPRINT.run)
    codes = [answer.get("error", {}).get("code") for answer in answers(outcome)]
    assert codes == ["malformed", "claim_mismatch", "illegal_step", None]
    assert answers(outcome)[1]["result"] == SPRINT.result
    assert "run 2: claim.lines is 41, but the log gives 40" in outcome.stderr
    assert outcome.exit_code == 1


def test_a_trace_adds_the_locks():
    assert answers(verify(SPRINT.run, options=["--trace"]))[0]["locks"] == SPRINT.locks


def test_without_json_there_is_a_summary_and_the_final_board():
    setup = {"queue": [{"shape": "T"}]}
    run = SPRINT.run | {"setup": setup, "inputs": [[500, "hard"], [500, "quit"]]}
    outcome = verify(run, options=[])
    assert outcome.exit_code == 0
    assert outcome.stdout.startswith("Sprint: quit (only a completed run is ranked)\n")
    assert ["Time", "0:00.500"] in [line.split() for line in outcome.stdout.splitlines()]
    assert outcome.stdout.splitlines()[-3:] == [
        "| . . . .[] . . . . .|",
        "| . . .[][][] . . . .|",
        "+--------------------+",
    ]


def test_huge_tiles_keep_their_columns():
    board = [[2**20, 16384, 8192, -1, 0, 0, 0, 0, 0, 0]]
    run = SPRINT.run | {"mode": "1024-endless", "setup": {"board": board}, "inputs": [[0, "quit"]]}
    assert "|   1M  16k 8192 XXXX    .    .    .    .    .    .|" in verify(run, options=[]).stdout


def test_a_tetradrop_run_is_summarised_and_drawn():
    assert answers(verify(WALK)) == [{"result": {"end": "unfinished", "moves": 1, "steps": 1}}]
    assert "DD@@" in verify(WALK, options=[]).stdout


def test_verifying_loads_no_server_library():
    code = (
        "import sys; from stackproof_ops.main import main;"
        "main(['verify', '-'], standalone_mode=False);"
        "assert not {'flask', 'celery', 'sqlalchemy', 'requests'} & sys.modules.keys()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=json.dumps(SPRINT.run), capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Sprint: completed")
