"""A qualifier: each player makes a few attempts alone, and is placed by the best of them."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments.draw import Fixture
from stackproof_scoring.tournaments.formats.base import Format
from stackproof_scoring.tournaments.formats.tables import place_by
from stackproof_scoring.tournaments.games import merit_of
from stackproof_scoring.tournaments.models import Attempt, Entrant, Match, Tournament
from stackproof_scoring.tournaments.results import Standing
from stackproof_service.clock import now_ms


class Qualifier(Format):
    name = "qualifier"
    options: ClassVar = {"attempts": 3, "seeds": "per_player", "late_entry": False}
    columns = ("attempts_used", "run_id", "end", "ranked_ms", "score", "lines")
    has_matches = False

    def objections(self, settings: Mapping[str, Any]) -> dict[str, str]:
        if settings["seeds"] == "shared":
            return {"seeds": "a qualifier's seeds are always per_player"}
        return {}

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        return []

    def draw(self, session: Session, tournament: Tournament) -> Sequence[Match]:
        return []

    def has_play_for_a_newcomer(self, session: Session, tournament: Tournament) -> bool:
        return tournament.closes_at is None or now_ms() < tournament.closes_at

    def awaits_play(self, session: Session, tournament: Tournament) -> bool:
        if tournament.late_entry and tournament.closes_at is not None:
            return True  # Somebody may enter until then.
        done = sa.select(sa.func.count()).where(
            Attempt.entrant_id == Entrant.id,
            Attempt.status != "open",
            (Attempt.status != "held") | Attempt.late,
            Attempt.review_at.is_(None),
            ~Attempt.returned,
        )
        playing = sa.exists().where(
            Entrant.tournament_id == tournament.id,
            Entrant.may_play(),
            done.correlate(Entrant).scalar_subquery() < tournament.attempts,
        )
        return bool(session.scalar(sa.select(playing)))

    def place(self, session: Session, tournament: Tournament, table: dict[int, Standing]) -> None:
        """Of equal runs, the one received first is the better, as on the leaderboards."""
        keys: dict[int, tuple[int, ...]] = {}
        attempts = sa.select(Attempt).join(Entrant).where(Entrant.tournament_id == tournament.id)
        for attempt in session.scalars(attempts):
            seed = attempt.entrant.seed
            table[seed].attempts_used += not attempt.returned
            key = (*merit_of(attempt), -(attempt.received_at or 0))
            if attempt.counts and key > keys.get(seed, ()):
                keys[seed], table[seed].best = key, attempt
        place_by(table, keys)
