"""Copies of other players' games, and removed games that are sent again."""

import random
from dataclasses import replace
from itertools import count

import pytest
import sqlalchemy as sa

from stackproof import bots
from stackproof_game_logic.judging import judge
from stackproof_scoring import ranking
from stackproof_scoring.duplicates.models import Stretch
from stackproof_scoring.models import Result, db
from tests.support.messages import NOON, log_of, migrated, revised, simulation

SEED = "5eed" * 8
_dice, _clock = random.Random(1), count(NOON)


@pytest.fixture(autouse=True)
def _database(tmp_path):
    with migrated(db, tmp_path):
        yield


def pieces(number):
    return [_dice.randbytes(3) for _ in range(number)]


def play(player, placed, *, seed=SEED, **fields):
    """Each is received after the last."""
    return simulation(player, 50, seed=seed, placed=placed, received_at=next(_clock), **fields)


def rank(*simulations):
    with db.write() as session:
        return ranking.rank(session, simulations).reply


def code(one):
    (verdict,) = rank(one).verdicts
    return verdict.outcome.reason["code"] if verdict.outcome.reason else verdict.status


def as_the_release_stored_them():
    with db.write() as session:
        session.execute(sa.delete(Stretch))
        session.execute(sa.update(Result).values(placements=None, indexed=False))
        session.execute(sa.update(Result).filter_by(fingerprint=None).values(seed=None))


def id_of(one):
    return one.submission.run_id


ALTERATIONS = {
    "none": lambda placed: placed,
    "first changed": lambda placed: pieces(1) + placed[1:],
    "middle changed": lambda placed: placed[:15] + pieces(1) + placed[16:],
    "last changed": lambda placed: placed[:-1] + pieces(1),
    "one inserted": lambda placed: placed[:12] + pieces(1) + placed[12:],
    "one added": lambda placed: placed + pieces(1),
    "middle cut": lambda placed: placed[:12] + placed[13:],
    "last cut": lambda placed: placed[:-1],
}


@pytest.mark.parametrize("alter", ALTERATIONS.values(), ids=ALTERATIONS)
def test_a_stolen_game_is_a_duplicate_however_one_piece_is_altered(alter):
    placed = pieces(30)
    original = play("ann", placed, ticketed=True)
    rank(original)
    (verdict,) = rank(play("bob", alter(placed))).verdicts
    assert verdict.outcome.reason["code"] == "duplicate"
    assert id_of(original) in verdict.outcome.reason["detail"]


@pytest.mark.parametrize(
    ("shared", "own", "expected"),
    [
        (19, 1, "verified"),
        (21, 79, "verified"),
        (20, 21, "verified"),
        (20, 20, "duplicate"),
        (39, 200, "verified"),
        (40, 200, "duplicate"),
    ],
)
def test_a_shared_opening_is_honest_and_a_long_stretch_is_not(shared, own, expected):
    opening = pieces(shared)
    rank(play("ann", opening + pieces(60)))
    assert code(play("bob", opening + pieces(own))) == expected


def test_the_same_placements_on_another_seed_are_another_game():
    placed = pieces(50)
    rank(play("ann", placed))
    assert code(play("bob", placed, seed="1" * 32)) == "verified"


def test_a_real_marathon_cut_down_to_a_sprint_is_a_duplicate():
    marathon = bots.play("marathon", SEED, ms_per_piece=150, jitter=0.4, max_pieces=110)
    rank(judge(log_of(marathon, player="ann", division="bot")))
    sprint = judge(log_of(marathon | {"mode": "sprint"}, player="bob", received_at=NOON + 1))
    assert (sprint.outcome.result["end"], code(sprint)) == ("completed", "duplicate")


def test_a_thiefs_copy_does_not_make_a_duplicate_of_the_authors_next_run():
    placed = pieces(50)
    rank(play("ann", placed), play("bob", placed))
    assert code(play("ann", placed)) == "verified"


def test_opponents_on_a_concealed_seed_may_play_alike_but_not_once_a_replay_is_public():
    placed = pieces(100)
    assert [code(play(name, placed, ticketed=True)) for name in ("ann", "bob")] == ["verified"] * 2
    assert code(play("cy", placed, ticketed=True, seed_was_public=True)) == "duplicate"


