"""Lists: `{"entries": [...], "next": cursor}`, paged by key, so a deep page costs no more."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from marshmallow import Schema, fields

from stackproof_service.http.fields import Text, Whole
from stackproof_service.problems import INVALID

Entry = TypeVar("Entry")
Position = tuple[int, ...]


class PageQuery(Schema):
    limit = Whole(1, 200, load_default=50, metadata={"description": "Entries on a page."})
    cursor = Text(load_default=None, metadata={"description": "`next` of the page before."})


@dataclass(frozen=True)
class Page(Generic[Entry]):
    entries: Sequence[Entry]
    next: str | None = None


def page(rows: Sequence[Entry], limit: int, cursor_of: Callable[[Entry], object]) -> Page[Entry]:
    """Make a page from up to `limit + 1` rows: the extra one shows that there is more."""
    more = len(rows) > limit
    return Page(rows[:limit], str(cursor_of(rows[limit - 1])) if more else None)


def page_through(rows: Sequence[Entry], limit: int, cursor: str | None) -> Page[Entry]:
    """Make a page of a list that never changes."""
    start = number_in(cursor) if cursor else 0
    return page(rows[start:], limit, lambda _: start + limit)


def page_after(
    rows: Sequence[Entry], limit: int, cursor: str | None, position_of: Callable[[Entry], Position]
) -> Page[Entry]:
    """Make a page of a list that is at hand whole, in order of `position_of`.

    The cursor is a position and not a count, so nothing is skipped when an earlier entry goes.
    """
    start = bisect_right(rows, position_in(cursor), key=position_of) if cursor else 0
    return page(rows[start:], limit, lambda row: cursor_at(position_of(row)))


def cursor_at(position: Position) -> str:
    return "_".join(map(str, position))


def position_in(cursor: str) -> Position:
    return tuple(map(int, checked(cursor, "-?[0-9]{1,30}(_-?[0-9]{1,30})*").split("_")))


def checked(cursor: str, pattern: str) -> str:
    if not re.fullmatch(pattern, cursor):
        raise INVALID('cursor: pass the "next" of the page before, unchanged')
    return cursor


def number_in(cursor: str) -> int:
    return int(checked(cursor, "[0-9]{1,18}"))


def id_in(cursor: str) -> str:
    return checked(cursor, "[0-9a-f]{24}")


@cache
def page_of(entry: type[Schema]) -> Any:
    """The schema of a list of entries."""
    return Schema.from_dict(
        {
            "entries": fields.List(fields.Nested(entry), required=True),
            "next": fields.String(required=True, allow_none=True),
        },
        name=entry.__name__.removesuffix("Schema") + "List",
    )
