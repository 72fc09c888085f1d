"""A player's own state in their tournaments, which any page can follow with one waiting request."""

import hashlib
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy.orm import Session

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.tournaments import feed, lookup, participation
from stackproof_scoring.tournaments.api import match_views, wording
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.own_state_schemas import (
    OwnStateQuery,
    OwnStateSchema,
    TournamentBriefSchema,
)
from stackproof_scoring.tournaments.models import Entrant, Event, Match
from stackproof_scoring.tournaments.participation import Participation
from stackproof_service.batching import Batcher
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.http.paging import checked
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.identity.auth import current_player

own_state = Blueprint("own state", "Where you stand in your tournaments, and what you are told.")

MOST_NOTICES = 50
BRIEF = tuple(TournamentBriefSchema().fields)


class Reader(NamedTuple):
    player_id: str
    tournament_id: str | None
    last_notice: int | None


@own_state.get("/tournaments/mine")
@signed_in(play=True)
@rate_limit("240/minute", by_player)
@own_state.arguments(OwnStateQuery, location="query", as_kwargs=True)
@own_state.response(200, OwnStateSchema)
def show_own_tournaments(cursor: str | None, wait: float) -> Any:
    """Your state in each tournament that is not over, or ended within the hour.

    With a `cursor`, `wait` holds on until that changes or there is a notice for you.
    """
    return _follow(None, cursor, wait)


@own_state.get("/tournaments/<tournament_id>/me")
@signed_in(play=True)
@rate_limit("240/minute", by_player)
@own_state.arguments(OwnStateQuery, location="query", as_kwargs=True)
@own_state.response(200, OwnStateSchema)
def show_own_state(tournament_id: str, cursor: str | None, wait: float) -> Any:
    """As `/tournaments/mine`, for one tournament. If you are not in it, `entries` is empty."""
    return _follow(tournament_id, cursor, wait)


def _follow(tournament_id: str | None, cursor: str | None, wait: float) -> Any:
    """A cursor is the id of the last notice given, and a digest of the state given."""
    after = int(checked(cursor, "[0-9]{1,18}-[0-9a-f]{12}").split("-")[0]) if cursor else None
    reader = Reader(current_player().id, tournament_id, after)

    def look() -> View:
        state = _readers.submit(reader)
        if tournament_id and not state["entries"]:
            with db.read() as session:
                lookup.tournament(session, tournament_id)
        return state

    topic = feed.state_topic(reader.player_id)
    return long_poll.wait_for(topic, look, lambda state: state["cursor"] != cursor, wait)


def _read_states(readers: list[Reader]) -> list[View]:
    with db.read() as session:
        entered = _entries_of(session, readers)
        states = participation.of_all(session, set(chain(*entered)))
        matches = _match_views(session, states.values())
        return [
            _answer(session, reader, [_entry(states[entrant], matches) for entrant in entrants])
            for reader, entrants in zip(readers, entered, strict=True)
        ]


_readers = Batcher(_read_states)


def _entries_of(session: Session, readers: list[Reader]) -> list[list[Entrant]]:
    found = {}
    for id_ in {reader.tournament_id for reader in readers}:
        players = {reader.player_id for reader in readers if reader.tournament_id == id_}
        found[id_] = participation.entries_of(session, players, id_)
    return [found[reader.tournament_id][reader.player_id] for reader in readers]


def _match_views(session: Session, states: Iterable[Participation]) -> dict[Match | None, View]:
    shown = {match for state in states for match in (state.match, state.last_match) if match}
    views: dict[Match | None, View] = {}
    for tournament in {match.tournament for match in shown}:
        own = [match for match in shown if match.tournament is tournament]
        views.update(zip(own, match_views.matches(session, tournament, own), strict=True))
    return views


def _answer(session: Session, reader: Reader, entries: list[View]) -> View:
    player_id, tournament_id, after = reader
    if after is None:
        events, newest = [], feed.newest_notice(session, player_id)
    else:
        events = list(feed.notices(session, player_id, tournament_id, after, MOST_NOTICES))
        newest = events[-1].id if events else after
    digest = hashlib.sha256(repr(entries).encode()).hexdigest()[:12]
    return {
        "entries": entries,
        "notices": [_notice(session, event, player_id) for event in events],
        "cursor": f"{newest}-{digest}",
        "now": now_ms(),
    }


def _entry(state: Participation, matches: dict[Match | None, View]) -> View:
    tournament, attempt, run = state.entrant.tournament, state.open_attempt, state.last_run
    is_collected = state.phase == "playing" and attempt and attempt.collected_at
    return {
        "tournament": {name: getattr(tournament, name) for name in BRIEF},
        "phase": state.phase,
        "message": wording.phase_message(state),
        "can_play": state.phase in participation.CAN_PLAY,
        "match": matches.get(state.match),
        "last_match": matches.get(state.last_match),
        "opponent": match_views.player(state.opponent),
        "place": state.place,
        "attempts_left": state.attempts_left,
        "ticket": match_views.ticket(attempt) if attempt and is_collected else None,
        "last_run": run and match_views.run(run) | {"match": run.game and run.game.match_id},
    }


def _notice(session: Session, event: Event, player_id: str) -> View:
    copied = ("id", "at", "type", "match_id", "game", "cause")
    return {name: getattr(event, name) for name in copied} | {
        "tournament": lookup.tournament(session, event.tournament_id),
        "reason": wording.reason_for_players(event),
        "message": wording.notice_message(event, player_id),
    }
