"""Standings and matches as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from flask import Response

from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.formats import FORMATS
from stackproof_service.clock import rfc3339
from stackproof_service.http.text_direction import without_direction_controls

CSV: dict[str, Any] = {"schema": {"type": "string"}, "content_type": "text/csv"}

_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")  # noqa: RUF001


def standings_csv(tournament: View) -> str:
    """The seed's column is not headed `seed`, so the sheet enters players in order of place."""
    format_ = FORMATS[tournament["format"]]
    headings = [*format_.columns, *format_.tie_breaks, *(["group"] if tournament["groups"] else [])]
    rows = []
    for standing in tournament["standings"]:
        best = standing["best"] or {}
        values = best.get("result", {}) | best | standing["tie_breaks"] | standing
        first = [values["place"], values["player"]["username"], values["seed"], values["status"]]
        rows.append(
            first + [values.get(heading) for heading in headings] + [_bot(values["player"])]
        )
    return write(["place", "username", "seeded", "status", *headings, "bot"], rows)


def matches_csv(matches: Sequence[View]) -> str:
    rows = [
        [
            *(match[name] for name in ("number", "id", "bracket", "round", "status")),
            *(_username(side["player"]) for side in match["sides"]),
            *(side["wins"] for side in match["sides"]),
            _username(match["winner"]),
            match["decided_by"],
            match["flag"],
            match["deadline"] and rfc3339(match["deadline"]),
            match["group"],
            *(_bot(side["player"]) for side in match["sides"]),
        ]
        for match in matches
    ]
    headings = "number id bracket round status player_1 player_2 wins_1 wins_2 winner"
    return write(
        [*headings.split(), "decided_by", "flag", "deadline", "group", "bot_1", "bot_2"], rows
    )


def write(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in (headings, *rows))
    return text.getvalue()


def download(sheet: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(sheet, mimetype="text/csv", headers=headers)


def _inert(cell: object) -> object:
    """A spreadsheet shows text that follows an apostrophe, and never works it out."""
    if not isinstance(cell, str):
        return cell
    text = without_direction_controls(cell)
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def _username(player: View | None) -> str | None:
    return player["username"] if player else None


def _bot(player: View | None) -> str | None:
    return "yes" if player and player["bot"] else None
