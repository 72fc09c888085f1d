from itertools import pairwise

import pytest

from stackproof import Game, bots, simulate
from stackproof.engine import replay
from stackproof.runs import parse_run

SEED = "5eed00c0ffee00000123456789abcdef"


def gaps_between_locks(run):
    return [after - before for before, after in pairwise(replay(parse_run(run)).lock_times)]


@pytest.mark.parametrize(
    ("mode", "ms_per_piece"),
    [("sprint", 400), ("1024-sprint", 400), ("master", 300), ("challenge", 3000)],
)
def test_the_bot_completes_the_mode(mode, ms_per_piece):
    assert simulate(bots.play(mode, SEED, ms_per_piece=ms_per_piece)).end == "completed"


@pytest.mark.parametrize("mode", ["marathon", "1024-endless"])
def test_the_bot_quits_at_its_cap_on_pieces(mode):
    result = simulate(bots.play(mode, SEED, max_pieces=40))
    assert (result.end, result.pieces) == ("quit", 40)


@pytest.mark.parametrize("ms_per_piece", [0, 10, 900])
def test_without_jitter_every_piece_takes_the_time_asked_for(ms_per_piece):
    run = bots.play("sprint", SEED, ms_per_piece=ms_per_piece, max_pieces=15)
    assert set(gaps_between_locks(run)) == {ms_per_piece}


def test_jitter_varies_the_pace_the_same_way_each_time_and_keeps_the_placements():
    steady, uneven, again = (
        bots.play("sprint", SEED, jitter=jitter, max_pieces=30) for jitter in (0, 0.4, 0.4)
    )
    assert uneven == again
    assert len(set(gaps_between_locks(uneven))) > 20
    assert replay(parse_run(uneven)).fingerprint == replay(parse_run(steady)).fingerprint


def test_a_bot_too_slow_for_the_gravity_still_places_its_pieces():
    result = simulate(bots.play("master", SEED, ms_per_piece=5000, max_pieces=50))
    assert result.end == "quit"
    assert result.lines >= 15


def test_next_actions_places_exactly_one_piece_and_only_looks():
    game = Game("sprint", SEED)
    actions = bots.next_actions(game)
    assert (game.inputs, game.held) == ([], None)
    for action in actions:
        game.press(action)
    assert game.pieces == 1
    game.press("quit")
    assert bots.next_actions(game) == []


@pytest.mark.parametrize("setting", [{"ms_per_piece": -1}, {"jitter": 2}])
def test_a_senseless_pace_is_refused(setting):
    with pytest.raises(ValueError, match="must be"):
        bots.play("sprint", SEED, **setting)


@pytest.mark.parametrize(
    ("mode", "stage"), [("1024-puzzle", "06-under-the-eaves"), ("tetradrop", "01-first-steps")]
)
def test_the_bot_solves_a_puzzle(mode, stage):
    assert simulate(bots.play(mode, stage=stage)).end == "completed"


def test_a_bot_that_takes_no_time_quits_a_challenge_before_its_log_is_too_long(monkeypatch):
    monkeypatch.setattr("stackproof.bots.player.MAX_INPUTS", 200)
    run = bots.play("challenge", SEED, ms_per_piece=0, max_pieces=100)
    assert 150 < len(run["inputs"]) <= 200
    assert run["inputs"][-1] == [0, "quit"]
