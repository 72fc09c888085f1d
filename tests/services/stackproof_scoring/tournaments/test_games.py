import pytest

from stackproof.catalog import MODES
from stackproof_scoring.tournaments.games import NO_MERIT, deadline_winner, merit


def result(end="quit", **fields):
    return {"end": end, "time_ms": 1000, "score": 0, "lines": 0, "max_tile": 0} | fields


def test_in_a_race_completing_comes_first_then_ranked_time_then_lines():
    sprint = MODES["sprint"]
    assert (
        merit(sprint, result("completed", time_ms=50_000), 50_100)
        > merit(sprint, result("completed", time_ms=40_000), 50_200)
        > merit(sprint, result(lines=39), None)
        > merit(sprint, result(lines=0, score=999), None)
        > NO_MERIT
    )


def test_two_unfinished_1024_sprints_compare_their_largest_tiles():
    mode = MODES["1024-sprint"]
    assert merit(mode, result(max_tile=512), None) > merit(mode, result(lines=9), None)


def test_a_score_mode_compares_scores_however_the_runs_ended():
    mode = MODES["marathon"]
    assert merit(mode, result(score=2), None) > merit(mode, result("completed", score=1), None)
    assert merit(mode, result(score=0), None) > NO_MERIT


@pytest.mark.parametrize(
    ("wins", "played", "was_ready", "winner"),
    [
        ([0, 1], [True, True], [True, True], 1),
        ([0, 0], [True, False], [True, True], 0),
        ([0, 0], [False, False], [False, True], 1),
        ([1, 1], [True, True], [True, True], None),
        ([0, 0], [False, False], [True, True], None),
        ([0, 0], [False, False], [False, False], None),
    ],
)
def test_a_deadline_favours_the_leader_then_whoever_turned_up(wins, played, was_ready, winner):
    assert deadline_winner(wins, played, was_ready) == winner
