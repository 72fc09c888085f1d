"""Finding a tournament and its parts, or saying why not."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from stackproof_scoring.models import players
from stackproof_scoring.tournaments.models import UNFINISHED, Entrant, Game, Match, Side, Tournament
from stackproof_scoring.tournaments.refusals import ALREADY_STARTED, NOT_ENTERED, NOT_RUNNING
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import NOT_FOUND, quoted
from stackproof_service.storage.lookups import existing

STATUS_WORDS = {
    "registration": "has not started",
    "running": "has started",
    "finished": "has finished",
    "cancelled": "was cancelled",
}


def tournament(session: Session, tournament_id: str) -> Tournament:
    return existing(session, Tournament, tournament_id, "tournament")


def match(session: Session, match_id: str) -> Match:
    found = session.get(Match, match_id)
    if found is None or found.status == "skipped":
        raise NOT_FOUND(f"there is no match {quoted(match_id)}")
    return found


def entrant(session: Session, tournament: Tournament, player_id: str) -> Entrant | None:
    return session.scalar(
        sa.select(Entrant).filter_by(tournament_id=tournament.id, player_id=player_id)
    )


def entrant_named(session: Session, tournament: Tournament, username: str) -> Entrant:
    player = players.named(session, username)
    found = entrant(session, tournament, player.id)
    if found is None:
        raise NOT_FOUND(f"{player.username} is not in this tournament")
    return found


def own_entry(session: Session, tournament: Tournament, caller: PlayerState) -> Entrant:
    found = entrant(session, tournament, caller.id)
    if found is None:
        raise NOT_ENTERED(f"{caller.username} is not in this tournament")
    return found


def unfinished_matches(entrant: Entrant) -> sa.Select[Match]:
    """A player's matches to come, in playing order."""
    theirs = sa.select(Side.match_id).where(Side.entrant_id == entrant.id)
    # As a negation, so that no planner prefers the index of every tournament's open matches.
    unfinished = Match.status.not_in(("finished", "skipped", "cancelled"))
    return sa.select(Match).where(Match.id.in_(theirs), unfinished).order_by(Match.number)


def with_games(session: Session, which: sa.ColumnElement[bool]) -> Sequence[Match]:
    """These matches, with their games and attempts, in a few queries however many they are."""
    games = selectinload(Match.games).joinedload(Game.attempts)
    return session.scalars(sa.select(Match).where(which).options(games)).all()


def has_unfinished_match(session: Session, tournament: Tournament) -> bool:
    left = sa.exists().where(Match.status.in_(UNFINISHED), Match.tournament_id == tournament.id)
    return bool(session.scalar(sa.select(left)))


def require_status(tournament: Tournament, *allowed: str) -> None:
    if tournament.status not in allowed:
        refusal = ALREADY_STARTED if allowed == ("registration",) else NOT_RUNNING
        raise refusal(f"the tournament {STATUS_WORDS[tournament.status]}")
