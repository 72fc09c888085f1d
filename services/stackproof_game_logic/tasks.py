"""The worker's one task: re-simulate runs, and pass what it finds to scoring."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis

from stackproof_game_logic import judging
from stackproof_game_logic.broadcasts import store
from stackproof_game_logic.broadcasts.broadcast import Broadcast
from stackproof_service.logs import log as logger
from stackproof_service.messaging import broker, queues
from stackproof_service.messaging.messages import Log, Rank, Simulation, Submission, Verify
from stackproof_service.messaging.queues import handles

MOST_UNFINISHED_STARTS = 3
STARTS_KEPT_SECONDS = 3600


@handles(Verify)
def verify(message: Verify) -> None:
    """Nothing is stored, and scoring keeps a revision's first answer, so a repeat is harmless."""
    simulations = []
    broadcasts = _broadcasts_of(message.logs)
    for log in message.logs:
        run_id = log.submission.run_id
        if not judging.can_judge(log.submission):
            logger.warning("run left for a newer worker", service="game-logic", run_id=run_id)
            continue
        judge = _judge_suspect if message.resent else _judge
        simulations.append(judge(log, broadcasts.get(run_id)))
        logger.info("run simulated", service="game-logic", run_id=run_id)
    if simulations:
        queues.send("scoring", Rank(simulations=simulations))


def _broadcasts_of(logs: list[Log]) -> dict[str, Broadcast | None]:
    """By run. Only a first verdict looks, so nothing broadcast later can take a run back.

    If Redis does not answer, no verdict could be sent either, and replay sends the runs again.
    """
    tickets = {
        log.submission.run_id: log.ticket_id
        for log in logs
        if log.ticket_id and log.submission.revision == 1
    }
    return dict(zip(tickets, store.read(list(tickets.values())), strict=True))


def _judge(log: Log, broadcast: Broadcast | None) -> Simulation:
    try:
        return judging.judge(log, broadcast)
    except Exception:
        logger.exception("engine failed", service="game-logic", run_id=log.submission.run_id)
        return judging.refuse(log.submission, "unverifiable", "the engine failed on this log")


def _judge_suspect(log: Log, broadcast: Broadcast | None) -> Simulation:
    """A run that went silent may be what killed a worker, and must not do so for ever."""
    with _counted_start(log.submission) as unfinished:
        if unfinished < MOST_UNFINISHED_STARTS:
            return _judge(log, broadcast)
    detail = f"{unfinished} workers started on this log, and none finished"
    return judging.refuse(log.submission, "unverifiable", detail)


@contextmanager
def _counted_start(submission: Submission) -> Iterator[int]:
    """Yields how many earlier starts never finished. If Redis forgets, the count starts anew."""
    key = f"stackproof:starts:{submission.run_id}:{submission.revision}"
    starts = 1
    with suppress(redis.RedisError):
        pipeline = broker.connection().pipeline()
        pipeline.incr(key)
        pipeline.expire(key, STARTS_KEPT_SECONDS)
        starts, _ = pipeline.execute()
    yield starts - 1
    with suppress(redis.RedisError):
        broker.connection().delete(key)
