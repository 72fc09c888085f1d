"""Gives each transaction's events what it changed, so that a page need not fetch anything again.

That is written once, as the transaction commits, however many spectators read it. It is stored
without usernames, so that a new name or a deletion shows in old events too.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from stackproof_scoring.models import players
from stackproof_scoring.tournaments import feed
from stackproof_scoring.tournaments.api import match_views, views
from stackproof_scoring.tournaments.api.match_schemas import MatchSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.response_schemas import (
    StandingSchema,
    TournamentSummarySchema,
)
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import (
    UNFINISHED,
    Attempt,
    Entrant,
    Event,
    Game,
    Match,
    PublishedStandings,
    Side,
    Tournament,
)
from stackproof_scoring.webhooks import outbox
from stackproof_service.storage.lookups import among

# Standings cost more the more entrants there are. Above this many they are published once a second,
# so that a result does not.
PUBLISHED_AT_ONCE: Final = 64
# Writing out a larger draw would keep every other writer waiting for seconds, so pages fetch it.
MOST_WAITING_MATCHES: Final = 256
NEW_STATUS: Final = {"started", "finished", "reopened", "cancelled"}
NEW_MATCHES: Final = {"started", "round_paired"}
WITHIN_A_MATCH: Final = {"player_ready", "player_unready", "game_began", "run_judged", "run_held"}
# These leave a match's `version` as it is, so its spectators are not woken.
SAME_VERSION: Final = {"player_ready", "player_unready", "run_judged"}
# Other players' results change these, and their owner is not woken for that.
RELATIVE: Final = {"place", "tie_breaks", "seed"}

_MATCH, _STANDING, _SUMMARY = MatchSchema(), StandingSchema(), TournamentSummarySchema()
_NAMES = sa.select(players.table.c.id, players.table.c.username).where(
    among(players.table.c.id, "ids")
)


def has_stale_standings(session: Session) -> bool:
    return bool(session.scalar(sa.select(_stale().exists())))


def publish_stale_standings(session: Session) -> None:
    for tournament in session.scalars(_stale()).all():
        if changes := _standings_changes(session, tournament):
            event = feed.record(session, tournament, "standings_changed")
            event.changes = _without_names(changes)


def add_names(session: Session, events: Sequence[View]) -> None:
    named = [player for event in events for player in _players_in(event["changes"])]
    if named:
        ids = list({player["id"] for player in named})
        names = dict(session.execute(_NAMES, {"ids": ids}).all())
        for player in named:
            player["username"] = names[player["id"]]


@sa.event.listens_for(Session, "before_flush")
def _note_changed_rows(session: Session, *_: object) -> None:
    changed = session.info.setdefault("changed_rows", set())
    for row in chain(session.new, session.dirty, session.deleted):
        if isinstance(row, Tournament | Match | Side | Game | Attempt):
            changed.add(row)


@sa.event.listens_for(Session, "before_commit")
def publish(session: Session) -> None:
    """Complete the events recorded so far. A commit does this by itself."""
    recorded = feed.take_recorded(session)
    if not recorded:
        return
    session.flush()
    changed = session.info.pop("changed_rows", set())
    for tournament, events in recorded.items():
        if sa.inspect(tournament).deleted:
            continue
        _attach_matches(session, tournament, events, changed)
        _attach(events[-1], _tournament_changes(session, tournament, events, changed))
        outbox.add_events(session, tournament, events)
    feed.store_notices(session)


def _attach_matches(
    session: Session, tournament: Tournament, events: list[Event], changed: set[Any]
) -> None:
    """A match goes with the last event about it, or else with the last of all."""
    touched = {match for match in map(_match_of, changed) if match}
    touched = {match for match in touched if match.tournament_id == tournament.id}
    removed = {match for match in touched if sa.inspect(match).deleted}
    last_about = {event.match_id: event for event in events if event.match_id}
    which: sa.ColumnElement[bool] = Match.id.in_(
        {match.id for match in touched} | last_about.keys()
    )
    if any(event.type in NEW_MATCHES for event in events):
        waiting = sa.select(Match.id).filter_by(tournament_id=tournament.id, status="waiting")
        if session.scalar(waiting.offset(MOST_WAITING_MATCHES).limit(1)):
            _attach(events[-1], {"refetch_matches": True})
        else:
            which |= Match.status.in_(UNFINISHED)
    listed = _listed(session, tournament, which)
    if any(event.type not in SAME_VERSION for event in events):
        feed.notify_matches(session, *(match.id for match in touched.union(listed)))

    by_event: dict[Event, list[View]] = {}
    for match, view in zip(listed, match_views.matches(session, tournament, listed), strict=True):
        by_event.setdefault(last_about.get(match.id, events[-1]), []).append(_MATCH.dump(view))
        feed.notify_state(session, *(entrant.player_id for entrant in match.players))
    for event, matches in by_event.items():
        _attach(event, {"matches": matches})
    if gone := (removed | touched).difference(listed):
        _attach(events[-1], {"removed_matches": sorted(match.id for match in gone)})


def _listed(
    session: Session, tournament: Tournament, which: sa.ColumnElement[bool]
) -> Sequence[Match]:
    listed = sa.select(Match).filter_by(tournament_id=tournament.id)
    listed = listed.where(which, format_of(tournament).is_listed()).order_by(Match.number)
    return session.scalars(listed.options(selectinload(Match.games))).all()


def _match_of(row: object) -> Match | None:
    if isinstance(row, Attempt):
        row = row.game
    if isinstance(row, Side | Game):
        row = row.match
    return row if isinstance(row, Match) else None


def _tournament_changes(
    session: Session, tournament: Tournament, events: list[Event], changed: set[Any]
) -> View:
    types = {
        event.type for event in events if not (event.match_id and event.type in WITHIN_A_MATCH)
    }
    if not types - {"standings_changed"}:
        return {}
    changes: View = {}
    if tournament in changed or types & {"entered", "withdrew", "round_paired"}:
        changes["tournament"] = _SUMMARY.dump(views.summaries(session, [tournament])[0])
    beyond_limit = sa.select(Entrant.id).filter_by(tournament_id=tournament.id)
    if types & NEW_STATUS or not session.scalar(beyond_limit.offset(PUBLISHED_AT_ONCE).limit(1)):
        return changes | _standings_changes(session, tournament)
    tournament.standings_stale = True
    return changes


def _standings_changes(session: Session, tournament: Tournament) -> View:
    """What differs from the standings that were last published, which these then replace."""
    tournament.standings_stale = False
    published = session.get(PublishedStandings, tournament.id)
    if published is None:
        session.add(published := PublishedStandings(tournament_id=tournament.id, rows={}))
    before = published.rows
    rows = _without_names(_STANDING.dump(views.standing_rows(session, tournament), many=True))
    published.rows = after = {row["player"]["id"]: row for row in rows}

    differences: dict[str, View | None] = dict.fromkeys(before.keys() - after.keys())
    for player_id, row in after.items():
        old = before.get(player_id, {})
        if new := {name: value for name, value in row.items() if (name, value) not in old.items()}:
            differences[player_id] = new
            if new.keys() - RELATIVE:
                feed.notify_state(session, player_id)
    changes: View = {"standings": differences} if differences else {}
    if list(before) != list(after):
        changes["order"] = [row["seed"] for row in rows]
    return changes


def _attach(event: Event, changes: View) -> None:
    if changes:
        event.changes = (event.changes or {}) | _without_names(changes)


def _without_names(value: Any) -> Any:
    for player in _players_in(value):
        player["username"] = None
    return value


def _players_in(value: object) -> Iterator[View]:
    if isinstance(value, dict) and "username" in value:
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            if isinstance(inner, dict | list):
                yield from _players_in(inner)


def _stale() -> sa.Select[Tournament]:
    return sa.select(Tournament).where(Tournament.standings_stale)
