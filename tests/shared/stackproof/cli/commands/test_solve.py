import json
import re

import pytest
from click.testing import CliRunner

from stackproof import simulate
from stackproof.catalog import MODES, stage_folder, stage_ids
from stackproof.cli.commands import solve
from stackproof.engine import describe_stage
from stackproof.engine.search import DEFAULT_LIMIT

PUZZLES = [mode for mode in MODES.values() if mode.is_puzzle]
HOPELESS = {
    "tetradrop": "name: Shut\nmap:\n.##\nD#G\n###",
    "1024-puzzle": "name: Shut\ngoal: clear\nqueue:\nO 2 4 8 16\nO 2 4 8 16\nboard:\n512"
    + " ." * 9,
}


def run(*arguments, stage=None):
    return CliRunner().invoke(solve.command, arguments, input=stage)


@pytest.mark.parametrize("mode", PUZZLES, ids=lambda mode: mode.id)
def test_stdout_is_a_run_that_completes_the_stage_at_par(mode):
    stage = stage_ids(mode.id)[0]
    outcome = run(mode.id.upper(), stage.upper())
    result = simulate(json.loads(outcome.stdout)).as_dict()
    par = describe_stage(mode.id, stage)["par"]
    assert (outcome.exit_code, result["end"], result[mode.ranked_by]) == (0, "completed", par)
    assert f"solved in {par} " in outcome.stderr


@pytest.mark.parametrize("mode", PUZZLES, ids=lambda mode: mode.id)
def test_a_stage_file_is_solved_like_a_built_in_stage(mode, tmp_path):
    stage = stage_ids(mode.id)[0]
    path = tmp_path / "mine.txt"
    text = (stage_folder(mode.id) / f"{stage}.txt").read_text()
    path.write_text(text, encoding="utf-16", newline="\r\n")
    outcome = run(mode.id, str(path))
    assert json.loads(outcome.stdout) == json.loads(run(mode.id, stage).stdout) | {"stage": "mine"}
    assert "Only runs of built-in stages" in outcome.stderr


def test_a_wrong_par_is_pointed_out():
    outcome = run("tetradrop", "-", stage="par: 3\nmap:\nD.G\n###")
    assert outcome.exit_code == 0
    assert "solved in 1 move," in outcome.stderr
    assert "gives par as 3; it should be 1" in outcome.stderr


@pytest.mark.parametrize("mode", HOPELESS)
def test_it_says_when_there_is_no_solution(mode):
    outcome = run(mode, "-", stage=HOPELESS[mode])
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert "Shut has no solution" in outcome.stderr


@pytest.mark.parametrize("mode", HOPELESS)
def test_it_says_when_it_reached_its_limit(mode):
    outcome = run(mode, "-", "--limit", "2", stage=HOPELESS[mode])
    assert (outcome.exit_code, outcome.stdout) == (3, "")
    assert "reached the limit of 2 states" in outcome.stderr


def test_the_stated_limit_is_the_solvers_own():
    assert re.search(rf"default:\s+{DEFAULT_LIMIT}\b", run("--help").stdout)


def test_a_long_search_shows_progress_and_a_short_one_does_not(monkeypatch):
    monkeypatch.setattr(solve, "SECONDS_BETWEEN_REPORTS", 3600)
    assert "trying" not in run("tetradrop", "08-step-stool").stderr
    monkeypatch.setattr(solve, "SECONDS_BETWEEN_REPORTS", 0)
    outcome = run("tetradrop", "08-step-stool")
    assert re.match(r"[\d,]+ of at most 1,000,000 states; trying \d+ moves?\n", outcome.stderr)
    assert json.loads(outcome.stdout)["stage"] == "08-step-stool"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("04-chimny", 'no such file, and unknown stage "04-chimny"; did you mean "04-chimney"?'),
        (".", ".: Is a directory"),
        ("-", 'line 2, column 2: unknown symbol "\\u001b"'),
    ],
)
def test_a_stage_that_cannot_be_read_gets_the_cause(source, cause):
    outcome = run("tetradrop", source, stage="map:\nD\x1bG\n###")
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert cause in outcome.stderr


def test_only_puzzle_modes_can_be_solved():
    outcome = run("sprint", "01-first-steps")
    assert outcome.exit_code == 2
    assert "tetradrop" in outcome.stderr
