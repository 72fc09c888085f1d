import json
import shlex
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from stackproof import simulate
from stackproof.bots.tbp import EngineBot, EngineProcess
from stackproof.bots.tbp.messages import Move, start_fields
from stackproof.engine import Game
from stackproof_ops.main import main
from tests.support import tbp_engine

SEED = "5eed00c0ffee00000123456789abcdef"


def engine(*fault):
    return shlex.join([sys.executable, "-S", tbp_engine.__file__, *fault])


def bot(mode, command, *options, exit_code=0):
    line = ["bot", mode, "--engine", command, "--seed", SEED, "--think", "0", *options]
    before = set(psutil.Process().children())
    result = CliRunner().invoke(main, line, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    assert set(psutil.Process().children()) <= before
    return result


@pytest.mark.parametrize("mode", ["sprint", "20-lines"])
def test_an_engine_completes_a_race(mode):
    run = json.loads(bot(mode, engine(), "--pace", "200").stdout)
    result = simulate(run)
    assert (result.end, result.time_ms) == ("completed", 200 * result.pieces)
    assert run["client"] == "stackproof bot: Greedy 1"
    assert "hold" in {action for _, action in run["inputs"]}


@pytest.mark.parametrize(("mode", "fault"), [("master", ""), ("sprint", "second-best")])
def test_the_best_move_that_can_be_reached_is_played(mode, fault):
    result = simulate(json.loads(bot(mode, engine(fault), "--pieces", "30").stdout))
    assert (result.end, result.pieces) == ("quit", 30)
    assert result.lines > 5


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (engine("exit"), 'exited with code 1 before it sent "suggestion"; its stderr ends: out of'),
        (engine("unreachable"), "y=15, is unreachable (it rests on nothing)"),
        (engine("nothing"), "suggests no move for piece 3"),
        (engine("nonsense"), 'a move whose location is type "Q", orientation null'),
        (engine("chatter"), 'sent "thinking...", which is not a JSON object'),
        (engine("refuse"), 'reported the error "unsupported_rules"'),
        ("/no/such/engine", "/no/such/engine cannot be started: no such file"),
        ("'unclosed", "command cannot be read"),
        ("", "command is empty"),
    ],
    ids=lambda text: text[-20:],
)
def test_an_engine_that_fails_gets_one_clear_line(command, cause):
    (line,) = bot("sprint", command, exit_code=1).stderr.splitlines()
    assert cause in line


def test_an_engine_that_hangs_is_ended():
    stderr = bot("sprint", engine("hang"), "--engine-timeout", "1", exit_code=1).stderr
    assert "within 1 s (it hangs" in stderr


def test_an_engine_cannot_play_with_tiles():
    assert "has no tiles" in bot("1024-sprint", engine(), exit_code=2).stderr


def test_an_engine_is_told_the_position_again_after_a_piece_locked_while_it_thought():
    class RealTimeGame(Game):
        started = time.monotonic()

        def catch_up(self):
            self.advance(max(self.clock, int((time.monotonic() - self.started) * 1000)))

    with EngineProcess(engine("slow")) as process:
        game = RealTimeGame("master", SEED)
        player = EngineBot(game, process, ms_per_piece=0, think_ms=0)
        while not player.is_done(12):
            player.play_piece()
    assert game.end is None
    assert sum(action == "hard" for _, action in game.inputs) < game.pieces


@pytest.mark.parametrize("shape", tbp_engine.SHAPES)
def test_a_location_covers_the_cells_that_the_protocol_says(shape):
    for facing in tbp_engine.FACINGS:
        location = {"type": shape, "orientation": facing, "x": 4, "y": 9}
        assert Move.read({"location": location}).cells == set(tbp_engine.cells_of(location))


def test_an_engine_sees_five_previews_and_what_is_left_of_their_bag():
    game = Game("sprint", SEED)
    fields = start_fields(game)
    assert sorted(fields["queue"] + fields["randomizer"]["bag_state"]) == list("IJLOSTZ")
    game.press("hold")
    assert start_fields(game)["randomizer"]["bag_state"] == list("IJLOSTZ")
    assert start_fields(game)["hold"] == fields["queue"][0]
