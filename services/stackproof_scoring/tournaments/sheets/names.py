"""The names in a sheet, in seed order."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Final

from stackproof_scoring.tournaments.sheets.header import ROWS_SEARCHED, find_header
from stackproof_scoring.tournaments.sheets.rows import (
    Row,
    SheetError,
    as_typed,
    filled_rows,
    value_of,
)
from stackproof_service.identity.players import name_key

MOST_ROWS: Final = 20_000
# Of a tournament's standings as we export them, and of a season's.
EXPORTED_HEADINGS: Final = (
    {"place", "username", "seeded", "status"},
    {"place", "username", "points", "played"},
)
_SEED: Final = re.compile(r"#?([0-9]{1,6})(?:[.,]0{0,2}|st|nd|rd|th)?")


@dataclass(frozen=True)
class Listed:
    """A name as it was typed; empty if its row has none."""

    row: int
    name: str
    seed: int | None = None
    may_be_heading: bool = False  # It is the heading again, unless a player has that name.
    was_a_player: bool = False  # It is from standings that we exported.

    @property
    def key(self) -> str:
        return name_key(self.name).strip().removeprefix("@")


def read_names(text: str, column: str | None = None) -> list[Listed]:
    """In the order of the seeds if there are any; then of the rows."""
    header = find_header(text, column)
    headings = {index: cell.casefold() for index, cell in header.row.cells.items()}
    below = (row for row in filled_rows(text, header.delimiter) if row.number > header.row.number)
    rows = list(islice(below, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise SheetError(f"it has more than {MOST_ROWS:,} rows")
    name_column = header.name_column(rows[:ROWS_SEARCHED], column)
    seed_column = header.seed_column()
    heading = headings[name_column]
    repeats = Counter(row.cells.get(name_column, "").casefold() for row in rows)[heading]
    is_standings = any(exported <= set(headings.values()) for exported in EXPORTED_HEADINGS)

    listed = []
    for row in rows:
        name = value_of(row.cells.get(name_column, ""))
        like_header = headings == {index: cell.casefold() for index, cell in row.cells.items()}
        like_heading = name.casefold() == heading
        if like_header and (len(headings) > 1 or (like_heading and repeats > 1)):
            continue
        if not _is_unused(row, name_column, seed_column):
            seed = _seed(row, seed_column) if name else None
            listed.append(Listed(row.number, name, seed, like_heading, is_standings))
    if not listed:
        raise SheetError(f"row {header.row.number}: there are no usernames below this header")
    _require_distinct_seeds(listed)
    return sorted(listed, key=lambda each: (each.seed is None, each.seed or 0))


def _is_unused(row: Row, name_column: int, seed_column: int | None) -> bool:
    """A template's unused rows often have their seeds or their numbers filled in already."""
    is_numbered = name_column != 0 and row.cells.get(0, "").removesuffix(".").isdecimal()
    return row.cells.keys() <= {seed_column, 0 if is_numbered else None}


def _seed(row: Row, column: int | None) -> int | None:
    cell = "" if column is None else value_of(row.cells.get(column, ""))
    if cell.casefold() in ("", "-", "n/a"):
        return None
    if not (number := _SEED.fullmatch(unicodedata.normalize("NFKC", cell))):
        raise SheetError(f"row {row.number}: the seed {as_typed(cell, 20)} is not a whole number")
    return int(number[1])


def _require_distinct_seeds(listed: list[Listed]) -> None:
    holders: dict[int, Listed] = {}
    for each in listed:
        if each.seed is not None and holders.setdefault(each.seed, each).key != each.key:
            other = holders[each.seed].row
            raise SheetError(f"row {each.row}: seed {each.seed} is given twice; see row {other}")
