import random
from dataclasses import replace
from datetime import date

import pytest
import sqlalchemy as sa

from stackproof_scoring import ranking
from stackproof_scoring.boards import followed, reading
from stackproof_scoring.boards.board import Board, period_of
from stackproof_scoring.boards.models import Bucket
from stackproof_scoring.models import db, players
from stackproof_service.messaging.messages import PlayerChanged, PlayerState
from tests.support.messages import DAY, NOON, migrated, revised, simulation

SPRINT = Board("sprint", 1)


@pytest.fixture(autouse=True)
def _database(tmp_path):
    with migrated(db, tmp_path):
        yield


def rank(*simulations):
    with db.write() as session:
        return ranking.rank(session, simulations)


def verdict(one):
    (only,) = rank(one).reply.verdicts
    return only


def change(name, version, **state):
    player = PlayerState(id=name, username=name, division="human", version=version, **state)
    with db.write() as session:
        for before, after in players.update(session, PlayerChanged(players=[player])):
            ranking.follow_player(session, before, after)
        session.info.clear()  # No confirmation: there is no account service here to hear it.


def standing(board=SPRINT):
    """Each (player, time) of a board, read page by page, with its ranks and total checked."""
    entries, cursor = [], None
    while True:
        page = reading.read_board(board, reading.Window(200, cursor))
        entries += page.entries
        if not (cursor := page.next):
            break
    assert [entry["rank"] for entry in entries] == list(range(1, page.total + 1))
    return [(entry["player"]["id"], entry["result"]["time_ms"]) for entry in entries]


def test_of_equal_results_the_one_received_first_wins_whichever_is_judged_first():
    rank(simulation("bob", 50, received_at=NOON + 1))
    rank(simulation("ann", 50))
    assert standing() == [("ann", 50), ("bob", 50)]


@pytest.mark.parametrize("only_followed", [False, True])
def test_a_board_pages_down_up_and_around_a_player(only_followed):
    rank(*(simulation(f"p{number}", number) for number in range(1, 15)))
    numbers = range(2, 15, 2) if only_followed else range(1, 15)
    names = [f"p{number}" for number in numbers]
    follower = PlayerState(id="p2", username="p2", division="human", following=[*names[1:], "gone"])

    def read(**where):
        window = reading.Window(3, **where)
        if only_followed:
            return followed.read_board(SPRINT, follower, window)
        return reading.read_board(SPRINT, window)

    def shown(page):
        return [(entry["rank"], entry["player"]["id"]) for entry in page.entries]

    expected = list(enumerate(names, 1))
    middle = read(around=names[3])
    assert (shown(middle), middle.total) == (expected[2:5], len(names))
    assert shown(read(cursor=middle.next)) == expected[5:8]
    top = read(before=middle.previous)
    assert (shown(top), top.previous, read(around="p14").next) == (expected[:2], None, None)
    if only_followed:
        assert [entry["overall_rank"] for entry in middle.entries] == [6, 8, 10]


def test_equalling_your_own_best_keeps_your_rank():
    rank(simulation("ann", 50), simulation("bob", 50, received_at=NOON + 1))
    again = verdict(simulation("ann", 50, received_at=NOON + 2))
    assert (again.rank, again.personal_best) == (1, False)
    assert standing() == [("ann", 50), ("bob", 50)]


def test_a_repeat_gets_the_first_verdict_again_and_is_no_news():
    run = simulation("ann", 50)
    first = rank(run, run)
    rank(simulation("bob", 40))
    second = rank(replace(run, key=1, live_key=1))
    assert (len(first.news), second.news, second.reply) == (1, [], first.reply)
    assert standing() == [("bob", 40), ("ann", 50)]


def test_a_late_message_cannot_undo_a_removal():
    run = simulation("ann", 50)
    rank(revised(run, removed=True))
    assert verdict(run).status == "removed"
    assert standing() == []


def test_the_next_best_takes_a_removed_runs_place_in_every_period():
    best = simulation("ann", 40)
    rank(best, simulation("ann", 45, received_at=NOON + DAY), simulation("ann", 50))
    rank(revised(best, removed=True))
    day = SPRINT._replace(period=period_of("day", date(2030, 1, 1)))
    assert (standing(), standing(day)) == ([("ann", 45)], [("ann", 50)])


def test_a_week_runs_from_monday_and_may_span_two_years():
    for name, days in (("sunday", -2), ("monday", -1), ("next-sunday", 5), ("next-monday", 6)):
        rank(simulation(name, 50, received_at=NOON + days * DAY))
    week = SPRINT._replace(period=period_of("week", date(2030, 1, 1)))
    month = SPRINT._replace(period=period_of("month", date(2029, 12, 9)))
    assert [name for name, _ in standing(week)] == ["monday", "next-sunday"]
    assert [name for name, _ in standing(month)] == ["sunday", "monday"]


def test_a_run_in_flight_does_not_bring_a_banned_player_back():
    rank(simulation("ann", 50))
    change("ann", 2, banned=True)
    change("ann", 1)
    assert verdict(simulation("ann", 40)).rank is None
    assert standing() == []
    change("ann", 3)
    assert standing() == [("ann", 40)]


def test_a_run_in_flight_leaves_no_trace_of_a_deleted_player():
    rank(simulation("ann", 50))
    change("ann", 2, deleted=True)
    rank(simulation("ann", 40))
    assert (standing(), reading.results_of("ann", 10, None).entries) == ([], [])


@pytest.mark.parametrize("distinct_times", [1, 5000])
def test_ranks_equal_a_plain_sort_through_splits_improvements_and_removals(distinct_times):
    chance = random.Random(distinct_times)
    runs = [
        simulation(f"p{chance.randrange(1500)}", chance.randrange(distinct_times), received_at=at)
        for at in chance.sample(range(NOON, NOON + 10_000), 2000)
    ]
    for start in range(0, len(runs), 400):
        rank(*runs[start : start + 400])
    rank(*(revised(run, removed=True) for run in runs[:60]))

    bests = {}
    for run in sorted(runs[60:], key=lambda run: (run.key, run.submission.received_at)):
        bests.setdefault(run.submission.player_id, run.key)
    assert standing() == list(bests.items())
    for place, name in chance.sample(list(enumerate(bests, 1)), 20):
        assert (
            reading.read_board(SPRINT, reading.Window(1, around=name)).entries[0]["rank"] == place
        )
    with db.read() as session:
        sizes = session.scalars(sa.select(Bucket.size).filter_by(board=SPRINT.name)).all()
    assert len(sizes) > 2
    assert max(sizes) <= 512
