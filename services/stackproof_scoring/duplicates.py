"""Finds runs that repeat another player's game: the same mode, seed and locked cells."""

from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import Result
from stackproof_service.messaging.messages import Simulation
from stackproof_service.storage.lookups import among

_arrival = sa.tuple_(Result.received_at, Result.run_id)
_KNOWN = (
    sa.select(Result.fingerprint, Result.player_id)
    .distinct()
    .where(among(Result.fingerprint, "fingerprints"))
)


def seen_twice(session: Session, simulations: Iterable[Simulation]) -> set[str | None]:
    """The fingerprints that more than one player has. Nearly always there are none."""
    new = {(s.fingerprint, s.submission.player_id) for s in simulations if s.fingerprint}
    known = session.connection().execute(_KNOWN, {"fingerprints": [each for each, _ in new]})
    owners = Counter(fingerprint for fingerprint, _ in {*new, *map(tuple, known)})
    return {fingerprint for fingerprint, count in owners.items() if count > 1}


def original_of(session: Session, simulation: Simulation) -> str | None:
    """The first run that this one copies. A ticket's seed is fresh, so its run copies none."""
    run = simulation.submission
    if run.ticketed:
        return None
    earlier = _twins(simulation).where(_arrival < (run.received_at, run.run_id))
    first = session.execute(earlier.order_by(Result.received_at, Result.run_id).limit(1)).first()
    return first.run_id if first else None


def copies_of(session: Session, simulation: Simulation) -> dict[str, int]:
    """Later runs, with their revisions, that passed only because they were judged first."""
    run = simulation.submission
    later = _twins(simulation).where(
        _arrival > (run.received_at, run.run_id),
        ~Result.ticketed,
        Result.status.in_(("verified", "held")),
    )
    return {row.run_id: row.revision for row in session.execute(later)}


def _twins(simulation: Simulation) -> sa.Select[str, int]:
    return sa.select(Result.run_id, Result.revision).where(
        Result.fingerprint == simulation.fingerprint,
        Result.player_id != simulation.submission.player_id,
    )
