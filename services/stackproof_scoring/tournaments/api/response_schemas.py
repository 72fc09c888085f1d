"""The JSON that the tournament routes answer with."""

from marshmallow import Schema, fields

from stackproof_scoring.tournaments.api.match_schemas import (
    NULLABLE,
    EntrantSchema,
    TournamentRunSchema,
    one_of,
)
from stackproof_scoring.tournaments.api.request_schemas import DIVISIONS, SEEDS, SourceSchema, about
from stackproof_scoring.tournaments.formats import FORMATS
from stackproof_scoring.tournaments.models import (
    STATUSES,
)
from stackproof_service.http.fields import Instant
from stackproof_service.http.schemas import PlayerSchema


class StandingSchema(Schema):
    place = fields.Integer(
        **NULLABLE, metadata=about("Null before the start, and while still in a bracket.", 3)
    )
    player = fields.Nested(EntrantSchema, required=True)
    seed = fields.Integer(required=True)
    status = one_of(("active", "eliminated", "disqualified", "banned", "deleted"))
    checked_in = fields.Boolean(required=True)
    flag = one_of(
        ("revised", "held"),
        null=True,
        metadata=about("A run awaits a moderator, or changed after the finish."),
    )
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
    format = one_of(FORMATS)
    status = one_of(STATUSES)
    organiser = fields.Nested(PlayerSchema, required=True)
    division = one_of(DIVISIONS)
    best_of = fields.Integer(**NULLABLE)
    attempts = fields.Integer(**NULLABLE)
    rounds = fields.Integer(**NULLABLE)
    seeds = one_of(SEEDS)
    closes_at = Instant(**NULLABLE)
    match_minutes = fields.Float(**NULLABLE)
    show_up_minutes = fields.Float(**NULLABLE)
    source = fields.Nested(SourceSchema, data_key="from", **NULLABLE)
    third_place = fields.Boolean(required=True)
    grand_final_reset = fields.Boolean(required=True)
    require_paced = fields.Boolean(required=True)
    open_registration = fields.Boolean(required=True)
    allow_bots = fields.Boolean(required=True)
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
