"""A tournament's events: the public feed, the audit log within it, and each player's notices."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, cast

import sqlalchemy as sa
from sqlalchemy.orm import Session, undefer

from stackproof_scoring.tournaments.models import Entrant, Event, Match, Notice, Tournament
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.identity.mentions import Mentions
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.storage.database import after_commit

EventType = Literal[
    "created",
    "edited",
    "start_failed",
    "entered",
    "withdrew",
    "checked_in",
    "check_in_undone",
    "seeded",
    "started",
    "round_paired",
    "match_opened",
    "bye",
    "player_ready",
    "player_unready",
    "game_began",
    "game_silent",
    "game_resumed",
    "attempt_began",
    "run_judged",
    "run_revised",
    "run_held",
    "attempt_returned",
    "game_finished",
    "game_tied",
    "game_voided",
    "match_finished",
    "match_flagged",
    "result_set",
    "result_undone",
    "deadline_changed",
    "disqualified",
    "reinstated",
    "player_banned",
    "player_unbanned",
    "player_deleted",
    "standings_changed",
    "closed",
    "finished",
    "reopened",
    "cancelled",
]

# Who is told of an event: every entrant, a match's players, the event's player, the organiser.
TO_EVERYONE: Final = {"started", "finished", "reopened", "cancelled", "deadline_changed"}
TO_THE_MATCH: Final = {
    "match_opened",
    "player_ready",
    "game_began",
    "game_finished",
    "game_tied",
    "game_voided",
    "run_held",
    "match_finished",
    "match_flagged",
    "result_undone",
    "deadline_changed",
}
TO_THE_PLAYER: Final = {
    "entered",
    "withdrew",
    "bye",
    "run_held",
    "attempt_returned",
    "disqualified",
    "reinstated",
}
TO_THE_ORGANISER: Final = {"run_held", "match_flagged", "start_failed"}
# After these, a waiting request for a ticket would get the same answer again.
NO_NEW_TICKET: Final = {
    "player_ready",
    "player_unready",
    "game_silent",
    "game_resumed",
    "run_judged",
    "deadline_changed",
}


class Ruling(NamedTuple):
    """Which organiser did something, and why."""

    by_id: str
    reason: str | None = None


@dataclass
class _Outbox:
    """What a transaction has to tell, once it commits."""

    events: dict[Tournament, list[Event]] = field(default_factory=dict)
    notices: list[tuple[Event, set[str]]] = field(default_factory=list)
    topics: set[str] = field(default_factory=set)


def topic(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


def match_topic(match_id: str) -> str:
    return f"match:{match_id}"


def state_topic(player_id: str) -> str:
    return f"entrant:{player_id}"


def ticket_topic(tournament_id: str, player_id: str) -> str:
    return f"ticket:{tournament_id}:{player_id}"


def record(
    session: Session,
    about: Tournament | Match,
    type_: EventType,
    entrant: Entrant | None = None,
    *,
    game: int | None = None,
    deadline: int | None = None,
    cause: str | None = None,
    ruling: Ruling | None = None,
) -> Event:
    """Add an event. What the transaction changes is attached to its events as it commits."""
    match, tournament = (about, about.tournament) if isinstance(about, Match) else (None, about)
    event = Event(at=now_ms(), type=type_, game=game, deadline=deadline, cause=cause, changes=None)
    event.tournament_id = tournament.id
    if match:
        event.match_id, event.match_number = match.id, match.number
    if entrant:
        event.player_id = entrant.player_id
    if ruling:
        event.by_id, event.reason = ruling
    session.add(event)

    if match:
        concerned = {one.player_id for one in match.players}
    elif type_ in TO_EVERYONE or type_ in ("round_paired", "closed", "edited"):
        concerned = {one.player_id for one in tournament.entrants}
    else:
        concerned = {entrant.player_id} if entrant else set()
    told = _told_of(event, concerned, tournament)
    outbox = _outbox(session)
    outbox.events.setdefault(tournament, []).append(event)
    outbox.notices.append((event, told))
    outbox.topics.add(topic(tournament.id))
    notify_state(session, *concerned, *told)
    if type_ not in NO_NEW_TICKET:
        outbox.topics.update(ticket_topic(tournament.id, player_id) for player_id in concerned)
    return event


def notify_state(session: Session, *player_ids: str) -> None:
    """After the commit, wake the requests that follow these players' own state."""
    _outbox(session).topics.update(map(state_topic, player_ids))