def test_a_copy_is_caught_in_the_same_batch_as_its_original():
    placed = pieces(30)
    original, copy = play("ann", placed), play("bob", placed[:-1])
    statuses = {each.run_id: each.status for each in rank(copy, original).verdicts}
    assert statuses == {id_of(original): "verified", id_of(copy): "rejected"}


def test_a_copy_judged_before_its_original_is_reopened_until_it_is_rejected():
    placed = pieces(30)
    original, copy = play("ann", placed), play("bob", placed[:-1])
    assert code(copy) == "verified"
    for _ in range(2):  # The first reply may be lost.
        assert rank(original).reopen == {id_of(copy): 1}
    assert code(revised(copy)) == "duplicate"
    assert rank(original).reopen == {}


def test_a_run_judged_before_placements_were_kept_is_asked_for_and_then_protected():
    placed = pieces(30)
    original, copy = play("ann", placed), play("bob", placed[:-1])
    first = rank(original).verdicts
    as_the_release_stored_them()
    reply = rank(copy)
    assert (reply.verdicts, reply.wanted) == ([], {id_of(copy): [id_of(original)]})
    again, verdict = rank(original, copy).verdicts
    assert ([again], verdict.outcome.reason["code"]) == (first, "duplicate")


@pytest.mark.parametrize("length", [6, 60])
@pytest.mark.parametrize("alteration", ["none", "first changed", "one added", "last cut"])
def test_a_removed_game_stays_off_the_boards_when_its_player_sends_it_again(length, alteration):
    placed = pieces(length)
    rank(revised(play("ann", placed, ticketed=True), removed=True))
    assert code(play("ann", ALTERATIONS[alteration](placed))) == "duplicate"
    assert code(play("ann", pieces(length))) == "verified"


@pytest.mark.parametrize(("ticketed", "expected"), [(True, "duplicate"), (False, "verified")])
def test_another_account_repeats_a_short_removed_game_only_if_its_seed_was_secret(
    ticketed, expected
):
    placed = pieces(6)
    rank(revised(play("ann", placed, ticketed=ticketed), removed=True))
    assert code(play("bob", placed)) == expected


def test_a_removed_solution_is_closed_to_its_player_and_open_to_others():
    puzzle = {"seed": None, "mode": "1024-puzzle", "stage": "01-first-pair"}
    placed = pieces(2)
    rank(revised(play("ann", placed, **puzzle), removed=True))
    assert [code(play(name, placed, **puzzle)) for name in ("ann", "bob")] == [
        "duplicate",
        "verified",
    ]


@pytest.mark.parametrize("from_the_release", [False, True])
def test_a_twin_sent_before_a_removal_goes_with_it_and_returns_with_it(from_the_release):
    placed = pieces(6)
    twin, run = play("ann", placed), play("ann", placed)
    rank(twin, run)
    if from_the_release:
        as_the_release_stored_them()
    removal = revised(run, removed=True)
    assert rank(removal).reopen == {id_of(twin): 1}
    assert code(revised(twin)) == "duplicate"
    assert rank(revised(removal, removed=False)).reopen == {id_of(twin): 2}
    assert code(revised(revised(twin))) == "verified"


def test_a_short_game_removed_before_placements_were_kept_stays_off_too():
    placed = pieces(6)
    removal, again = revised(play("ann", placed), removed=True), play("ann", placed)
    rank(removal)
    as_the_release_stored_them()
    assert rank(again).wanted == {id_of(again): [id_of(removal)]}
    assert [each.status for each in rank(removal, again).verdicts] == ["removed", "rejected"]


def test_an_unfinished_race_is_checked_only_if_it_can_decide_a_game():
    def unfinished(**fields):
        run = play("ann", pieces(30), implausible="too fast", ticketed=True, **fields)
        reason = {"code": "not_completed", "detail": "it ended"}
        return replace(run, outcome=replace(run.outcome, reason=reason))

    deciding = unfinished(game="final")
    assert (code(unfinished()), code(deciding)) == ("not_completed", "implausible")
    assert code(revised(deciding, approved=True)) == "not_completed"
