import json
from dataclasses import replace
from itertools import accumulate

import pytest

from stackproof import bots, engine
from stackproof.runs import parse_run
from stackproof_game_logic.judging import judge
from stackproof_game_logic.plausibility import implausibility
from stackproof_service.settings import Settings
from tests.support.messages import log_of
from tests.support.platform import ROOT
from tests.support.runs import dropping, slowed

HUMAN_SPRINT = ROOT.parent / "shared" / "data" / "human_sprint.json"


def doubt(gaps, dropped=True, **limits):
    times = list(accumulate(gaps))
    return implausibility(times, [dropped] * len(gaps), times[-1], Settings(**limits))


def test_ten_pieces_a_second_pass_and_any_more_do_not():
    assert doubt([80, 120] * 10) is None
    assert "averages 10.05 pieces a second" in doubt([79, 120] * 10)


def test_a_burst_cannot_hide_in_a_slow_game():
    slow = [900, 400] * 5
    assert doubt(slow + [50, 84] * 10 + slow) is None
    assert "pieces 11 to 30 went at 15.04" in doubt(slow + [50, 83] * 10 + slow)


def test_machine_regular_gaps_are_doubted():
    assert doubt([379, 421] * 15) is None
    assert "machine-regular" in doubt([385, 415] * 15)


def test_pieces_left_to_gravity_may_lock_like_clockwork():
    assert doubt([500] * 30, dropped=False) is None


def short_sprint(speed):
    run = bots.play("sprint", "5eed" * 8, max_pieces=19)
    return slowed(run, 19_000 / speed / run["inputs"][-1][0])


def doubt_of(run, **submission):
    log = log_of(run)
    simulation = judge(replace(log, submission=replace(log.submission, **submission)))
    return simulation.outcome.result["lines"], simulation.implausible


def test_a_short_tournament_run_that_clears_lines_at_a_machines_speed_is_doubted():
    lines, why = doubt_of(short_sprint(speed=200), game="a game")
    assert lines > 0
    assert why.startswith("its 19 pieces went at")
    assert doubt_of(short_sprint(speed=8), game="a game") == (lines, None)


def test_a_short_run_is_not_doubted_outside_a_tournament_or_from_a_bot():
    assert doubt_of(short_sprint(speed=200))[1] is None
    assert doubt_of(short_sprint(speed=200), game="a game", division="bot")[1] is None


def test_hammering_the_drop_key_to_give_up_a_game_is_not_doubted():
    assert doubt_of(slowed(dropping(8), 0.001), game="a game") == (0, None)


def test_twenty_pieces_in_no_time_are_doubted():
    assert "averages" in doubt([0] * 20)


def test_the_limits_are_settings():
    assert doubt([300, 500] * 15) is None
    assert "the limit is 2" in doubt([300, 500] * 15, max_average_pps=2)
    assert "the limit is 2.4" in doubt([300, 500] * 15, max_burst_pps=2.4)
    assert "the limit is 0.3" in doubt([300, 500] * 15, min_gap_variation=0.3)


@pytest.mark.skipif(not HUMAN_SPRINT.exists(), reason="../shared/data is not here")
@pytest.mark.parametrize("speed", [1, 3])
def test_a_real_persons_sprint_passes_even_at_three_times_its_speed(speed):
    game = engine.replay(parse_run(slowed(json.loads(HUMAN_SPRINT.read_text()), 1 / speed)))
    assert len(game.lock_times) >= 20
    assert implausibility(game.lock_times, game.dropped, game.result.time_ms, Settings()) is None
