"""Where one player stands in a tournament: what they can do now, and what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal, cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import lookup, outages, standings
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import (
    Attempt,
    Entrant,
    Match,
    PublishedStandings,
    Side,
    Tournament,
)
from stackproof_service.clock import now_ms

Phase = Literal[
    "registered",
    "check_in",
    "waiting",
    "to_play",
    "ready",
    "playing",
    "awaiting_result",
    "held",
    "overdue",
    "done",
    "out",
    "cancelled",
]
CAN_PLAY: Final = ("to_play", "ready", "playing")
RECENT_MS: Final = 60 * 60 * 1000
MOST_LISTED: Final = 50


@dataclass
class Participation:
    entrant: Entrant
    attempts: Sequence[Attempt]
    match: Match | None
    last_match: Match | None
    place: int | None
    phase: Phase = "registered"

    @property
    def side(self) -> Side | None:
        return self.match.side_of(self.entrant) if self.match else None

    @property
    def opponent(self) -> Entrant | None:
        return self.side.other.entrant if self.side else None

    @property
    def open_attempt(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.status == "open"), None)

    @property
    def last_run(self) -> Attempt | None:
        return next((attempt for attempt in reversed(self.attempts) if attempt.outcome), None)

    @property
    def attempts_left(self) -> int | None:
        allowed = self.entrant.tournament.attempts
        spent = sum(not attempt.returned for attempt in self.attempts)
        return None if allowed is None else max(0, allowed - spent)


def entries_of(session: Session, player_id: str, tournament_id: str | None) -> Sequence[Entrant]:
    """A player's entry in one tournament, or else in those that are not long over."""
    entries = sa.select(Entrant).filter_by(player_id=player_id).join(Tournament)
    if tournament_id:
        return session.scalars(entries.where(Tournament.id == tournament_id)).all()
    is_recent = Tournament.finished_at.is_(None) | (Tournament.finished_at > now_ms() - RECENT_MS)
    running_first = Tournament.status != "running", Tournament.id.desc()
    return session.scalars(
        entries.where(is_recent).order_by(*running_first).limit(MOST_LISTED)
    ).all()


def of(session: Session, entrant: Entrant) -> Participation:
    attempts = sa.select(Attempt).filter_by(entrant_id=entrant.id).order_by(Attempt.id)
    listed = format_of(entrant.tournament).is_listed()
    to_come = session.scalars(lookup.unfinished_matches(entrant).where(listed)).all()
    theirs = sa.select(Side.match_id).filter_by(entrant_id=entrant.id)
    finished = sa.select(Match).where(Match.id.in_(theirs), Match.finished_at.is_not(None))
    latest = finished.order_by(Match.finished_at.desc(), Match.number.desc()).limit(1)
    state = Participation(
        entrant,
        session.scalars(attempts).all(),
        match=min(to_come, key=lambda match: match.status != "open", default=None),
        last_match=session.scalar(latest),
        place=_place(session, entrant),
    )
    state.phase = _phase(session, state)
    return state


def _place(session: Session, entrant: Entrant) -> int | None:
    place = PublishedStandings.rows[(entrant.player_id, "place")].as_integer()
    published = sa.select(place).where(PublishedStandings.tournament_id == entrant.tournament_id)
    if found := session.execute(published).first():
        return cast(int | None, found[0])
    table = standings.standings(
        session, entrant.tournament
    )  # It has had no event since an upgrade.
    return next(standing.place for standing in table if standing.entrant is entrant)


def _phase(session: Session, state: Participation) -> Phase:
    entrant, tournament = state.entrant, state.entrant.tournament
    if tournament.status == "cancelled":
        return "cancelled"
    if entrant.out:
        return "out"
    if tournament.status == "registration":
        is_open = tournament.check_in and (tournament.check_in_opens_at or 0) <= now_ms()
        return "check_in" if is_open and not entrant.checked_in else "registered"
    if tournament.status == "finished":
        return "done"
    if not format_of(tournament).has_matches:
        return _solo_phase(session, state)
    if state.side and state.side.match.status == "open":
        return _match_phase(session, state.side, state.open_attempt)
    has_more = state.match or format_of(tournament).has_rounds_to_draw(session, tournament)
    return "waiting" if has_more else "done"


def _solo_phase(session: Session, state: Participation) -> Phase:
    tournament = state.entrant.tournament
    if not outages.has_passed(session, tournament, tournament.closes_at):
        if state.open_attempt:
            return "playing"
        if state.attempts_left:
            return "to_play"
    return "held" if any(attempt.awaits_moderator for attempt in state.attempts) else "done"


def _match_phase(session: Session, side: Side, attempt: Attempt | None) -> Phase:
    match = side.match
    if match.is_held and attempt is None:
        return "held"
    if outages.has_passed(session, match.tournament, match.deadline):
        return "overdue"
    if attempt:
        return "to_play" if attempt.issued_at is None else "playing"
    if match.current_game:
        return "awaiting_result"
    return "ready" if (side.ready_until or 0) > now_ms() else "to_play"
