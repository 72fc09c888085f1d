"""Puts a batch of runs through both checks, and finds the runs that must be judged again."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.duplicates import copies, removals
from stackproof_scoring.models import IN_DOUBT, Result
from stackproof_service.storage.lookups import among


class Screen:
    """Give it a batch's runs in their order of arrival."""

    def __init__(self, session: Session, results: Sequence[Result]) -> None:
        self._session = session
        self._contested = copies.contested_seeds(session, results)
        for seed in self._contested:
            copies.index_seed(session, seed)
        self._removed = removals.removed_near(session, results)
        self._in_doubt: set[str] = set()
        self._decided: list[Result] = []

    def is_contested(self, result: Result) -> bool:
        return result.fingerprint is not None and result.seed in self._contested

    def wanted_for(self, result: Result) -> list[str]:
        """Runs whose placements must be known first: they were judged before any were kept."""
        wanted = [
            removed.run_id
            for removed in self._removed.values()
            if removed.placements is None and removals.may_repeat(result, removed)
        ]
        if result.seed and self.is_contested(result) and not result.ticketed:
            wanted += copies.without_placements(self._session, result.seed)
        return [run_id for run_id in wanted if run_id != result.run_id]

    def copy_of(self, result: Result) -> str | None:
        """How a run, which is stored if its seed is contested, copies another player's."""
        if not self.is_contested(result):
            return None
        finding = copies.check(self._session, result)
        self._in_doubt |= finding.later
        return finding.detail

    def repeat_of(self, result: Result) -> str | None:
        """How a run repeats a removed one."""
        for removed in self._removed.values():
            if removals.repeats(result, removed):
                return f"it repeats run {removed.run_id}, which a moderator removed"
        return None

    def note_decision(self, result: Result) -> None:
        """A run has been removed, or is no longer."""
        self._decided.append(result)
        if result.status == "removed":
            self._removed[result.run_id] = result
        else:
            self._removed.pop(result.run_id, None)

    def mark_doubts(self) -> bool:
        """Once the batch is stored, mark the verdicts that it puts in doubt. Says if any are."""
        for result in self._decided:
            self._in_doubt |= removals.affected_by(self._session, result)
        if self._in_doubt:
            mark = sa.update(Result).where(among(Result.run_id, "ids")).values(in_doubt=True)
            self._session.connection().execute(
                mark.where(Result.status != "removed"), {"ids": list(self._in_doubt)}
            )
        return bool(self._in_doubt)


def in_doubt(session: Session) -> dict[str, int]:
    """Runs to judge again, with their revisions. Each is listed until it has been."""
    marked = sa.select(Result.run_id, Result.revision).where(sa.text(IN_DOUBT))
    return dict(session.execute(marked).all())


def learn_placements(session: Session, results: Iterable[Result]) -> None:
    """Give placements to stored runs that lack them, and to the runs of the very same game."""
    for result in results:
        same_game = Result.run_id == result.run_id
        if result.fingerprint:
            same_game |= (Result.seed == result.seed) & (Result.fingerprint == result.fingerprint)
        session.connection().execute(
            sa.update(Result)
            .where(same_game, Result.placements.is_(None))
            # Empty if the log no longer simulates, so that it is not asked for again.
            .values(placements=result.placements or b"")
            .values(seed=sa.func.coalesce(Result.seed, result.seed))
        )
