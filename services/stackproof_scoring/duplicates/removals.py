"""Keeps a game that a moderator removed off the boards, whichever run it is sent in.

This holds for short games and puzzles too, and for the player's own runs.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.duplicates import placements
from stackproof_scoring.models import REMOVED, Result
from stackproof_service.storage.lookups import among

_GAMES = sa.select(
    Result.run_id,
    Result.player_id,
    Result.mode,
    Result.stage,
    Result.seed,
    Result.received_at,
    Result.ticketed,
    Result.placements,
)
_REMOVED = sa.union_all(
    _GAMES.where(sa.text(REMOVED), among(Result.player_id, "players")),
    _GAMES.where(sa.text(REMOVED), among(Result.seed, "seeds")),
)


def removed_near(session: Session, results: Sequence[Result]) -> dict[str, Any]:
    """The removed runs of these runs' players and seeds, by id. Nearly always there are none."""
    keys = {
        "players": list({result.player_id for result in results}),
        "seeds": list({result.seed for result in results if result.seed}),
    }
    return {row.run_id: row for row in session.connection().execute(_REMOVED, keys)}


def may_repeat(run: Any, removed: Any) -> bool:
    """Whether the placements of the two runs are worth comparing."""
    if run.run_id == removed.run_id:
        return False
    if run.stage or removed.stage:  # Two people may well solve a puzzle alike.
        return _puzzle(run) == _puzzle(removed)
    is_own = run.player_id == removed.player_id
    if None in (run.seed, removed.seed):  # A short game, judged before seeds were kept.
        return is_own and run.mode == removed.mode and not (run.ticketed and run.seed)
    # A ticket's seed was secret, so another player can only have it from the replay.
    is_taken = removed.ticketed and not run.ticketed and run.received_at > removed.received_at
    return bool(run.seed == removed.seed and (is_own or is_taken))


def repeats(run: Any, removed: Any) -> bool:
    if not (may_repeat(run, removed) and run.placements and run.seed == removed.seed):
        return False
    if run.stage or run.player_id != removed.player_id:
        return bool(run.placements == removed.placements)
    return placements.is_mostly(run.placements, removed.placements or b"")


def affected_by(session: Session, decided: Result) -> set[str]:
    """The runs to judge again because this one has been removed, or is no longer."""
    own = _GAMES.where(Result.player_id == decided.player_id, Result.mode == decided.mode)
    near = sa.union_all(own, _GAMES.where(Result.seed == decided.seed)) if decided.seed else own
    return {
        run.run_id
        for run in session.execute(near)
        if (may_repeat(run, decided) if run.placements is None else repeats(run, decided))
    }


def _puzzle(run: Any) -> tuple[str, str, str | None]:
    return run.player_id, run.mode, run.stage
