"""Gives each simulated run its verdict, and its places on the boards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring import duplicates
from stackproof_scoring.boards import bests
from stackproof_scoring.models import Result, db, players
from stackproof_service.messaging.messages import (
    Outcome,
    PlayerState,
    Settle,
    Simulation,
    Status,
    Verdict,
)
from stackproof_service.storage.lookups import among

# Results are read and written as rows: the session's tracking of objects would double the cost.
_TABLE = db.metadata.tables["results"]
_STORED = sa.select(_TABLE).where(among(_TABLE.c.run_id, "ids"))


@dataclass
class Ranked:
    """`news` holds each result whose revision was judged just now, for the first and only time."""

    reply: Settle = field(default_factory=lambda: Settle(verdicts=[]))
    news: list[Result] = field(default_factory=list)


def rank(session: Session, simulations: Sequence[Simulation]) -> Ranked:
    """The first verdict on a revision is final: a repeat gets that verdict again."""
    owners = players.seed(session, map(_first_copy, simulations))
    ids = [simulation.submission.run_id for simulation in simulations]
    stored = session.connection().execute(_STORED, {"ids": ids}).mappings()
    results = {row["run_id"]: Result(**row) for row in stored}
    suspects = duplicates.seen_twice(session, simulations)
    ranked = Ranked()
    unseated: set[str] = set()

    for simulation in sorted(simulations, key=_arrival):
        run = simulation.submission
        if owners[run.player_id].deleted:
            continue  # Replay is told too, and drops the run.
        suspect = simulation.fingerprint in suspects
        if suspect:
            ranked.reply.reopen.update(duplicates.copies_of(session, simulation))
        earlier = results.get(run.run_id)
        if earlier and earlier.revision >= run.revision:
            continue
        result = _judge(
            simulation, duplicates.original_of(session, simulation) if suspect else None
        )
        if earlier and earlier.status == "verified" and _standing(earlier) != _standing(result):
            unseated.add(run.player_id)
        if earlier or suspect:
            _save(session, [result])  # At once, since queries below must see it.
        results[run.run_id] = result
        ranked.news.append(result)

    for player_id in unseated:
        bests.recompute(session, owners[player_id])
    bests.offer(session, [result for result in ranked.news if result.status == "verified"], owners)
    _save(session, ranked.news)
    ranked.reply.verdicts.extend(map(_verdict, results.values()))
    return ranked


def follow_player(session: Session, before: PlayerState | None, player: PlayerState) -> None:
    """Bring the boards in line with a ban, its lifting, a new country or a deletion."""
    if before and (bests.is_listed(before), before.country) != (
        bests.is_listed(player),
        player.country,
    ):
        bests.recompute(session, player)
    if player.deleted:
        session.execute(sa.delete(Result).filter_by(player_id=player.id))


def _save(session: Session, results: Sequence[Result]) -> None:
    rows = [{column.key: getattr(each, column.key) for column in _TABLE.c} for each in results]
    if rows:
        session.connection().execute(_upsert(db.is_sqlite), rows)


@cache
def _upsert(_dialect: object) -> sa.Executable:
    insert = db.insert(_TABLE)
    changes = {column.key: column for column in insert.excluded if column.key != "run_id"}
    return insert.on_conflict_do_update(index_elements=["run_id"], set_=changes)


def _judge(simulation: Simulation, original: str | None) -> Result:
    run = simulation.submission
    status, reason = _status(simulation, original)
    return Result(
        run_id=run.run_id,
        revision=run.revision,
        player_id=run.player_id,
        mode=run.mode,
        rules=run.rules,
        stage=run.stage,
        received_at=run.received_at,
        ticketed=run.ticketed,
        game=run.game,
        status=status,
        outcome={**vars(simulation.outcome), "reason": reason},
        key=simulation.key,
        live_key=simulation.live_key,
        fingerprint=simulation.fingerprint,
        rank=None,
        personal_best=False,
    )


def _status(simulation: Simulation, original: str | None) -> tuple[Status, dict[str, str] | None]:
    if simulation.submission.removed:
        return "removed", {"code": "removed", "detail": "a moderator took it off the boards"}
    if simulation.outcome.reason:
        return "rejected", simulation.outcome.reason
    if original:
        detail = f"it places every piece as another player's earlier run {original} does"
        return "rejected", {"code": "duplicate", "detail": detail}
    if simulation.implausible and not simulation.submission.approved:
        return "held", {"code": "implausible", "detail": simulation.implausible}
    return "verified", None


def _verdict(result: Result) -> Verdict:
    return Verdict(
        run_id=result.run_id,
        revision=result.revision,
        status=result.status,
        outcome=Outcome(**result.outcome),
        rank=result.rank,
        personal_best=result.personal_best,
    )


def _standing(result: Result) -> tuple[object, ...]:
    return result.status, result.key, result.live_key


def _arrival(simulation: Simulation) -> tuple[int, str]:
    return simulation.submission.received_at, simulation.submission.run_id


def _first_copy(simulation: Simulation) -> PlayerState:
    run = simulation.submission
    return PlayerState(id=run.player_id, username=run.username, division=run.division)
