"""The JSON that the tournament routes answer with."""

from marshmallow import Schema, fields

from stackproof_scoring.tournaments.api.match_schemas import (
    NULLABLE,
    EntrantSchema,
    TournamentRunSchema,
    one_of,
)
from stackproof_scoring.tournaments.api.settings_schemas import DIVISIONS, SEEDS, SourceSchema
from stackproof_scoring.tournaments.formats import FORMATS
from stackproof_scoring.tournaments.models import STATUSES
from stackproof_service.http.fields import Instant, about
from stackproof_service.http.schemas import PlayerSchema


class NamedSchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e9c41d07a55"})
    name = fields.String(required=True, metadata={"example": "Spring Cup"})


class StandingSchema(Schema):
    place = fields.Integer(
        **NULLABLE,
        metadata=about("In the group. Null before any play, and while still in a bracket.", 3),
    )
    player = fields.Nested(EntrantSchema, required=True)
    seed = fields.Integer(required=True)
    group = fields.Integer(**NULLABLE)
    qualified = fields.Boolean(required=True, metadata=about("Came through `from`."))
    left_out = fields.Boolean(required=True, metadata=about("Out after under half their matches."))
    status = one_of(("active", "eliminated", "withdrawn", "disqualified", "banned", "deleted"))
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


class TournamentSummarySchema(NamedSchema):
    description = fields.String(**NULLABLE)
    mode = fields.String(required=True, metadata={"example": "sprint"})
    format = one_of(FORMATS)
    status = one_of(STATUSES)
    organiser = fields.Nested(PlayerSchema, required=True)
    co_organisers = fields.List(fields.Nested(PlayerSchema), required=True)
    season_id = fields.String(data_key="season", **NULLABLE)
    season_name = fields.String(**NULLABLE)
    division = one_of(DIVISIONS)
    best_of = fields.Integer(**NULLABLE)
    best_of_by_round = fields.Dict(fields.String(), fields.Integer(), **NULLABLE)
    groups = fields.Integer(**NULLABLE)
    attempts = fields.Integer(**NULLABLE)
    rounds = fields.Integer(**NULLABLE)
    seeds = one_of(SEEDS)
    starts_at = Instant(**NULLABLE)
    start_problem = fields.String(**NULLABLE, metadata=about("Why it did not start at that time."))
    closes_at = Instant(**NULLABLE)
    repeat = fields.String(**NULLABLE)
    time_zone = fields.String(**NULLABLE)
    next_id = fields.String(data_key="next", **NULLABLE, metadata=about("The id of its repeat."))
    match_minutes = fields.Float(**NULLABLE)
    show_up_minutes = fields.Float(**NULLABLE)
    source = fields.Nested(SourceSchema, data_key="from", **NULLABLE)
    third_place = fields.Boolean(required=True)
    grand_final_reset = fields.Boolean(required=True)
    require_paced = fields.Boolean(required=True)
    open_registration = fields.Boolean(required=True)
    allow_bots = fields.Boolean(required=True)
    late_entry = fields.Boolean(required=True)
    accepts_entries = fields.Boolean(required=True, metadata=about("Players can be entered now."))
    check_in = fields.Boolean(required=True)
    check_in_minutes = fields.Integer(**NULLABLE)
    check_in_opens_at = Instant(**NULLABLE)
    rated = fields.Boolean(required=True)
    editable = fields.List(fields.String(), required=True, metadata=about("What PATCH can change."))
    max_entrants = fields.Integer(required=True)
    entrant_count = fields.Integer(required=True)
    created_at = Instant(required=True)
    started_at = Instant(**NULLABLE)
    finished_at = Instant(**NULLABLE)


class TournamentSchema(TournamentSummarySchema):
    standings = fields.List(fields.Nested(StandingSchema), required=True)
    tie_breaks = fields.List(fields.String(), required=True, metadata=about("In order."))
    cursor = fields.String(required=True, metadata=about("Poll the events from here."))
