"""The JSON of a player's own state."""

from typing import get_args

from marshmallow import Schema, fields

from stackproof_scoring.tournaments import participation
from stackproof_scoring.tournaments.api.match_schemas import (
    NULLABLE,
    EntrantSchema,
    MatchSchema,
    TournamentRunSchema,
    TournamentTicketSchema,
    one_of,
)
from stackproof_scoring.tournaments.api.settings_schemas import SEEDS
from stackproof_scoring.tournaments.models import STATUSES
from stackproof_service.http.fields import Instant, Text, about
from stackproof_service.http.schemas import WaitQuery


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
