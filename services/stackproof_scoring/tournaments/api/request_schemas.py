"""The JSON and the query strings that the tournament routes read."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate

from stackproof.catalog import MODES
from stackproof_scoring.tournaments.formats import BRACKETS
from stackproof_scoring.tournaments.formats.base import MOST_ENTRANTS
from stackproof_scoring.tournaments.models import MATCH_STATUSES, STATUSES
from stackproof_scoring.tournaments.seeding import METHODS
from stackproof_service.http.fields import Choice, Instant, Text, Whole, about
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import ReasonSchema


def _usernames(**options: Any) -> fields.List[str]:
    return fields.List(
        Text(),
        validate=validate.Length(1, MOST_ENTRANTS),
        metadata=about("In seed order.", ["stacker", "spinner"]),
        **options,
    )


class EntrantsSchema(Schema):
    usernames = _usernames(required=True)


class SeedingSchema(Schema):
    by = Choice(METHODS, required=True, metadata={"example": "hand"})
    usernames = _usernames(load_default=None)

    @post_load
    def names_go_with_hand(self, loaded: dict[str, Any], **_: Any) -> dict[str, Any]:
        if (loaded["by"] == "hand") != bool(loaded["usernames"]):
            raise ValidationError('Give them when seeding by "hand", and only then.', "usernames")
        return loaded


class SeedSchema(Schema):
    seed = Whole(1, MOST_ENTRANTS, required=True, metadata={"example": 1})


class OnceHeaders(Schema):
    request_key = Text(
        data_key="Idempotency-Key",
        load_default=None,
        metadata=about("Any text. A second request with the same key creates nothing more."),
    )


class NoteSchema(Schema):
    reason = Text(500, load_default=None, metadata=about("For the audit log.", "Power cut"))


class MatchResultSchema(ReasonSchema):
    winner = Text(required=True, allow_none=True, metadata=about("Null forfeits both.", "stacker"))
    forfeit = fields.Boolean(
        load_default=None, metadata=about("It was not played, so is not rated.")
    )


class MatchDeadlineSchema(NoteSchema):
    deadline = Instant(required=True, metadata={"example": "2040-01-31T18:00:00Z"})


class ClosingTimeSchema(NoteSchema):
    closes_at = Instant(required=True, metadata={"example": "2040-01-31T18:00:00Z"})


class DryRunQuery(Schema):
    dry_run = fields.Boolean(
        load_default=False, metadata=about("Save nothing, and say in `effects` what would follow.")
    )


class RemovalQuery(DryRunQuery, NoteSchema):
    pass


class MatchRulingQuery(DryRunQuery):
    version = Text(load_default=None, metadata=about("Refuse if the match is no longer at this."))


class CascadeQuery(MatchRulingQuery):
    cascade = fields.Boolean(
        load_default=False, metadata=about("Also undo the later matches that depend on this one.")
    )


class UndoQuery(CascadeQuery, NoteSchema):
    pass


class TournamentsQuery(PageQuery):
    status = Choice(STATUSES)
    mode = Choice(MODES)
    season_id = Text(data_key="season")
    player = Text(metadata=about("Only those that this username has entered."))


class MatchesQuery(PageQuery):
    status = Choice(MATCH_STATUSES)
    bracket = Choice(BRACKETS)
    round = Whole(1, 1024)
    group = Whole(1, MOST_ENTRANTS)
    number = Whole(1, 10**6)
    player = Text(metadata=about("Only this username's."))
    flagged = fields.Boolean(metadata=about("Only those that do, or do not, need the organiser."))
