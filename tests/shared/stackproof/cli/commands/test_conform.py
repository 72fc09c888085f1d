import sys
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from stackproof.cli.commands.conform import command
from stackproof.conformance import load_vectors
from tests.support.programs import need

ROOT = Path(__file__).parents[5]

ENGINE = """
import json, sys
from stackproof.engine import replay
from stackproof.runs import parse_run
for line in sys.stdin:
    run = json.loads(line)
    {before}
    playback = replay(parse_run(run), trace=True)
    answer = dict(result=playback.result.as_dict(), locks=playback.locks)
    {after}
    print(json.dumps(answer), flush=True)
"""

FIRST_DIFFERENCE = """
  The first lock that differs is locks[0]:
    cells: expected (0,1) (1,1) (1,0) (2,0), got (2,1) (3,1) (3,0) (4,0)
  After the spawn at 0 ms came inputs[0:4]:
    164 left, 164 auto_left, 164 auto_left, 237 hard
  Expected (y 0-3)         Yours
  | . . . . . . . . . .|   | . . . . . . . . . .|
  | . . . . . . . . . .|   | . . . . . . . . . .|
  |@@@@ . . . . . . . .|   | . .@@@@ . . . . . .|
  | .@@@@ . . . . . . .|   | . . .@@@@ . . . . .|
  +--------------------+   +--------------------+
"""


def conform(*engine, options=("--mode", "1024-sprint")):
    return CliRunner().invoke(command, [*options, "--", *map(str, engine)], catch_exceptions=False)


def python_engine(before="", after=""):
    return sys.executable, "-c", ENGINE.format(before=before, after=after)


def test_the_browsers_engine_passes_every_vector_that_is_sent_by_default():
    outcome = conform(need("node"), ROOT / "tests/js/conform_engine.mjs", options=())
    count = sum("stage" not in vector.run for vector in load_vectors())
    assert (outcome.exit_code, outcome.stdout) == (0, f"{count} of {count} vectors passed.\n")


def test_a_puzzles_vectors_are_sent_when_it_is_named():
    engine = need("node"), ROOT / "tests/js/conform_engine.mjs"
    count = sum(vector.run["mode"] == "1024-puzzle" for vector in load_vectors())
    outcome = conform(*engine, options=("--mode", "1024-puzzle"))
    assert (outcome.exit_code, outcome.stdout) == (0, f"{count} of {count} vectors passed.\n")


def test_tetradrop_is_judged_on_its_result():
    miscounts = "del answer['locks']; answer['result']['moves'] += run['stage'] == '02-hang-on'"
    outcome = conform(*python_engine(after=miscounts), options=("--mode", "tetradrop"))
    assert outcome.stdout.count("FAIL") == 1
    assert "result.moves: expected" in outcome.stdout
    assert "locks" not in outcome.stdout


def test_an_engine_may_read_everything_before_it_answers():
    engine = "from stackproof_ops.main import main; main(['verify', '-', '--json'])"
    outcome = conform(sys.executable, "-c", engine)
    assert outcome.exit_code == 0
    assert "8 of 8 vectors passed (8 on the result alone" in outcome.stdout


def test_an_engine_without_auto_repeat_is_shown_both_placements_and_the_inputs():
    wrong_rule = "run['inputs'] = [i for i in run['inputs'] if i[1] != 'auto_left']"
    outcome = conform(*python_engine(before=wrong_rule), options=("--mode", "sprint"))
    assert outcome.exit_code == 1
    assert "FAIL line 1, sprint: a whole game" in outcome.stdout
    assert FIRST_DIFFERENCE in outcome.stdout


def test_an_engine_whose_move_limit_is_one_out_is_caught_by_the_vector_for_it():
    wrong_rule = (
        "from stackproof.catalog.modes import MODES, MergeRules;"
        "MODES['1024-sprint'].rule_sets[1] = MergeRules(tile_to_win=1024, move_limit=16)"
    )
    outcome = conform(*python_engine(before=wrong_rule))
    assert "FAIL line 40, 1024-sprint: the move limit" in outcome.stdout
    assert "locks[0]:\n    t: expected 1420, got 1440" in outcome.stdout


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("answer['locks'][-1]['score'] += 1", "  score: expected "),
        ("answer['locks'].pop()", "it is missing; expected one at"),
        ("answer['locks'].append({})", "the game ends after 97 locks"),
        ("answer['locks'][0]['cells'] = [[-5, 99], 'x']", "got a list of 2"),
        ("answer['locks'][0]['cells'].reverse()", "the same cells in another order"),
        ("answer['locks'] = 7", '"locks" must be a list of objects'),
        ("del answer['result']['keys']", "result.keys: expected 291, got nothing"),
        ("answer = {'error': chr(27) + '[2Jno'}", "answered with an error: \\x1b[2Jno"),
    ],
)
def test_a_wrong_answer_is_explained(fault, report):
    outcome = conform(*python_engine(after=fault))
    assert outcome.exit_code == 1
    assert report in outcome.stdout
    assert outcome.stdout.endswith("0 of 8 vectors passed.\n")


def test_an_engine_that_crashes_on_one_vector_is_restarted_for_the_rest():
    outcome = conform(*python_engine(before="run['inputs'] or sys.exit(7)"))
    assert "1024-sprint: no inputs\n  The engine exited with code 7" in outcome.stdout
    assert outcome.stdout.endswith("7 of 8 vectors passed.\n")


@pytest.mark.parametrize(
    ("script", "report"),
    [
        ("yes Loading", 'printed "Loading" (not JSON)'),
        ("echo []", 'which has no "result"'),
        ("kill -9 $$", "was killed by signal 9"),
        ("yes | tr -d '\\n'", 'printed "yyy'),
    ],
)
def test_an_engine_that_keeps_breaking_down_is_given_up_on(script, report):
    outcome = conform("sh", "-c", script)
    assert outcome.stdout.count(report) == 3
    assert "Gave up after 3 missed answers in a row; 5 not tried." in outcome.stdout
    assert outcome.exit_code == 1


def test_an_engine_that_hangs_is_stopped():
    before = set(psutil.Process().children())
    outcome = conform("sleep", "600", options=("--timeout", "0.05"))
    assert "gave no answer within 0.05 s" in outcome.stdout
    assert set(psutil.Process().children()) <= before


def test_a_command_that_does_not_exist_is_named():
    outcome = conform("./no-such-engine")
    assert outcome.exit_code == 1
    assert "cannot start ./no-such-engine: No such file" in outcome.stderr
