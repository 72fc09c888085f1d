"""The JSON of matches, their games and their runs."""

from collections.abc import Iterable
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from stackproof_scoring.tournaments.formats import BRACKETS
from stackproof_scoring.tournaments.games import Fault
from stackproof_scoring.tournaments.models import MATCH_STATUSES, PLAYED_OUT
from stackproof_service.http.fields import Instant, Text, about
from stackproof_service.http.schemas import PlayerSchema, TicketSchema, TimedResultSchema, WaitQuery

NULLABLE: dict[str, Any] = {"required": True, "allow_none": True}


def one_of(words: Iterable[str], *, null: bool = False, **options: Any) -> fields.String:
    choices = [*words, None] if null else words
    return fields.String(
        required=True, allow_none=null, validate=validate.OneOf(choices), **options
    )


class EntrantSchema(PlayerSchema):
    bot = fields.Boolean(required=True)


class NotCountedSchema(Schema):
    code = one_of(get_args(Fault))
    detail = fields.String(required=True)


class TournamentRunSchema(TimedResultSchema):
    player = fields.Nested(EntrantSchema, required=True)
    run_id = fields.String(required=True)
    received_at = Instant(required=True)
    status = one_of(("verified", "rejected", "held", "removed"))
    counts = fields.Boolean(
        required=True, metadata=about("In time, live, legal, and paced if that is required.")
    )
    not_counted = fields.Nested(NotCountedSchema, **NULLABLE)


class FeederSchema(Schema):
    match = fields.String(required=True)
    number = fields.Integer(required=True)
    takes = one_of(("winner", "loser"))


class SideSchema(Schema):
    player = fields.Nested(EntrantSchema, **NULLABLE)
    seed = fields.Integer(**NULLABLE)
    wins = fields.Integer(required=True)
    ready = fields.Boolean(required=True)
    show_up_by = Instant(**NULLABLE, metadata=about("When this player forfeits by not coming."))
    source = fields.Nested(FeederSchema, **NULLABLE)


class GameSchema(Schema):
    number = fields.Integer(required=True)
    status = one_of(("playing", "held", "finished", "tied", "void"))
    winner = fields.Nested(EntrantSchema, **NULLABLE)
    void_cause = one_of(["outage"], null=True)
    began_at = Instant(required=True)
    runs = fields.List(fields.Nested(TournamentRunSchema), required=True)
    broadcasts = fields.List(
        fields.String(), metadata=about("The id that each side's broadcast has, or would have.")
    )


class MatchSchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e9c41d07a55"})
    number = fields.Integer(required=True, metadata=about("From 1, in playing order."))
    bracket = one_of(BRACKETS)
    round = fields.Integer(required=True, metadata=about("From 1 in each bracket."))
    position = fields.Integer(required=True, metadata=about("From 0 at the top; byes leave gaps."))
    group = fields.Integer(**NULLABLE)
    status = one_of(MATCH_STATUSES)
    players = fields.List(
        fields.Nested(EntrantSchema), required=True, metadata=about("Those known so far.")
    )
    winner = fields.Nested(EntrantSchema, **NULLABLE)
    sides = fields.List(fields.Nested(SideSchema), required=True, metadata=about("Always two."))
    games = fields.List(fields.Nested(GameSchema), required=True)
    best_of = fields.Integer(required=True)
    version = fields.String(required=True, metadata=about("For a ruling's `version`.", "5d41402a"))
    deadline = Instant(**NULLABLE)
    opened_at = Instant(**NULLABLE)
    finished_at = Instant(**NULLABLE)
    decided_by = one_of((*PLAYED_OUT, "forfeit", "walkover"), null=True)
    flag = one_of(
        ("overdue", "revised", "held"), null=True, metadata=about("It needs the organiser.")
    )


class MatchQuery(WaitQuery):
    version = Text(load_default=None, metadata=about("`wait` holds on while it has this one."))


class TournamentTicketSchema(TicketSchema):
    issued_at = Instant(required=True, metadata=about("When the server's stopwatch starts."))
    tournament = fields.String(required=True)
    match = fields.String(**NULLABLE)
    game = fields.Integer(required=True, metadata=about("The number of the game or the attempt."))
    require_paced = fields.Boolean(required=True)
