"""The JSON that the tournament routes answer with."""

from collections.abc import Iterable
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from stackproof_scoring.tournaments.api.request_schemas import DIVISIONS, SEEDS, SourceSchema, about
from stackproof_scoring.tournaments.feed import EventType
from stackproof_scoring.tournaments.formats import BRACKETS, FORMATS
from stackproof_scoring.tournaments.models import (
    MATCH_STATUSES,
    PLAYED_OUT,
    STATUSES,
)
from stackproof_service.http.fields import Instant
from stackproof_service.http.schemas import PlayerSchema, TicketSchema, TimedResultSchema

NULLABLE: dict[str, Any] = {"required": True, "allow_none": True}


def _one_of(words: Iterable[str], *, null: bool = False, **options: Any) -> fields.String:
    choices = [*words, None] if null else words
    return fields.String(
        required=True, allow_none=null, validate=validate.OneOf(choices), **options
    )


class TournamentRunSchema(TimedResultSchema):
    player = fields.Nested(PlayerSchema, required=True)
    run_id = fields.String(required=True)
    received_at = Instant(required=True)
    status = _one_of(("verified", "rejected", "held", "removed"))
    counts = fields.Boolean(
        required=True, metadata=about("In time, live, legal, and paced if that is required.")
    )


class StandingSchema(Schema):
    place = fields.Integer(
        **NULLABLE, metadata=about("Null before the start, and while still in a bracket.", 3)
    )
    player = fields.Nested(PlayerSchema, required=True)
    seed = fields.Integer(required=True)
    status = _one_of(("active", "eliminated", "disqualified", "banned", "deleted"))
    checked_in = fields.Boolean(required=True)
    flag = _one_of(["revised"], null=True, metadata=about("A run changed after the finish."))
    wins = fields.Integer(required=True)
    losses = fields.Integer(required=True)
    byes = fields.Integer(required=True)
    points = fields.Integer(required=True, metadata=about("Match wins, and byes that score."))
    tie_breaks = fields.Dict(
        fields.String(), fields.Integer(), required=True, metadata={"example": {"buchholz": 9}}
    )
    attempts_used = fields.Integer(required=True)
    best = fields.Nested(TournamentRunSchema, **NULLABLE)


class TournamentSummarySchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e9c41d07a55"})
    name = fields.String(required=True, metadata={"example": "Spring Cup"})
    mode = fields.String(required=True, metadata={"example": "sprint"})
    format = _one_of(FORMATS)
    status = _one_of(STATUSES)
    organiser = fields.Nested(PlayerSchema, required=True)
    division = _one_of(DIVISIONS)
    best_of = fields.Integer(**NULLABLE)
    attempts = fields.Integer(**NULLABLE)
    rounds = fields.Integer(**NULLABLE)
    seeds = _one_of(SEEDS)
    closes_at = Instant(**NULLABLE)
    match_minutes = fields.Float(**NULLABLE)
    source = fields.Nested(SourceSchema, data_key="from", **NULLABLE)
    third_place = fields.Boolean(required=True)
    grand_final_reset = fields.Boolean(required=True)
    require_paced = fields.Boolean(required=True)
    open_registration = fields.Boolean(required=True)
    check_in = fields.Boolean(required=True)
    max_entrants = fields.Integer(required=True)
    entrant_count = fields.Integer(required=True)
    created_at = Instant(required=True)
    started_at = Instant(**NULLABLE)
    finished_at = Instant(**NULLABLE)


class TournamentSchema(TournamentSummarySchema):
    standings = fields.List(fields.Nested(StandingSchema), required=True)
    tie_breaks = fields.List(fields.String(), required=True, metadata=about("In order."))
    cursor = fields.String(required=True, metadata=about("Poll the events from here."))


class FeederSchema(Schema):
    match = fields.String(required=True)
    number = fields.Integer(required=True)
    takes = _one_of(("winner", "loser"))


class SideSchema(Schema):
    player = fields.Nested(PlayerSchema, **NULLABLE)
    seed = fields.Integer(**NULLABLE)
    wins = fields.Integer(required=True)
    ready = fields.Boolean(required=True)
    source = fields.Nested(FeederSchema, **NULLABLE)


class GameSchema(Schema):
    number = fields.Integer(required=True)
    status = _one_of(("playing", "held", "finished", "tied", "void"))
    winner = fields.Nested(PlayerSchema, **NULLABLE)
    began_at = Instant(required=True)
    runs = fields.List(fields.Nested(TournamentRunSchema), required=True)


class MatchSchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e9c41d07a55"})
    number = fields.Integer(required=True, metadata=about("From 1, in playing order."))
    bracket = _one_of(BRACKETS)
    round = fields.Integer(required=True, metadata=about("From 1 in each bracket."))
    position = fields.Integer(required=True, metadata=about("From 0 at the top; byes leave gaps."))
    status = _one_of(MATCH_STATUSES)
    players = fields.List(
        fields.Nested(PlayerSchema), required=True, metadata=about("Those known so far.")
    )
    winner = fields.Nested(PlayerSchema, **NULLABLE)
    sides = fields.List(fields.Nested(SideSchema), required=True, metadata=about("Always two."))
    games = fields.List(fields.Nested(GameSchema), required=True)
    best_of = fields.Integer(required=True)
    deadline = Instant(**NULLABLE)
    opened_at = Instant(**NULLABLE)
    finished_at = Instant(**NULLABLE)
    decided_by = _one_of((*PLAYED_OUT, "forfeit", "walkover"), null=True)
    flag = _one_of(("overdue", "revised"), null=True, metadata=about("It needs the organiser."))


class EventSchema(Schema):
    id = fields.String(required=True)
    at = Instant(required=True)
    type = fields.String(
        required=True,
        metadata=about(f"More may be added to: {', '.join(get_args(EventType))}.", "match_opened"),
    )
    match = fields.String(**NULLABLE)
    match_number = fields.Integer(**NULLABLE)
    game = fields.Integer(**NULLABLE, metadata=about("The number of a game or an attempt."))
    player = fields.Nested(PlayerSchema, **NULLABLE)
    deadline = Instant(**NULLABLE)


class EventListSchema(Schema):
    entries = fields.List(fields.Nested(EventSchema), required=True)
    next = fields.String(**NULLABLE)
    cursor = fields.String(required=True, metadata=about("Where to poll from next, always."))


class TournamentTicketSchema(TicketSchema):
    issued_at = Instant(required=True, metadata=about("When the server's stopwatch started."))
    match = fields.String(**NULLABLE)
    game = fields.Integer(required=True, metadata=about("The number of the game or the attempt."))
    require_paced = fields.Boolean(required=True)
