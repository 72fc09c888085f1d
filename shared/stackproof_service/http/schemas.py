"""The pieces of JSON that more than one service reads or writes."""

from typing import Any

from marshmallow import Schema, fields, pre_dump, validate

from stackproof_service.clock import now_ms
from stackproof_service.http.fields import Choice, Instant, Text, Whole
from stackproof_service.identity.tickets import LONGEST_COUNTDOWN_MS

LONGEST_WAIT = 30


class ProblemSchema(Schema):
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(required=True, metadata={"description": "Stable: branch on this."})
    detail = fields.String(required=True, metadata={"description": "The cause and the place."})
    expected = fields.Integer(metadata={"description": "Of a broadcast: the index to send from."})
    by_field = fields.Dict(
        fields.String(),
        fields.String(),
        data_key="fields",
        metadata={
            "description": "What is wrong with each field, where the cause lies in fields.",
            "example": {"limit": "not a valid integer"},
        },
    )


class PlayerSchema(Schema):
    id = fields.String(required=True, metadata={"example": "065d1c0a3b2f1e9c41d07a55"})
    username = fields.String(required=True, metadata={"example": "stacker"})


class ReasonSchema(Schema):
    reason = Text(500, required=True, metadata={"example": "Checked the replay"})


class OptionalReasonSchema(Schema):
    reason = Text(500, load_default=None, metadata={"example": "The appeal was upheld"})


class WaitQuery(Schema):
    wait = fields.Float(
        load_default=0,
        validate=validate.Range(0, LONGEST_WAIT),
        metadata={"description": "Seconds to wait for the awaited change before answering."},
    )


class LogEntrySchema(Schema):
    at = Instant(required=True)
    by = fields.Nested(PlayerSchema, required=True)
    action = fields.String(required=True, metadata={"example": "remove"})
    subject = fields.String(required=True, metadata={"description": "What it was done to."})
    reason = fields.String(required=True, allow_none=True)


class CountdownSchema(Schema):
    countdown_ms = Whole(
        0,
        LONGEST_COUNTDOWN_MS,
        metadata={"description": "The stopwatch starts this long after the ticket leaves."},
    )


class TicketSchema(Schema):
    ticket = fields.String(required=True, attribute="sealed")
    mode = fields.String(required=True, metadata={"example": "sprint"})
    rules = fields.Integer(required=True, metadata={"example": 1})
    seed = fields.String(required=True, metadata={"example": "5eed00c0ffee00000123456789abcdef"})
    expires_at = Instant(required=True)
    starts_in_ms = fields.Integer(
        required=True,
        allow_none=True,
        metadata={
            "description": "Until the stopwatch starts; negative once it has."
            " Null if the request had no `countdown_ms`."
        },
    )

    @pre_dump
    def time_the_start(self, ticket: dict[str, Any], **_: Any) -> dict[str, Any]:
        """As the answer is written, so that no wait before that is lost to the player."""
        counts_down = ticket.get("counts_down", True)
        return ticket | {"starts_in_ms": ticket["issued_at"] - now_ms() if counts_down else None}


class TimedResultSchema(Schema):
    """What a record and a board's entry both say of a run."""

    result = fields.Dict(
        required=True,
        allow_none=True,
        metadata={
            "description": "`end`, and the counters of the mode's family.",
            "example": {"end": "completed", "time_ms": 61250, "lines": 40, "pieces": 102},
        },
    )
    timing = Choice(("live", "offline"), required=True, allow_none=True)
    ranked_ms = fields.Integer(
        required=True,
        allow_none=True,
        metadata={"description": "For a live run in a mode ranked by time: what it ranks by."},
    )
    paced = fields.Boolean(
        required=True, metadata={"description": "It has a timely receipt for every 10 s."}
    )
