"""Who may run a tournament: its organiser, its co-organisers and admins."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.tournaments import lookup
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.models import CoOrganiser, Match, Tournament
from stackproof_service.http.blueprint import View
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import FORBIDDEN

creators = signed_in(role="organiser")


class _RollBack(Exception):
    pass


def organisers(view: View) -> View:
    """Admit those with the role, and co-organisers, who need none."""

    @wraps(view)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        caller = current_player()
        helps = sa.select(CoOrganiser.tournament_id).filter_by(player_id=caller.id).limit(1)
        if not (caller.has_role("organiser") or db.peek(helps)):
            raise FORBIDDEN("this needs the organiser role")
        return view(*args, **kwargs)

    return signed_in()(cast(View, guarded))


@contextmanager
def managing(tournament_id: str, *, dry_run: bool = False) -> Iterator[tuple[Session, Tournament]]:
    with _writing(dry_run) as session:
        yield session, own_tournament(session, tournament_id)


@contextmanager
def managing_match(match_id: str, *, dry_run: bool = False) -> Iterator[tuple[Session, Match]]:
    with _writing(dry_run) as session:
        match = lookup.match(session, match_id)
        own_tournament(session, match.tournament_id)
        yield session, match


def own_tournament(session: Session, tournament_id: str) -> Tournament:
    tournament = lookup.tournament(session, tournament_id)
    if not tournament.is_run_by(current_player()):
        raise FORBIDDEN(
            f"only {tournament.organiser_name}, the co-organisers and admins manage this tournament"
        )
    return tournament


def run_by_caller() -> sa.ColumnElement[bool]:
    caller = current_player()
    if caller.has_role("admin"):
        return sa.true()
    helps = Tournament.co_organisers.any(player_id=caller.id)
    return helps | (Tournament.organiser_id == caller.id) if caller.has_role("organiser") else helps


def ruling(reason: str | None = None) -> Ruling:
    return Ruling(current_player().id, reason)


@contextmanager
def _writing(dry_run: bool) -> Iterator[Session]:
    with suppress(_RollBack), db.write() as session:
        yield session
        if dry_run:
            raise _RollBack
