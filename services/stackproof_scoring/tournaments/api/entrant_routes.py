"""Entering players from a list of names or a sheet."""

from typing import Any, Final

from flask import request
from marshmallow import Schema, fields

from stackproof_scoring.tournaments import entrant_list, refusals
from stackproof_scoring.tournaments.api.access import managing, organisers, ruling
from stackproof_scoring.tournaments.api.admin_routes import ENTRY_REFUSALS
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.public_routes import read_tournament
from stackproof_scoring.tournaments.api.request_schemas import EntrantsSchema
from stackproof_scoring.tournaments.api.response_schemas import TournamentSchema
from stackproof_scoring.tournaments.formats.base import MOST_ENTRANTS
from stackproof_scoring.tournaments.sheets.names import Listed, read_names
from stackproof_scoring.tournaments.sheets.rows import SheetError, decode
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.bodies import read_body
from stackproof_service.http.fields import Text
from stackproof_service.http.schemas import PlayerSchema
from stackproof_service.problems import INVALID

CSV_TYPES: Final = (
    "text/csv",
    "application/csv",
    "application/vnd.ms-excel",
    "text/tab-separated-values",
)
BODY: Final = {
    "required": True,
    "content": {
        "application/json": {"schema": EntrantsSchema},
        "text/csv": {"schema": {"type": "string"}, "example": "username\nstacker\nspinner\n"},
    },
}

entering = Blueprint("entrants", "Enter players from a list of names or a sheet.")


class EntrantsQuery(Schema):
    column = Text(
        500, load_default=None, metadata={"description": "The heading of a sheet's usernames."}
    )
    skip_unknown = fields.Boolean(
        load_default=False, metadata={"description": "Enter the rest if some names are unknown."}
    )
    dry_run = fields.Boolean(
        load_default=False,
        metadata={"description": "Save nothing; list everyone who cannot enter in `skipped`."},
    )


class ListedSchema(Schema):
    row = fields.Integer(
        required=True,
        attribute="listed.row",
        metadata={"description": "In the sheet, or in `usernames`, from 1."},
    )
    name = fields.String(required=True, attribute="listed.name")


class AddedSchema(ListedSchema):
    player = fields.Nested(PlayerSchema, required=True)


class SkippedSchema(ListedSchema):
    code = fields.String(required=True, metadata={"example": "unknown_player"})
    detail = fields.String(required=True)


class EntrantsAddedSchema(TournamentSchema):
    added = fields.List(fields.Nested(AddedSchema), required=True)
    skipped = fields.List(fields.Nested(SkippedSchema), required=True)


@entering.post("/admin/tournaments/<tournament_id>/entrants")
@organisers
@refuses(*ENTRY_REFUSALS, refusals.UNKNOWN_PLAYER, refusals.WRONG_DIVISION, refusals.PLAYER_OUT)
@entering.doc(requestBody=BODY)
@entering.arguments(EntrantsQuery, location="query")
@entering.response(200, EntrantsAddedSchema)
def add_entrants(query: dict[str, Any], tournament_id: str) -> View:
    """Enter players in seed order, from JSON or from a sheet saved as CSV.

    With an unknown name nobody is entered, and the refusal lists each with its row.
    """
    is_sheet = request.mimetype in CSV_TYPES
    names = _names_in_sheet(query["column"]) if is_sheet else _names_in_json()
    with managing(tournament_id, dry_run=query["dry_run"]) as (session, tournament):
        outcome = entrant_list.look_up(session, tournament, names)
        if query["dry_run"]:
            outcome = entrant_list.enter_those_who_can(session, tournament, outcome, ruling())
        else:
            if not query["skip_unknown"]:
                entrant_list.require_all_known(outcome)
                # People answer a form twice, but in a program's list a repeat is a mistake.
                if not is_sheet and (twice := outcome.skipped_as("listed_twice")):
                    raise INVALID(f"usernames: {twice[0].key} is listed twice")
            entrant_list.enter(session, tournament, outcome, ruling())
    skipped = sorted(outcome.skipped, key=lambda each: each.listed.row)
    return read_tournament(tournament_id) | {"added": outcome.added, "skipped": skipped}


def _names_in_json() -> list[Listed]:
    usernames = Blueprint.ARGUMENTS_PARSER.parse(EntrantsSchema(), location="json")["usernames"]
    return [Listed(row, name) for row, name in enumerate(usernames, start=1)]


def _names_in_sheet(column: str | None) -> list[Listed]:
    try:
        names = read_names(decode(read_body()), column)
    except SheetError as error:
        raise INVALID(f"the CSV: {error}") from None
    if (count := len({each.key for each in names})) > MOST_ENTRANTS:
        raise INVALID(f"the CSV has {count} names; the limit is {MOST_ENTRANTS}")
    return names
