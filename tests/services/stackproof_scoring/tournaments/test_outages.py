"""A gap in the platform's service moves deadlines, and decides no game."""

from datetime import datetime

import pytest

from tests.support.scoring_app import ok, refusal, run_on

PLAYED_AGAIN = "Game 1 is played again: the server was down or slow, which could have changed it."


def seconds_later(before, after):
    return round((datetime.fromisoformat(after) - datetime.fromisoformat(before)).total_seconds())


def games(cup):
    return [(game["status"], game["void_cause"]) for game in cup.match(1)["games"]]


def settle_after_a_while(scoring):
    scoring.skip(seconds=5)
    scoring.settle()


@pytest.mark.parametrize(
    ("mode", "delayed", "prompt"),
    [
        ("sprint", {}, {}),
        ("marathon", {"timing": "offline", "score": 900}, {"score": 100}),
    ],
)
def test_a_game_that_an_outage_could_have_changed_is_played_again(scoring, mode, delayed, prompt):
    cup = scoring.start(entrants=2, mode=mode, match_minutes=10)
    deadline = cup.match(1)["deadline"]
    one, other = cup.begin(1, 2)
    scoring.skip(seconds=50)
    scoring.outage(20)
    scoring.rank(run_on(one, 50_000, lag_ms=20_000, **delayed), run_on(other, 69_000, **prompt))
    assert games(cup) == [("playing", None)]
    settle_after_a_while(scoring)
    assert games(cup) == [("void", "outage")]
    assert PLAYED_AGAIN in cup.told(1)
    assert PLAYED_AGAIN in cup.told(2)
    assert seconds_later(deadline, cup.match(1)["deadline"]) >= 20 + 75
    assert cup.begin(1, 2)[0]["seed"] != one["seed"]


def test_a_player_who_would_have_lost_anyway_loses_at_once(scoring):
    cup = scoring.start(entrants=2)
    one, other = cup.begin(1, 2)
    scoring.skip(seconds=50)
    scoring.outage(20)
    scoring.rank(run_on(one, 50_000, lag_ms=20_000), run_on(other, 40_000))
    assert cup.outcome(1) == (2, "games")


@pytest.mark.parametrize(("require_paced", "status"), [(False, "finished"), (True, "void")])
def test_an_outage_in_mid_game_matters_only_to_receipts(scoring, require_paced, status):
    cup = scoring.start(entrants=2, require_paced=require_paced)
    one, other = cup.begin(1, 2)
    scoring.skip(seconds=20)
    scoring.outage(10)
    scoring.skip(seconds=40)
    scoring.rank(run_on(one, 50_000, lag_ms=20_000), run_on(other, 60_000, paced=True))
    settle_after_a_while(scoring)
    assert games(cup)[0][0] == status


@pytest.mark.parametrize("step", [-8, 8])
@pytest.mark.parametrize(("cause", "status"), [("clock", "void"), ("outage", "finished")])
def test_a_step_of_the_clock_in_mid_game_decides_no_game(scoring, step, cause, status):
    cup = scoring.start(entrants=2, mode="marathon")
    better, worse = cup.begin(1, 2)
    scoring.skip(seconds=10)
    scoring.rank(run_on(worse, 10_000, score=100))
    scoring.skip(seconds=20)
    scoring.step_clock(step) if cause == "clock" else scoring.outage(8)
    scoring.skip(seconds=30)
    scoring.rank(run_on(better, 60_000, score=900, timing="offline", lag_ms=step * 1000))
    settle_after_a_while(scoring)
    assert games(cup)[0][0] == status


def test_a_run_that_an_outage_may_have_lost_does_not_lose_its_game(scoring):
    cup = scoring.start(entrants=2, match_minutes=5)
    _, other = cup.begin(1, 2)
    scoring.skip(seconds=40)
    scoring.outage(10)
    scoring.rank(run_on(other, 60_000))
    scoring.skip(minutes=6)
    scoring.settle()
    assert (games(cup), cup.match(1)["flag"]) == ([("void", "outage")], None)
    assert cup.state(1)["can_play"]


def test_deadlines_and_clocks_move_by_the_gap_and_only_once(scoring):
    cup = scoring.start(entrants=2, match_minutes=20, closes_at=scoring.in_minutes(60))
    cup.ask(1)

    def times():
        match = cup.match(1)
        return cup.show()["closes_at"], match["deadline"], match["sides"][1]["show_up_by"]

    before = times()
    scoring.outage(90)
    settle_after_a_while(scoring)
    settle_after_a_while(scoring)
    assert list(map(seconds_later, before, times())) == [90, 90, 90]


def test_a_deadline_that_fell_in_an_outage_has_not_passed(scoring):
    cup = scoring.start(entrants=2, match_minutes=1)
    scoring.outage(120)
    one, other = cup.begin(1, 2)
    scoring.rank(run_on(one, 2000), run_on(other, 1000))
    settle_after_a_while(scoring)
    assert cup.outcome(1) == (2, "games")


@pytest.mark.parametrize("was_down", [True, False])
def test_a_qualifier_gives_back_an_attempt_that_an_outage_delayed(scoring, was_down):
    cup = scoring.start("qualifier", 2, attempts=1)
    scoring.rank(run_on(ok(cup.ask(2)), 2000))
    ticket = ok(cup.ask(1))
    scoring.skip(seconds=5)
    (scoring.outage if was_down else scoring.skip)(seconds=20)
    scoring.rank(run_on(ticket, 1000, lag_ms=24_000))
    assert cup.status == "running"
    settle_after_a_while(scoring)
    assert refusal(cup.ask(1)) == ((201, None) if was_down else (409, "not_running"))
