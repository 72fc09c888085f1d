"""What the worker's task, on a real Redis, does with runs that it cannot judge."""

import base64
import json
from dataclasses import replace

import pytest

from stackproof import bots
from stackproof.catalog import MODES
from stackproof_game_logic import judging, tasks
from stackproof_service.messaging import broker
from stackproof_service.messaging.messages import Verify
from tests.support.messages import log_of, own_redis
from tests.support.runs import dropping


class Killed(BaseException):
    """Stands for the end of the process: nothing in the task catches it."""


@pytest.fixture(scope="module", autouse=True)
def _redis():
    with own_redis():
        yield


def reasons(*logs, resent=False):
    """The reason code, by run id, in what the task queues for scoring."""
    tasks.verify(Verify(logs=list(logs), resent=resent))
    envelope = json.loads(broker.connection().rpop("scoring"))
    (message,), *_ = json.loads(base64.b64decode(envelope["body"]))
    return {
        each["submission"]["run_id"]: (each["outcome"]["reason"] or {}).get("code")
        for each in message["simulations"]
    }


def test_a_log_that_breaks_the_engine_spoils_no_other():
    broken, sound = replace(log_of(dropping(1)), inputs="AAAA"), log_of(dropping(1))
    assert list(reasons(broken, sound).values()) == ["unverifiable", None]


def test_a_run_under_later_rules_gets_no_verdict_from_this_worker():
    later, sound = log_of(dropping(1), rules=2), log_of(dropping(1))
    assert reasons(later, sound) == {sound.submission.run_id: None}


def test_a_worker_that_knows_two_versions_judges_each_run_by_its_own(monkeypatch):
    first = bots.play("sprint", "5eed" * 8, max_pieces=30)
    shorter = replace(MODES["sprint"].rule_set(1), lines_to_win=5)
    monkeypatch.setitem(MODES["sprint"].rule_sets, 2, shorter)
    logs = log_of(first), log_of(first, rules=2)
    assert list(reasons(*logs).values()) == ["not_completed", None]


@pytest.mark.parametrize(("kills", "reason"), [(2, None), (3, "unverifiable")])
def test_a_run_that_kills_three_workers_is_unverifiable(monkeypatch, kills, reason):
    def die(*_):
        raise Killed

    log = log_of(dropping(1))
    with monkeypatch.context() as patch:
        patch.setattr(judging, "judge", die)
        for _ in range(kills):
            with pytest.raises(Killed):
                reasons(log, resent=True)
    assert list(reasons(log, resent=True).values()) == [reason]


def test_being_sent_again_and_again_in_an_outage_harms_no_run():
    log = log_of(dropping(1))
    assert [list(reasons(log, resent=True).values()) for _ in range(5)] == [[None]] * 5
