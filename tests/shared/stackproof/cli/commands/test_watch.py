import json

import pytest
from click import unstyle
from click.testing import CliRunner

from stackproof.catalog import MODES
from stackproof.cli.commands.watch import command
from stackproof.conformance import VECTORS_FILE, load_vectors
from stackproof.engine import replay, tetradrop
from stackproof.engine.tetradrop.things import Kind
from stackproof.pictures.drawing import animate
from stackproof.pictures.tetradrop import SYMBOLS
from stackproof.runs import parse_run
from tests.support.scripted_server import ScriptedServer, problem

UNTIDY = [vector for vector in load_vectors() if vector.name.endswith("untidy play")]
PUZZLE = {
    "mode": "1024-puzzle",
    "rules": 1,
    "stage": "01-first-pair",
    "inputs": [[100, "cw"], *[[200, "right"]] * 3, [300, "hard"]],
}
TERMINAL = {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm", "LINES": "30"}


def watch(run, *options, env=None):
    return CliRunner().invoke(command, ["-", *options], input=json.dumps(run), env=env)


@pytest.mark.parametrize("vector", UNTIDY, ids=lambda vector: vector.name)
def test_off_a_terminal_the_last_frame_and_the_result_are_printed(vector):
    outcome = CliRunner().invoke(command, [str(VECTORS_FILE), "--run", str(vector.line)])
    frame, summary = outcome.stdout.split("\n\n")
    assert f" {vector.result['score']:,}\n" in frame
    assert summary.startswith(MODES[vector.run["mode"]].name)


def test_on_a_terminal_the_run_is_animated():
    outcome = watch(PUZZLE, env=TERMINAL)
    assert outcome.exit_code == 0
    assert "\x1b[?25l" in outcome.stdout
    assert "1024 Puzzle 01-first-pair: completed" in outcome.stdout


def test_a_frame_shows_the_piece_and_its_ghost_at_that_moment():
    run = parse_run(PUZZLE)
    length_ms, frame_at = animate(run, replay(run, trace=True))
    assert "|    .    .    .    2    4    8   32    .    .    .|" in unstyle(frame_at(0)[1])
    assert unstyle(frame_at(250)[19]).startswith("|" + "    ." * 7 + " XXXX   :: XXXX|")
    assert unstyle(frame_at(length_ms)[20]).startswith("|" + "    ." * 6 + " XXXX XXXX   64 XXXX|")


def test_tetradrop_steps_are_spread_out_even_when_their_stamps_are_not():
    steps = [
        [0, step] for _, step in tetradrop.solve(tetradrop.load_stage("01-first-steps")).inputs
    ]
    run = parse_run({"mode": "tetradrop", "rules": 1, "stage": "01-first-steps", "inputs": steps})
    length_ms, frame_at = animate(run, replay(run, trace=True))
    assert length_ms == 300 * len(steps)
    assert len({tuple(frame_at(ms)[1:]) for ms in range(0, length_ms + 1, 300)}) > len(steps) // 2
    assert f"step {len(steps)} of {len(steps)}" in watch(run.as_dict()).stdout


def test_every_kind_of_tetradrop_object_has_a_symbol():
    assert set(SYMBOLS) == set(Kind)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.json"], "missing.json: no such file"),
        (
            [str(VECTORS_FILE), "--run", "500"],
            f"there is no run 500; the file holds {len(load_vectors())}",
        ),
        ([__file__], "not JSON"),
    ],
)
def test_what_cannot_be_watched_is_named(arguments, message):
    outcome = CliRunner().invoke(command, arguments)
    assert outcome.exit_code == 1
    assert message in outcome.stderr


def test_an_id_is_fetched_from_the_server(tmp_path):
    env = {"STACKPROOF_CONFIG": str(tmp_path)}
    with ScriptedServer(PUZZLE, problem(404, "not_found")) as server:
        found = CliRunner().invoke(command, ["r_42", "--url", server.url], env=env)
        missing = CliRunner().invoke(command, ["r_43", "--url", server.url], env=env)
    assert server.heard[0].path == "/api/v1/runs/r_42/replay"
    assert "01-first-pair: completed" in found.stdout
    assert (missing.exit_code, "not_found" in missing.stderr) == (1, True)


def test_a_link_is_fetched_from_its_own_server_without_the_token_of_another(tmp_path):
    env = {"STACKPROOF_CONFIG": str(tmp_path), "STACKPROOF_TOKEN": "for-another-server"}
    with ScriptedServer(PUZZLE) as server:
        outcome = CliRunner().invoke(command, [f"{server.url}/watch/r_42?t=250"], env=env)
    assert "01-first-pair: completed" in outcome.stdout
    assert server.heard[0].path == "/api/v1/runs/r_42/replay"
    assert "Authorization" not in server.heard[0].headers
