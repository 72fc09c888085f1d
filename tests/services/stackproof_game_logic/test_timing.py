from dataclasses import replace

import pytest

from stackproof.runs import parse_run
from stackproof_game_logic.timing import Timing, is_paced, time_run
from tests.support.messages import NOON, log_of
from tests.support.runs import dropping

MINUTE = 60_000
ONE_DROP = parse_run(dropping(1)).inputs


def timed(mode, lag, **fields):
    log = log_of(dropping(1) | {"mode": mode}, issued_at=NOON - MINUTE - lag, **fields)
    return time_run(log, ONE_DROP, MINUTE)


def test_a_run_without_a_ticket_is_offline():
    assert time_run(log_of(dropping(1)), ONE_DROP, MINUTE) == Timing("no_ticket")


@pytest.mark.parametrize(
    ("mode", "lag", "reason"),
    [
        ("sprint", -370, None),
        ("sprint", -371, "too_early"),
        ("marathon", -371, "too_early"),
        ("marathon", 2600, None),
        ("marathon", 2601, "too_late"),
        ("sprint", 179 * MINUTE, None),
        ("sprint", 179 * MINUTE + 1, "ticket_expired"),
    ],
)
def test_the_limits_of_live_hold_to_the_millisecond(mode, lag, reason):
    timing = timed(mode, lag)
    assert (timing.offline_because, timing.lag_ms) == (reason, lag)


@pytest.mark.parametrize(
    ("division", "lag", "cost"),
    [("human", -100, 0), ("human", 500, 0), ("human", 9500, 9000), ("bot", 500, 500)],
)
def test_lag_costs_a_person_what_is_over_half_a_second_and_a_bot_all(division, lag, cost):
    assert timed("sprint", lag, division=division).ranked_ms == MINUTE + cost


def test_a_run_on_a_known_seed_is_timed_but_never_live():
    def on_known_seed(mode, lag):
        log = log_of(dropping(1) | {"mode": mode}, issued_at=NOON - MINUTE - lag)
        return time_run(replace(log, seed_was_known=True), ONE_DROP, MINUTE)

    assert on_known_seed("sprint", 1500) == Timing("known_seed", 1500, MINUTE + 1000)
    assert on_known_seed("marathon", 2601).offline_because == "too_late"


def test_a_mode_ranked_by_score_has_no_ranked_time():
    assert timed("marathon", 1000) == Timing(None, 1000, None)


RUN = dropping(0) | {"inputs": [[9_999, "left"], [10_000, "cw"], [25_000, "quit"]]}
INPUTS = parse_run(RUN).inputs
FIRST, SECOND = INPUTS.pace_hashes(25_000).values()


@pytest.mark.parametrize(
    ("second", "paced"),
    [
        ([(20_000, SECOND, NOON + 22_000)], True),
        ([(20_000, SECOND, NOON + 18_000)], True),
        ([(20_000, SECOND, NOON + 22_001)], False),
        ([(20_000, SECOND, NOON + 17_999)], False),
        ([(20_000, FIRST, NOON + 20_000)], False),
        ([], False),
    ],
)
def test_paced_needs_a_matching_receipt_within_two_seconds_of_every_ten(second, paced):
    log = log_of(RUN, issued_at=NOON, receipts=[(10_000, FIRST, NOON + 10_050), *second])
    assert is_paced(log, INPUTS, 25_000) is paced


@pytest.mark.parametrize(
    ("ending", "at_ms", "signed_after_ms", "reason"),
    [
        ([[25_000, "quit"]], 30_000, 25_100, None),
        ([[20_000, "quit"]], 20_000, 20_100, None),
        ([[25_000, "quit"]], 30_000, 27_251, "too_late"),
        ([[25_000, "quit"]], 20_000, 20_100, "too_late"),
        ([[20_000, "hard"], [20_000, "quit"]], 20_000, 20_100, "too_late"),
    ],
)
def test_a_late_score_is_live_if_a_timely_receipt_covers_the_whole_game(
    ending, at_ms, signed_after_ms, reason
):
    run = RUN | {"mode": "marathon", "inputs": [[9_999, "left"], *ending]}
    inputs, began = parse_run(run).inputs, NOON - 10 * MINUTE
    receipt = (at_ms, inputs.pace_hashes(at_ms)[at_ms], began + signed_after_ms)
    timing = time_run(log_of(run, issued_at=began, receipts=[receipt]), inputs, ending[-1][0])
    assert timing.offline_because == reason
    assert reason or timing.lag_ms == 100


@pytest.mark.parametrize(("division", "cost"), [("human", 0), ("bot", 3100)])
def test_a_countdown_is_free_for_a_person_and_thinking_time_for_a_bot(division, cost):
    log = log_of(dropping(1) | {"mode": "sprint"}, issued_at=NOON - MINUTE - 100, division=division)
    timing = time_run(replace(log, countdown_ms=3000), ONE_DROP, MINUTE)
    assert (timing.lag_ms, timing.ranked_ms) == (100, MINUTE + cost)
