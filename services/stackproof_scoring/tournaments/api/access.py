"""Who may run a tournament: its organiser and admins."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.tournaments import lookup
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.models import Match, Tournament
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import FORBIDDEN

organisers = signed_in(role="organiser")


@contextmanager
def managing(tournament_id: str) -> Iterator[tuple[Session, Tournament]]:
    with db.write() as session:
        tournament = lookup.tournament(session, tournament_id)
        require_own(tournament)
        yield session, tournament


@contextmanager
def managing_match(match_id: str) -> Iterator[tuple[Session, Match]]:
    with db.write() as session:
        match = lookup.match(session, match_id)
        require_own(match.tournament)
        yield session, match


def require_own(tournament: Tournament) -> None:
    caller = current_player()
    if caller.id != tournament.organiser_id and not caller.has_role("admin"):
        raise FORBIDDEN(f"only {tournament.organiser_name} and admins manage this tournament")


def ruling(reason: str | None = None) -> Ruling:
    return Ruling(current_player().id, reason)
