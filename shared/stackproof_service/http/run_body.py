"""A run as the body of a request, for the two services that take one."""

from functools import wraps
from typing import Any, cast

from marshmallow import Schema, fields

from stackproof.catalog import MODES
from stackproof.runs import MAX_BYTES, MAX_INPUTS, decode_run
from stackproof_service.http.blueprint import Blueprint, View
from stackproof_service.http.bodies import read_body
from stackproof_service.http.fields import Choice, about
from stackproof_service.http.traffic import queue_as_costly

LARGE_BODY = 256 * 1024  # About 15,000 inputs.
EXAMPLE = {
    "mode": "marathon",
    "rules": 1,
    "seed": "5eed00c0ffee00000123456789abcdef",
    "inputs": [[250, "right"], [380, "ccw"], [600, "hard"], [900, "quit"]],
}


class RunSchema(Schema):
    """Describes a run. `parse_run` does the checking, so that files and bodies fare alike."""

    mode = Choice(MODES, required=True)
    rules = fields.Integer(required=True, metadata=about("The rules version."))
    seed = fields.String(metadata=about("32 hex digits, not all zero. Puzzles need none."))
    stage = fields.String(metadata=about("The stage, in a puzzle mode."))
    inputs = fields.List(
        fields.Tuple((fields.Integer(), fields.String())),
        required=True,
        metadata=about(f"At most {MAX_INPUTS:,} of `[stamp in ms, action]`, in order."),
    )
    ticket = fields.String(metadata=about("Without one, the run is offline."))
    receipts = fields.List(fields.String(), metadata=about("Proof of pace, from `/receipts`."))
    claim = fields.Dict(metadata=about("What the client's engine made of the log."))
    client = fields.String(metadata=about("The client's name and version."))
    meta = fields.Raw(metadata=about("Up to 2 KB of the client's own JSON."))
    setup = fields.Dict(metadata=about("A starting `board` and `queue`; simulations only."))
    source = fields.Dict(metadata=about("An imported game's settings and stated result."))


def takes_run(view: View) -> View:
    """Pass the request's run to a view as its first argument."""

    @Blueprint.doc(
        requestBody={
            "required": True,
            "content": {"application/json": {"schema": RunSchema, "example": EXAMPLE}},
        }
    )
    @wraps(view)
    def reading_view(*args: Any, **kwargs: Any) -> Any:
        body = read_body(MAX_BYTES)
        if len(body) > LARGE_BODY:
            queue_as_costly()
        return view(decode_run(body), *args, **kwargs)

    return cast(View, reading_view)