def notify_matches(session: Session, *match_ids: str) -> None:
    """After the commit, wake those who watch these matches."""
    _outbox(session).topics.update(map(match_topic, match_ids))


def take_recorded(session: Session) -> dict[Tournament, list[Event]]:
    """This transaction's events, each once."""
    if "feed" not in session.info:
        return {}
    outbox = _outbox(session)
    events, outbox.events = outbox.events, {}
    return events


def store_notices(session: Session) -> None:
    """Call it once this transaction's events have their ids."""
    outbox = _outbox(session)
    pending, outbox.notices = outbox.notices, []
    rows = [
        {"player_id": player_id, "event_id": event.id}
        for event, told in pending
        for player_id in told
    ]
    if rows:
        session.connection().execute(sa.insert(Notice), rows)


def notices(
    session: Session, player_id: str, tournament_id: str | None, cursor: int, count: int
) -> Sequence[Event]:
    theirs = (
        sa.select(Event).join(Notice).where(Notice.player_id == player_id, Notice.event_id > cursor)
    )
    if tournament_id:
        theirs = theirs.where(Event.tournament_id == tournament_id)
    return session.scalars(theirs.order_by(Notice.event_id).limit(count)).all()


def newest_notice(session: Session, player_id: str) -> int:
    last = sa.select(sa.func.max(Notice.event_id)).filter_by(player_id=player_id)
    return session.scalar(last) or 0


def forget_notices(session: Session, player_id: str) -> None:
    session.execute(sa.delete(Notice).filter_by(player_id=player_id))


def remove_mentions(session: Session, player: PlayerState) -> None:
    """Take a deleted player's names out of the reasons for rulings where they had entered."""
    mentions = Mentions(player)
    entered = sa.select(Event.tournament_id).filter_by(player_id=player.id)
    rulings = sa.select(Event).where(Event.tournament_id.in_(entered), Event.reason.is_not(None))
    for event in session.scalars(rulings).all():
        event.reason = event.reason and mentions.removed_from(event.reason)


def newest(session: Session, tournament_id: str) -> int:
    last = sa.select(sa.func.max(Event.id)).filter_by(tournament_id=tournament_id)
    return session.scalar(last) or 0


def since(session: Session, tournament: Tournament, cursor: int, count: int) -> Sequence[Event]:
    """Writers take turns, so ids rise in the order of commits and a cursor misses nothing."""
    events = sa.select(Event).filter_by(tournament_id=tournament.id).where(Event.id > cursor)
    events = events.options(undefer(Event.changes))
    return session.scalars(events.order_by(Event.id).limit(count)).all()


def rulings(
    session: Session, tournament: Tournament, before: int | None, count: int
) -> Sequence[Event]:
    events = sa.select(Event).filter_by(tournament_id=tournament.id).where(Event.by_id.is_not(None))
    if before is not None:
        events = events.where(Event.id < before)
    return session.scalars(events.order_by(Event.id.desc()).limit(count)).all()


def _told_of(event: Event, concerned: set[str], tournament: Tournament) -> set[str]:
    is_own_doing = event.type in ("entered", "withdrew") and not (event.by_id or event.cause)
    types = TO_THE_MATCH if event.match_id else TO_EVERYONE | TO_THE_PLAYER | TO_THE_ORGANISER
    if is_own_doing or event.type not in types:
        return set()
    if event.type == "player_ready":
        return concerned - {event.player_id}
    if event.type not in TO_THE_ORGANISER:
        return concerned
    return concerned | {
        tournament.organiser_id,
        *(one.player_id for one in tournament.co_organisers),
    }


def _outbox(session: Session) -> _Outbox:
    if "feed" not in session.info:
        session.info["feed"] = outbox = _Outbox()
        after_commit(session, lambda: long_poll.notify(*outbox.topics))
    return cast(_Outbox, session.info["feed"])
