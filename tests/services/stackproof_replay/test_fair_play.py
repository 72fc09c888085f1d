"""Flagged runs in the queue, and the evidence that a moderator gets."""

from dataclasses import replace

import pytest

from stackproof.fairplay import Flag
from stackproof_replay import archive
from stackproof_replay.moderation import cases, decisions, queue
from stackproof_service.identity.tickets import new_ticket
from stackproof_service.messaging.messages import Outcome
from tests.support.replay_service import ANN, BOSS, settle, submit
from tests.support.runs import dropping

FLAG = Flag("key_order", 0.5, (0.65, 0.95), strong=False, text="Like chance.")


def flagged(status="verified", **how):
    settle(run := submit(**how), status, flags=[FLAG])
    return run


def queued():
    ids, cursor = [], None
    while True:
        page = queue.most_urgent_first(1, cursor)
        ids += [entry["run"]["id"] for entry in page.entries]
        if not (cursor := page.next):
            return ids


def evidence_on(score, earlier_tickets=None):
    run = dropping(1)
    if earlier_tickets is not None:
        ticket = replace(new_ticket(ANN.id, "marathon", 0, earlier_tickets), seed=run["seed"])
        run["ticket"] = ticket.sealed
    settle(run_id := submit(run), outcome=Outcome(result={"end": "quit", "score": score}))
    return cases.case_of(run_id)["fair_play"]


def test_flagged_runs_follow_all_that_somebody_waits_for():
    plain, in_tournament, held = flagged(), flagged(in_tournament=True), flagged("held")
    flagged("rejected")
    settle(submit())
    assert queued() == [held, in_tournament, plain]


@pytest.mark.parametrize(("action", "status"), [("approve", "verified"), ("remove", "removed")])
def test_a_decision_takes_a_flagged_run_out_of_the_queue_until_it_is_undone(action, status):
    run = flagged()
    for step, after, left in ((action, status, []), ("undo", "verified", [run])):
        decisions.decide(run, step, BOSS, "Seen")
        settle(run, after, archive.find(run)["revision"], flags=[FLAG])
        assert (queued(), cases.case_of(run)["queued"]) == (left, bool(left))


def test_a_jump_needs_a_history_and_a_large_gain():
    levels = [evidence_on(score)["level"] for score in (10, 100, 90, 80, 70, 150, 300)]
    assert levels[0] is None
    assert [level["jump"] for level in levels[1:]] == [False] * 5 + [True]
    assert levels[-1] == {"previous_best": 150, "earlier_runs": 6, "gain": 1, "jump": True}


def test_tickets_that_brought_a_run_are_not_unused():
    assert evidence_on(1)["tickets"] is None
    assert evidence_on(2, 0)["tickets"] == {"taken": 0, "unused": 0, "many": False}
    assert evidence_on(3, 150)["tickets"] == {"taken": 150, "unused": 149, "many": True}
