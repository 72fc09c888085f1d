"""Where one player stands in a tournament: what they can do now, and what comes next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session, contains_eager

from stackproof_scoring.tournaments import lookup, outages, standings
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import (
    UNFINISHED,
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
    attempts: list[Attempt] = field(default_factory=list)
    match: Match | None = None
    last_match: Match | None = None
    place: int | None = None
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


def entries_of(
    session: Session, player_ids: Collection[str], tournament_id: str | None
) -> dict[str, list[Entrant]]:
    """Each player's entry in one tournament, or else in those that are not long over."""
    is_recent = Tournament.finished_at.is_(None) | (Tournament.finished_at > now_ms() - RECENT_MS)
    which = Tournament.id == tournament_id if tournament_id else is_recent
    query = (
        sa.select(Entrant)
        .join(Tournament)
        .options(contains_eager(Entrant.tournament))
        .where(Entrant.player_id.in_(player_ids), which)
        .order_by(Tournament.status != "running", Tournament.id.desc())
    )
    found: dict[str, list[Entrant]] = {player_id: [] for player_id in player_ids}
    for entrant in session.scalars(query):
        found[entrant.player_id].append(entrant)
    return {player_id: entries[:MOST_LISTED] for player_id, entries in found.items()}


def of_all(session: Session, entrants: Collection[Entrant]) -> dict[Entrant, Participation]:
    """In a few queries however many they are, since a round concerns all its players at once."""
    if not entrants:
        return {}
    states = {entrant.id: Participation(entrant) for entrant in entrants}
    _add_matches(session, states)
    attempts = sa.select(Attempt).where(Attempt.entrant_id.in_(states)).order_by(Attempt.id)
    for attempt in session.scalars(attempts):
        states[attempt.entrant_id].attempts.append(attempt)
    for tournament in {entrant.tournament for entrant in entrants}:
        theirs = [entrant for entrant in entrants if entrant.tournament is tournament]
        for entrant, place in zip(theirs, _places(session, tournament, theirs), strict=True):
            states[entrant.id].place = place
    for state in states.values():
        state.phase = _phase(session, state)
    return {state.entrant: state for state in states.values()}


def _add_matches(session: Session, states: dict[int, Participation]) -> None:
    theirs = sa.select(Side.entrant_id, Match.id, Match.status).join(Match)
    # Of each player's, the open match comes first, then those to come, then the latest finished.
    order = Match.status != "open", sa.func.coalesce(Match.finished_at, 0).desc(), Match.number
    current: dict[Any, str] = {}
    last: dict[Any, str] = {}
    for entrant_id, match_id, status in session.execute(
        theirs.where(Side.entrant_id.in_(states)).order_by(*order)
    ):
        if status in (*UNFINISHED, "finished"):
            (last if status == "finished" else current).setdefault(entrant_id, match_id)
    wanted = Match.id.in_({*current.values(), *last.values()})
    matches = {match.id: match for match in lookup.with_games(session, wanted)}
    for entrant_id, state in states.items():
        state.match = matches.get(current.get(entrant_id, ""))
        state.last_match = matches.get(last.get(entrant_id, ""))


def _places(
    session: Session, tournament: Tournament, entrants: Sequence[Entrant]
) -> Sequence[int | None]:
    places = (PublishedStandings.rows[(one.player_id, "place")].as_integer() for one in entrants)
    published = sa.select(*places).where(PublishedStandings.tournament_id == tournament.id)
    if found := session.execute(published).first():
        return list(found)
    table = standings.standings(session, tournament)  # It has had no event since an upgrade.
    by_entrant = {standing.entrant: standing.place for standing in table}
    return [by_entrant[entrant] for entrant in entrants]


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
