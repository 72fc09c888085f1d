"""The JSON of challenges. None of it has the seed, which only a ticket gives."""

from typing import get_args

from marshmallow import Schema, fields

from stackproof.catalog import MODES
from stackproof_scoring.challenges.results import SideState, Status
from stackproof_scoring.tournaments.api.match_schemas import (
    NULLABLE,
    EntrantSchema,
    TournamentRunSchema,
    one_of,
)
from stackproof_service.http.fields import Choice, Instant, about


class NewChallengeSchema(Schema):
    mode = Choice(
        (mode.id for mode in MODES.values() if mode.is_raced),
        required=True,
        metadata={"example": "sprint"},
    )


class ChallengeSideSchema(Schema):
    player = fields.Nested(EntrantSchema, required=True)
    state = one_of(get_args(SideState))
    banned = fields.Boolean(required=True, metadata=about("A banned player cannot win."))
    run = fields.Nested(TournamentRunSchema, **NULLABLE)


class ChallengeSchema(Schema):
    id = fields.String(
        required=True,
        metadata=about("Whoever has it can accept the challenge.", "065d1c0a3b2f1e9c41d07a55"),
    )
    mode = fields.String(required=True, metadata={"example": "sprint"})
    rules = fields.Integer(required=True, metadata={"example": 1})
    status = one_of(get_args(Status), metadata=about("Replays are withheld while it is `open`."))
    created_at = Instant(required=True)
    closes_at = Instant(required=True, metadata=about("No game begins after this."))
    sides = fields.List(
        fields.Nested(ChallengeSideSchema),
        required=True,
        metadata=about("The challenger, then whoever has accepted."),
    )
    winner = fields.Nested(
        EntrantSchema, **NULLABLE, metadata=about("Null until it is finished, and in a tie.")
    )
