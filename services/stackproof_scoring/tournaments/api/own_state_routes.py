"""A player's own state in their tournaments, which any page can follow with one waiting request."""

import hashlib
from typing import get_args

from marshmallow import Schema, fields
from sqlalchemy.orm import Session

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.tournaments import feed, lookup, participation
from stackproof_scoring.tournaments.api import match_views, wording
from stackproof_scoring.tournaments.api.match_schemas import (
    NULLABLE,
    EntrantSchema,
    MatchSchema,
    TournamentRunSchema,
    TournamentTicketSchema,
    one_of,
)
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.request_schemas import about
from stackproof_scoring.tournaments.api.settings_schemas import SEEDS
from stackproof_scoring.tournaments.models import STATUSES, Event
from stackproof_scoring.tournaments.participation import Participation
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.http.fields import Instant, Text
from stackproof_service.http.paging import checked
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.schemas import WaitQuery
from stackproof_service.identity.auth import current_player

own_state = Blueprint("own state", "Where you stand in your tournaments, and what you are told.")

MOST_NOTICES = 50


class OwnStateQuery(WaitQuery):
    cursor = Text(load_default=None, metadata=about("The `cursor` of the answer before."))


class TournamentNameSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)


class TournamentBriefSchema(TournamentNameSchema):
    mode = fields.String(required=True)
    format = fields.String(required=True)
    status = one_of(STATUSES)
    seeds = one_of(SEEDS)
    require_paced = fields.Boolean(required=True)
    closes_at = Instant(**NULLABLE)


class OwnRunSchema(TournamentRunSchema):
    match = fields.String(**NULLABLE)
    game = fields.Integer(required=True, attribute="number")


class ParticipationSchema(Schema):
    tournament = fields.Nested(TournamentBriefSchema, required=True)
    phase = one_of(get_args(participation.Phase))
    message = fields.String(required=True, metadata=about("The phase, as a sentence."))
    can_play = fields.Boolean(required=True)
    match = fields.Nested(MatchSchema, **NULLABLE, metadata=about("The open one, or the next."))
    last_match = fields.Nested(MatchSchema, **NULLABLE, metadata=about("The latest to finish."))
    opponent = fields.Nested(EntrantSchema, **NULLABLE)
    place = fields.Integer(**NULLABLE)
    attempts_left = fields.Integer(**NULLABLE)
    ticket = fields.Nested(
        TournamentTicketSchema, **NULLABLE, metadata=about("Of the game that you are playing.")
    )
    last_run = fields.Nested(OwnRunSchema, **NULLABLE)


class NoticeSchema(Schema):
    id = fields.String(required=True)
    at = Instant(required=True)
    type = fields.String(required=True, metadata=about("That of its event.", "game_began"))
    tournament = fields.Nested(TournamentNameSchema, required=True)
    match = fields.String(**NULLABLE, attribute="match_id")
    game = fields.Integer(**NULLABLE)
    cause = fields.String(**NULLABLE)
    reason = fields.String(**NULLABLE, metadata=about("The organiser's."))
    message = fields.String(required=True)


class OwnStateSchema(Schema):
    entries = fields.List(fields.Nested(ParticipationSchema), required=True)
    notices = fields.List(
        fields.Nested(NoticeSchema), required=True, metadata=about("Those since `cursor`.")
    )
    cursor = fields.String(required=True)
    now = Instant(required=True, metadata=about("The server's time, for showing clocks."))


@own_state.get("/tournaments/mine")
@signed_in(play=True)
@rate_limit("240/minute", by_player)
@own_state.arguments(OwnStateQuery, location="query", as_kwargs=True)
@own_state.response(200, OwnStateSchema)
def show_own_tournaments(cursor: str | None, wait: float) -> View:
    """Your state in each tournament that is not over, or ended within the hour.

    With a `cursor`, `wait` holds on until that changes or there is a notice for you.
    """
    return _follow(None, cursor, wait)


@own_state.get("/tournaments/<tournament_id>/me")
@signed_in(play=True)
@rate_limit("240/minute", by_player)
@own_state.arguments(OwnStateQuery, location="query", as_kwargs=True)
@own_state.response(200, OwnStateSchema)
def show_own_state(tournament_id: str, cursor: str | None, wait: float) -> View:
    """As `/tournaments/mine`, for one tournament. If you are not in it, `entries` is empty."""
    return _follow(tournament_id, cursor, wait)


def _follow(tournament_id: str | None, cursor: str | None, wait: float) -> View:
    """A cursor is the id of the last notice given, and a digest of the state given."""
    player_id = current_player().id
    after = int(checked(cursor, "[0-9]{1,18}-[0-9a-f]{12}").split("-")[0]) if cursor else None

    def look() -> View:
        with db.read() as session:
            if tournament_id:
                lookup.tournament(session, tournament_id)
            entrants = participation.entries_of(session, player_id, tournament_id)
            entries = [_entry(session, participation.of(session, one)) for one in entrants]
            if after is None:
                events, newest = [], feed.newest_notice(session, player_id)
            else:
                events = list(feed.notices(session, player_id, tournament_id, after, MOST_NOTICES))
                newest = events[-1].id if events else after
            notices = [_notice(session, event, player_id) for event in events]
        state = {"entries": entries, "notices": notices, "now": now_ms()}
        return state | {"cursor": f"{newest}-{_digest(entries)}"}

    topic = feed.state_topic(player_id)
    return long_poll.wait_for(topic, look, lambda state: state["cursor"] != cursor, wait)


def _entry(session: Session, state: Participation) -> View:
    tournament, attempt, run = state.entrant.tournament, state.open_attempt, state.last_run
    is_collected = state.phase == "playing" and attempt and attempt.collected_at
    return {
        "tournament": {
            name: getattr(tournament, name) for name in TournamentBriefSchema._declared_fields
        },
        "phase": state.phase,
        "message": wording.phase_message(state),
        "can_play": state.phase in participation.CAN_PLAY,
        "match": state.match and match_views.match(session, state.match),
        "last_match": state.last_match and match_views.match(session, state.last_match),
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


def _digest(entries: list[View]) -> str:
    return hashlib.sha256(repr(entries).encode()).hexdigest()[:12]
