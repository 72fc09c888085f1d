"""Where a flag holds a run."""

from dataclasses import replace

import pytest

from stackproof.fairplay import Flag
from stackproof_scoring import ranking
from stackproof_scoring.models import db
from tests.support.messages import revised, simulation
from tests.support.scoring_app import ok, open_scoring, run_on

STRONG = Flag("one_stamp", 1.0, (0.0, 0.0), strong=True, text="On one stamp.")
WEAK = replace(STRONG, strong=False)


@pytest.fixture
def scoring(tmp_path):
    with open_scoring(tmp_path) as opened:
        yield opened


def flagged(run, flag=STRONG):
    return replace(run, flags=[flag])


def verdict_on(run):
    with db.write() as session:
        (verdict,) = ranking.rank(session, [run]).reply.verdicts
    return verdict


def fill_board(scoring, players, mode):
    """With times of 100, 200 and so on."""
    scoring.rank(*(simulation(f"p{n}", 100 * n, mode=mode) for n in range(1, players + 1)))


@pytest.mark.parametrize(("players", "places"), [(9, 0), (10, 1), (25, 2), (120, 10)])
def test_a_top_place_is_in_the_first_ten_and_the_best_tenth(scoring, players, places):
    mode = f"board-of-{players}"
    fill_board(scoring, players, mode)
    last_held, next_place = (
        flagged(simulation(name, 100 * place - 1, mode=mode))
        for name, place in (("ann", places), ("bob", places + 1))
    )
    assert not places or verdict_on(last_held).status == "held"
    assert (verdict_on(next_place).status, verdict_on(next_place).flags) == ("verified", [STRONG])


def test_a_weak_flag_an_offline_run_and_one_that_takes_no_new_place_are_not_held(scoring):
    fill_board(scoring, 30, "lines-20")
    for run in (
        flagged(simulation("p1", 150, mode="lines-20")),
        flagged(simulation("ann", 1, mode="lines-20"), WEAK),
        flagged(simulation("bob", 1, mode="lines-20", live=False)),
    ):
        assert verdict_on(run).status == "verified"


def test_a_hold_lasts_until_approval_and_its_public_reason_names_no_finding(scoring):
    fill_board(scoring, 10, "lines-40")
    run = flagged(simulation("ann", 1, mode="lines-40"))
    assert verdict_on(run).outcome.reason["code"] == "under_review"
    assert "stamp" not in str(verdict_on(run).outcome)
    assert verdict_on(run := revised(run)).status == "held"
    assert verdict_on(run := revised(run, approved=True)).status == "verified"
    assert verdict_on(revised(run, approved=False)).status == "held"


@pytest.mark.parametrize(
    ("flag", "opponent_ms", "timing", "status"),
    [
        (STRONG, None, "live", "held"),
        (STRONG, 60_000, "live", "held"),
        (STRONG, 40_000, "live", "verified"),
        (STRONG, 60_000, "offline", "verified"),
        (WEAK, 60_000, "live", "verified"),
    ],
)
def test_a_tournament_run_is_held_if_it_may_win(scoring, flag, opponent_ms, timing, status):
    cup = scoring.start(entrants=2)
    own, other = cup.begin(1, 2)
    if opponent_ms:
        scoring.rank(run_on(other, opponent_ms))
    scoring.rank(run := flagged(run_on(own, 50_000, timing=timing), flag))
    assert verdict_on(run).status == status
    assert ("run_held" in cup.events()) == (status == "held")
    assert flag.measure not in str([cup.matches(), cup.show()])


def test_an_approved_run_then_wins_its_game(scoring):
    cup = scoring.start(entrants=2, best_of=1)
    own, other = cup.begin(1, 2)
    scoring.rank(run := flagged(run_on(own, 50_000)), run_on(other, 60_000))
    assert cup.outcome(1) == (None, None)
    scoring.revise(run, approved=True)
    assert cup.outcome(1) == (1, "games")


def test_a_qualifiers_attempt_is_held_too(scoring):
    cup = scoring.start("qualifier", entrants=2)
    assert verdict_on(flagged(run_on(ok(cup.ask(1)), 50_000))).status == "held"
