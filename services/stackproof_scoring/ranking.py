"""Gives each simulated run its verdict, and its places on the boards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring import fair_play, verdicts
from stackproof_scoring.boards import bests
from stackproof_scoring.duplicates import screening
from stackproof_scoring.models import Result, db, players
from stackproof_service.messaging.messages import PlayerState, Settle, Simulation
from stackproof_service.storage.lookups import among

# Results are read and written as rows: the session's tracking of objects would double the cost.
_TABLE = db.metadata.tables["results"]
_STORED = sa.select(_TABLE).where(among(_TABLE.c.run_id, "ids"))


@dataclass
class Ranked:
    """`news` holds each result whose revision was judged just now, for the first and only time."""

    reply: Settle = field(default_factory=lambda: Settle(verdicts=[]))
    news: list[Result] = field(default_factory=list)
    records: list[Result] = field(default_factory=list)  # Newly verified, and first on a board.


def rank(session: Session, simulations: Sequence[Simulation]) -> Ranked:
    """The first verdict on a revision is final: a repeat gets that verdict again."""
    owners = players.seed(session, map(_first_copy, simulations))
    batch = [
        (simulation, verdicts.unjudged(simulation))
        for simulation in sorted(simulations, key=_arrival)
        # Replay is told of a deletion too, and drops the run.
        if not owners[simulation.submission.player_id].deleted
    ]
    results = _stored(session, [result for _, result in batch])
    any_seen_before = bool(results)
    screen = screening.Screen(session, [result for _, result in batch])
    ranked = Ranked()
    displaced: set[str] = set()
    listed_before = {run_id for run_id, r in results.items() if r.status in ("verified", "removed")}

    for simulation, result in batch:
        earlier = results.get(result.run_id)
        if earlier and earlier.revision >= result.revision:
            continue
        if wanted := screen.wanted_for(result):
            ranked.reply.wanted[result.run_id] = wanted
            continue
        _judge(session, screen, verdicts.after(earlier, simulation), result)
        if earlier:
            _save(session, [result])  # At once, since recomputing its player's bests must see it.
            if earlier.status == "verified" and _standing(earlier) != _standing(result):
                displaced.add(result.player_id)
        if (result.status == "removed") != (earlier is not None and earlier.status == "removed"):
            screen.note_decision(result)
        results[result.run_id] = result
        ranked.news.append(result)

    verified = [result for result in ranked.news if result.status == "verified"]
    for player_id in displaced:
        bests.recompute(session, owners[player_id])
    bests.offer(session, verified, owners)
    ranked.records = [
        result
        for result in verified
        if result.rank == 1 and result.personal_best and result.run_id not in listed_before
    ]
    _save(session, ranked.news)
    # A repeated message may mean that the first reply, with its runs to reopen, was lost.
    if screen.mark_doubts() or any_seen_before:
        ranked.reply.reopen.update(screening.in_doubt(session))
    flags = {simulation.submission.run_id: simulation.flags for simulation in simulations}
    ranked.reply.verdicts.extend(verdicts.as_verdict(r, flags[r.run_id]) for r in results.values())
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


def _stored(session: Session, batch: Sequence[Result]) -> dict[str, Result]:
    """The earlier verdicts on these runs. Any that lacks its placements is given them."""
    rows = session.connection().execute(_STORED, {"ids": [each.run_id for each in batch]})
    stored = {row["run_id"]: Result(**row) for row in rows.mappings()}
    lacking = {run_id for run_id, result in stored.items() if result.placements is None}
    screening.learn_placements(session, (each for each in batch if each.run_id in lacking))
    return stored


def _judge(
    session: Session, screen: screening.Screen, simulation: Simulation, result: Result
) -> None:
    if screen.is_contested(result):
        result.indexed = True
        _save(session, [result])  # The index refers to it.
    copy = screen.copy_of(result)
    repeat = None if simulation.submission.approved else screen.repeat_of(result)
    needs_review = fair_play.must_hold(session, simulation, result)
    result.status, reason = verdicts.status_of(simulation, copy or repeat, needs_review)
    result.outcome = result.outcome | {"reason": reason}


def _standing(result: Result) -> tuple[object, ...]:
    return result.status, result.key, result.live_key


def _arrival(simulation: Simulation) -> tuple[int, str]:
    return simulation.submission.received_at, simulation.submission.run_id


def _first_copy(simulation: Simulation) -> PlayerState:
    run = simulation.submission
    return PlayerState(id=run.player_id, username=run.username, division=run.division)
