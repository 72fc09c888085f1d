"""Stands in for the other services, in tests of the replay service by itself."""

import base64
import json
from dataclasses import replace

import pytest

from stackproof.runs import parse_run
from stackproof_replay import intake, tasks
from stackproof_service.clock import now_ms
from stackproof_service.identity.tickets import new_ticket
from stackproof_service.messaging import broker, queues
from stackproof_service.messaging.messages import (
    Outcome,
    PlayerState,
    Settle,
    Verdict,
    Verify,
)
from stackproof_service.problems import Problem
from tests.support.runs import dropping

# Ids sort by the time at which they were made, so these players are older than anything they do.
ANN = PlayerState(id="001", username="ann", division="human")
BOB = PlayerState(id="002", username="bob", division="human")
BOSS = PlayerState(id="003", username="boss", division="human", roles=["admin"])


def taken(service, kind):
    messages = []
    while raw := broker.connection().rpop(service):
        (body,), *_ = json.loads(base64.b64decode(json.loads(raw)["body"]))
        messages.append(queues.decode(kind, body))
    return messages


def sent():
    return [log.submission for message in taken("game-logic", Verify) for log in message.logs]


def submit(run=None, *, in_tournament=False, player=ANN, received_at=None):
    run = run or dropping(1)
    if in_tournament:
        ticket = replace(new_ticket(player.id, run["mode"]), seed=run["seed"], game="a game")
        run = run | {"ticket": ticket.sealed}
    return intake.accept(parse_run(run), player, received_at or now_ms())[0]["id"]


def settle(
    run_id,
    status="verified",
    revision=1,
    reopen=None,
    *,
    outcome=None,
    rank=None,
    personal_best=False,
    flags=(),
):
    verdict = Verdict(
        run_id=run_id,
        revision=revision,
        status=status,
        outcome=outcome or Outcome(),
        rank=rank,
        personal_best=personal_best,
        flags=list(flags),
    )
    tasks.settle(Settle(verdicts=[verdict], reopen=reopen or {}))


def refused(action, *arguments):
    """The code with which a call is refused."""
    with pytest.raises(Problem) as raised:
        action(*arguments)
    return raised.value.refusal.code
