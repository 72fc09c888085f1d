"""Finds runs that share long stretches with other players' earlier runs on their seed.

Nearly every seed has one game, so stretches are indexed only once a seed has a second. A check is
then one look-up, however many runs the seed has.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.duplicates import placements
from stackproof_scoring.duplicates.models import Stretch
from stackproof_scoring.models import Result, db
from stackproof_service.storage.lookups import among

WANTED_AT_ONCE = 20

_LONG = Result.fingerprint.is_not(None)
_GAMES = (
    sa.select(Result.seed, sa.func.count(sa.case((~Result.ticketed, 1))))
    .add_columns(sa.func.min(Result.player_id), sa.func.min(Result.fingerprint))
    .add_columns(sa.func.max(Result.player_id), sa.func.max(Result.fingerprint))
    .where(among(Result.seed, "seeds"), _LONG)
    .group_by(Result.seed)
)
_FIRSTS = (
    sa.select(Stretch.digest, Result.run_id, Result.player_id, Result.received_at)
    .add_columns(Result.fingerprint, Result.ticketed)
    .join(Result, Result.run_id == Stretch.run_id)
    .where(Stretch.seed == sa.bindparam("seed"), among(Stretch.digest, "digests"))
)


@dataclass(frozen=True)
class Finding:
    detail: str | None  # How the run copies an earlier one, if it does.
    later: set[str]  # Runs that may copy this one, and were judged before it.


def contested_seeds(session: Session, results: Iterable[Result]) -> set[str]:
    """These runs' seeds that have two players or two games, and a run that may be a copy."""
    games: dict[str, set[tuple[object, object]]] = defaultdict(set)
    unticketed = set()
    for result in results:
        if result.seed and result.fingerprint:
            games[result.seed].add((result.player_id, result.fingerprint))
            if not result.ticketed:
                unticketed.add(result.seed)
    for seed, count, *ends in session.connection().execute(_GAMES, {"seeds": list(games)}):
        games[seed] |= {(ends[0], ends[1]), (ends[2], ends[3])}
        if count:
            unticketed.add(seed)
    return {seed for seed in unticketed if len(games[seed]) > 1}


def index_seed(session: Session, seed: str) -> None:
    """Index the stored runs of a seed that has become contested."""
    unindexed = (Result.seed == seed) & ~Result.indexed & Result.placements.is_not(None) & _LONG
    columns = Result.run_id, Result.seed, Result.received_at, Result.ticketed, Result.placements
    runs = sorted(session.execute(sa.select(*columns).where(unindexed)), key=_precedence)
    earliest: dict[bytes | None, Any] = {}
    for run in runs:
        earliest.setdefault(run.placements, run)
    for run in earliest.values():
        _index(session, run)
    if earliest:
        session.connection().execute(sa.update(Result).where(unindexed).values(indexed=True))


def without_placements(session: Session, seed: str) -> list[str]:
    """Runs on a seed that were judged before placements were kept: one for each game."""
    games = sa.select(sa.func.min(Result.run_id)).group_by(Result.fingerprint)
    games = games.where(Result.seed == seed, _LONG, Result.placements.is_(None))
    return list(session.scalars(games.limit(WANTED_AT_ONCE)))


def check(session: Session, result: Result) -> Finding:
    """Index a stored run on a contested seed, and compare it with the others."""
    own = placements.stretches(result.placements or b"")
    firsts = [row for row in _index(session, result) if row.player_id != result.player_id]
    earlier = {row.digest: row for row in firsts if _precedence(row) < _precedence(result)}
    later = {row.run_id for row in firsts if row.digest not in earlier and not row.ticketed}

    shared = placements.pieces_in(own, earlier)
    pieces = placements.piece_count(result.placements or b"")
    if result.ticketed or not placements.is_copy(shared, pieces):
        return Finding(None, later)
    originals = Counter((row.run_id, row.fingerprint) for row in earlier.values())
    original, fingerprint = max(originals, key=originals.__getitem__)
    which = "every piece" if fingerprint == result.fingerprint else f"{shared} pieces"
    return Finding(f"it places {which} as another player's earlier run {original} does", later)


def _index(session: Session, run: Any) -> list[sa.Row[Any]]:
    """Record the stretches that a run was first to play. Gives their first runs until now."""
    digests = set(placements.stretches(run.placements or b""))
    connection = session.connection()
    firsts = list(connection.execute(_FIRSTS, {"seed": run.seed, "digests": list(digests)}))
    digests -= {row.digest for row in firsts if _precedence(row) <= _precedence(run)}
    if digests:
        insert = db.insert(Stretch)
        connection.execute(
            insert.on_conflict_do_update(
                index_elements=["seed", "digest"], set_={"run_id": insert.excluded.run_id}
            ),
            [{"seed": run.seed, "digest": digest, "run_id": run.run_id} for digest in digests],
        )
    return firsts


def _precedence(run: Any) -> tuple[bool, int, str]:
    """A run with a ticket comes first: a spectator can send a broadcast game before its player."""
    return not run.ticketed, run.received_at, run.run_id
