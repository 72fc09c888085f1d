"""Reports, the queue, decisions, and what a ban or a deletion does to them."""

from dataclasses import replace

import pytest

from stackproof_replay import archive, health, tasks
from stackproof_replay.models import db
from stackproof_replay.moderation import cases, decisions, log, queue, reports
from stackproof_service.messaging.messages import Outcome, PlayerChanged
from tests.support.replay_service import ANN, BOB, BOSS, refused, sent, settle, submit

UNFINISHED = Outcome(
    result={"end": "quit", "lines": 9}, reason={"code": "not_completed", "detail": "it ended"}
)


def judged(status="verified", outcome=None, **how):
    run = submit(**how)
    settle(run, status, outcome=outcome)
    return run


def decide(run, action, status, reason=None, **verdict):
    decisions.decide(run, action, BOSS, reason)
    settle(run, status, archive.find(run)["revision"], **verdict)


def queued():
    ids, cursor = [], None
    while True:
        page = queue.most_urgent_first(2, cursor)
        ids += [entry["run"]["id"] for entry in page.entries]
        if not (cursor := page.next):
            return ids


def change(player, version=1, **state):
    tasks.copy_players(PlayerChanged(players=[replace(player, version=version, **state)]))


def test_a_held_tournament_run_goes_first_and_then_a_reported_one():
    old, older_report = judged("held"), judged()
    reported, held = judged(in_tournament=True), judged("held", in_tournament=True)
    for run in (older_report, reported):
        reports.add(run, BOB, "Too good")
    assert queued() == [held, reported, old, older_report]
    assert health.details()["awaiting_moderator"] == 4


def test_reports_that_make_no_sense_are_refused_and_the_first_report_stands():
    run, removed, unfinished = judged(), judged("removed"), judged("rejected", UNFINISHED)
    reports.add(run, BOB, "First")
    assert refused(reports.add, run, BOB, "Second") == "already_reported"
    assert refused(reports.add, run, ANN, "Mine") == "own_run"
    for other in (removed, unfinished):
        assert refused(reports.add, other, BOB, "Why") == "wrong_status"
    assert [report["reason"] for report in cases.case_of(run)["reports"]] == ["First"]


def test_an_unfinished_tournament_run_can_be_reported_and_removed():
    run = judged("rejected", UNFINISHED, in_tournament=True)
    reports.add(run, BOB, "A macro")
    assert queued() == [run]
    decide(run, "remove", "removed", "A macro")
    assert (queued(), sent()[-1].removed) == ([], True)


def test_a_record_keeps_its_first_rank_through_a_dismissal_and_a_removal():
    def standing():
        return archive.find(run)["rank"], archive.find(run)["personal_best"]

    run = submit()
    settle(run, rank=2, personal_best=True)
    decide(run, "approve", "verified", rank=1)
    assert standing() == (2, True)
    decide(run, "remove", "removed", "No")
    assert standing() == (None, False)
    decide(run, "restore", "verified", rank=1)
    assert standing() == (2, True)


def test_undo_takes_back_one_decision_at_a_time_and_reopens_its_reports():
    def undo():
        decide(run, "undo", "verified")
        return sent()[-1].approved, removed_because(), queued()

    def removed_because():
        with db.read() as session:
            return archive.stored(session, run).removed_because

    run = judged()
    reports.add(run, BOB, "Too good")
    decide(run, "approve", "verified")
    decide(run, "remove", "removed", "First")
    decide(run, "remove", "removed", "Second")
    assert [undo() for _ in range(3)] == [
        (True, "First", []),
        (True, None, []),
        (False, None, [run]),
    ]
    assert refused(decisions.decide, run, "undo", BOSS, None) == "nothing_to_undo"


def test_a_double_click_acts_once_and_a_decision_on_an_old_view_is_refused():
    run = judged()
    for _ in range(2):
        decisions.decide(run, "remove", BOSS, "A macro", 1)
    assert refused(decisions.decide, run, "approve", BOSS, None, 1) == "stale"
    assert [entry["action"] for entry in cases.case_of(run)["decisions"]] == ["remove"]


def test_an_unfinished_run_is_not_counted_among_a_players_rejected_ones():
    judged("rejected", Outcome(reason={"code": "duplicate", "detail": "a copy"}))
    run = judged("rejected", UNFINISHED)
    assert cases.case_of(run)["player"]["runs"] == {"rejected": 1, "unfinished": 1}


def test_a_case_has_the_players_history():
    removed, run = judged(), judged("held")
    judged(player=BOB)
    reports.add(removed, BOB, "Too good")
    decide(removed, "remove", "removed", "A macro")
    history = cases.case_of(run)["player"]
    assert (history["runs"], history["reported_runs"]) == ({"held": 1, "removed": 1}, 1)
    assert [entry["subject"] for entry in history["decisions"]] == [removed]
    assert log.newest_first(9, None, "bob").entries == []


def test_a_players_export_has_their_open_and_closed_reports():
    closed, still_open = judged(), judged()
    reports.add(closed, BOB, "One")
    decide(closed, "approve", "verified")
    reports.add(still_open, BOB, "Two")
    reports.add(still_open, BOSS, "Not Bob's")
    made = reports.made_by(BOB.id, 9, None).entries
    assert {(each["reason"], each["open"]) for each in made} == {("One", False), ("Two", True)}


@pytest.mark.parametrize("banned", [ANN, BOB], ids=["its player", "its reporter"])
def test_a_ban_takes_a_reported_run_out_of_the_queue_until_it_is_lifted(banned):
    run = judged()
    reports.add(run, BOB, "Too good")
    change(banned, banned=True)
    assert queued() == []
    change(banned, 2)
    assert queued() == [run]


def test_a_deleted_players_name_leaves_every_reason():
    own, other, reported = judged(), judged(player=BOB), judged(player=BOB)
    change(ANN, former_names=["annie"])
    decide(own, "remove", "removed", "She lives in Leeds")
    decide(other, "remove", "removed", "Planned with ANN, once annie")
    reports.add(reported, BOSS, "That is ann's game")
    change(ANN, 2, deleted=True, username="deleted-1")
    expected = "Planned with (a deleted player), once (a deleted player)"
    assert [entry["reason"] for entry in log.newest_first(9, None).entries] == [expected, None]
    assert archive.find(other)["reason"]["detail"] == expected
    assert cases.case_of(reported)["reports"][0]["reason"] == "That is (a deleted player)'s game"
