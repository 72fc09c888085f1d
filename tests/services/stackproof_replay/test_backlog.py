"""Batches, turns, resends and revisions."""

from dataclasses import replace
from itertools import pairwise

import pytest

from stackproof_replay import archive, deadlines, metrics, tasks
from stackproof_replay.backlog import batches, queueing, resending, sending
from stackproof_replay.models import StoredRun, db
from stackproof_replay.moderation import decisions, queue, reports
from stackproof_replay.reverification import comparing
from stackproof_service.clock import now_ms
from stackproof_service.messaging.messages import (
    PlayerChanged,
    SettledThrough,
    Verify,
)
from tests.support.replay_service import ANN, BOSS, sent, settle, submit, taken
from tests.support.runs import dropping


def state_of(run_id):
    record = archive.find(run_id)
    return record["status"], record["revision"]


def settled_through(monkeypatch, clock):
    monkeypatch.setattr(deadlines, "now_ms", lambda: clock)
    deadlines.announce_settled_time()
    (message,) = taken("scoring", SettledThrough)
    return message.time


def test_a_lone_run_leaves_at_once_and_those_behind_it_leave_together(monkeypatch):
    timers = []
    monkeypatch.setattr(sending, "send_soon", lambda: timers.append(sending.send_more))
    lone, *others = (submit() for _ in range(4))
    settle(lone)
    assert [run.run_id for run in sent()] == [lone]
    timers[0]()
    (batch,) = taken("game-logic", Verify)
    assert sorted(log.submission.run_id for log in batch.logs) == others


def test_a_tournament_run_and_a_full_batch_wait_for_no_timer(monkeypatch):
    monkeypatch.setattr(sending, "send_soon", lambda: None)
    monkeypatch.setattr(batches, "BATCH_RUNS", 3)
    lone, urgent = submit(), submit(in_tournament=True)
    assert [run.run_id for run in sent()] == [lone, urgent]
    full = [submit() for _ in range(3)]
    settle(lone)
    assert sorted(run.run_id for run in sent()) == full


def walking(number):
    """A Tetradrop log that is tiny when packed, and slow to simulate."""
    steps = [[number, "walk R"], [number, "walk L"]] * 2500
    return {"mode": "tetradrop", "rules": 1, "stage": "01-first-steps", "inputs": steps}


def test_one_players_costly_logs_leave_one_by_one_and_another_players_run_passes_them():
    flood = [submit(walking(number)) for number in range(5)]
    other = submit(player=BOSS)
    assert [run.run_id for run in sent()] == [flood[0], other]
    for judged, following in pairwise(flood):
        settle(judged)
        sending.send_more()
        assert [run.run_id for run in sent()] == [following]


def test_players_with_long_queues_take_turns(monkeypatch):
    monkeypatch.setattr(sending, "send_soon", lambda: None)
    submit(), sent()
    anns, bosses = ([submit(player=player) for _ in range(5)] for player in (ANN, BOSS))
    monkeypatch.setattr(batches, "BATCH_RUNS", 5)
    sending.send_more()
    assert {run.run_id for run in sent()} == {*anns[:3], *bosses[:2]}


def test_a_clock_that_steps_back_delays_no_resend(monkeypatch):
    run = submit()
    sent()
    resending.sweep()
    assert sent() == []
    for module in (batches, resending, sending):
        monkeypatch.setattr(module, "now_ms", lambda: now_ms() - 600_000)
    for expected in ([run], []):
        resending.sweep()
        assert [each.run_id for each in sent()] == expected


def test_a_verdict_that_a_moderator_has_overtaken_is_not_stored():
    run = submit()
    decisions.decide(run, "remove", BOSS, "A macro")
    assert [(each.revision, each.removed) for each in sent()] == [(1, False), (2, True)]
    settle(run, revision=1)
    assert state_of(run) == ("pending", 2)
    settle(run, "removed", revision=2)
    settle(run, revision=1)
    assert (state_of(run), metrics.backlog_now()[0]) == (("removed", 2), 0)


@pytest.mark.parametrize("copy_is_settled", [True, False])
def test_a_copy_is_reopened_once_however_often_scoring_asks(copy_is_settled):
    original, copy = submit(), submit()
    if copy_is_settled:
        settle(copy)
    for _ in range(2):
        settle(original, reopen={copy: 1})
    settle(copy)
    assert state_of(copy) == ("pending", 2)
    assert (sent()[-1].run_id, metrics.backlog_now()[0]) == (copy, 1)


def test_a_run_that_lands_just_after_its_players_deletion_is_erased_too():
    tasks.copy_players(PlayerChanged(players=[replace(ANN, version=1, deleted=True)]))
    submit(in_tournament=True)
    assert (sent(), metrics.backlog_now()[0]) == ([], 0)
    assert archive.export(ANN.id, 10, None).entries == []


def test_deadlines_wait_for_a_tournament_run_but_not_for_its_reverification(monkeypatch):
    run = submit(in_tournament=True)
    received_at = archive.find(run)["received_at"]
    clock = received_at + 60_000
    assert settled_through(monkeypatch, clock) == received_at
    settle(run, "held")

    comparing.start(BOSS, {})
    assert settled_through(monkeypatch, clock) == clock - deadlines.STORING_MS

    decisions.decide(run, "approve", BOSS, None)
    assert settled_through(monkeypatch, clock) == received_at


def test_a_restore_makes_deadlines_wait_for_what_it_reopens(monkeypatch):
    run = submit(in_tournament=True)
    received_at = archive.find(run)["received_at"]
    settle(run)
    with db.write() as session:
        queueing.reopen(session, StoredRun.settled_at >= received_at)
    assert settled_through(monkeypatch, received_at + 60_000) == received_at


def test_a_reported_run_leaves_the_queue_when_it_proves_to_be_a_copy():
    original, copy = submit(), submit()
    settle(copy)
    reports.add(copy, BOSS, "That is Ann's game")
    assert len(queue.most_urgent_first(10, None).entries) == 1
    settle(original, reopen={copy: 1})
    settle(copy, "rejected", revision=2)
    assert queue.most_urgent_first(10, None).entries == []


def test_an_export_of_long_logs_comes_in_short_pages_and_misses_none(monkeypatch):
    monkeypatch.setattr(archive, "EXPORT_PAGE", 150)
    ids = [submit(dropping(100)) for _ in range(5)]
    pages = [archive.export(ANN.id, 200, None)]
    while pages[-1].next:
        pages.append(archive.export(ANN.id, 200, pages[-1].next))
    assert [len(page.entries) for page in pages] == [2, 2, 1]
    assert [run["id"] for page in pages for run in page.entries] == ids[::-1]
