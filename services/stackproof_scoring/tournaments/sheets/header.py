"""Finding a sheet's header, and in it the columns of usernames and of seeds."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Final

from stackproof_scoring.tournaments.sheets.rows import (
    DELIMITERS,
    Row,
    SheetError,
    as_typed,
    filled_rows,
    value_of,
)

ROWS_SEARCHED: Final = 100
MOST_HEADINGS_LISTED: Final = 20
LONGEST_HEADING: Final = 500

_SYNONYM: Final = re.compile(
    r".*(username|ingamename|gamertag|nickname).*"
    r"|(player|participant|entrant|account|display|user)s?(names?)?|ign|nick|handle"
    r"|.*name.*(play|compete)(under|as)|whoareyou(on|in)(stackproof|game|thegame|thesite)"
)
_ASKING: Final = re.compile(r"^(whati?s|(please)?(enter|type|give))?your")
_OTHER_SERVICE: Final = re.compile("discord|twitch|twitter|youtube|reddit|steam|tetrio|jstris")
_SEED: Final = re.compile(r"(initial|player|whatisyour)?seed(s|ing)?(no|nr|num|number|rank|order)?")
_USERNAME: Final = re.compile(r"@?(?=.*[^\W\d])[\w.~-]{1,40}")


class Likelihood(IntEnum):
    """How surely a heading stands above our usernames."""

    NONE = 0
    DOUBTFUL = 1  # "Name", "Discord username": these may be other names than ours.
    LIKELY = 2
    EXACT = 3
    OURS = 4


@dataclass
class Header:
    delimiter: str
    row: Row
    candidates: dict[int, Likelihood]
    has_names_below: bool = False

    def name_column(self, below: list[Row], chosen: str | None) -> int:
        """The one column that is meant, or a refusal that lists those that could be."""
        surest = max(self.candidates.values())
        columns = [column for column, each in self.candidates.items() if each == surest]
        headings = {plain(self.row.cells[column]) for column in columns}
        if len(headings) < len(columns):
            twice = as_typed(self.row.cells[columns[0]])
            raise SheetError(f"row {self.row.number}: two columns are headed {twice}; keep one")
        # A form may put its own "Username", an email address, beside the one that it asked for.
        values = [row.cells[columns[0]] for row in below if columns[0] in row.cells]
        holds_addresses = sum("@" in value_of(value)[1:] for value in values) * 2 > len(values)
        # Another service's names are ours only if the sheet has nothing else that could be.
        is_foreign = _OTHER_SERVICE.search(plain(self.row.cells[columns[0]]))
        others = self.row.cells.keys() - {columns[0], self.seed_column()}
        is_in_doubt = holds_addresses or (surest == Likelihood.DOUBTFUL and is_foreign and others)
        if chosen or (len(columns) == 1 and not is_in_doubt):
            return columns[0]
        possible = self.candidates if len(self.candidates) > 1 else self.row.cells
        raise SheetError(
            f"row {self.row.number}: it is not clear which column has the usernames; "
            f"give `column` as one of {_listed(self.row.cells[column] for column in possible)}"
        )

    def seed_column(self) -> int | None:
        columns = [
            column
            for column, heading in self.row.cells.items()
            if _SEED.fullmatch(plain(heading.partition("(")[0]))
        ]
        if len(columns) > 1:
            both = _listed(self.row.cells[column] for column in columns)
            raise SheetError(f"row {self.row.number}: {both} all hold seeds; keep one")
        return columns[0] if columns else None


def find_header(text: str, chosen: str | None) -> Header:
    """The header, split by the delimiter that puts names below it and makes it widest."""
    tops = {each: list(islice(filled_rows(text, each), ROWS_SEARCHED)) for each in DELIMITERS}
    headers = [header for each in tops if (header := _header_among(tops[each], each, chosen))]
    if headers:
        return max(
            headers,
            key=lambda header: (
                header.has_names_below,
                len(header.row.cells),
                header.row.width,
                max(header.candidates.values()),
            ),
        )
    problem = f"no column is headed {as_typed(chosen or 'username')}"
    rows = [row for top in tops.values() for row in top[:10]]
    widest = max(rows, key=lambda row: len(row.cells), default=None)
    if widest is None or (len(widest.cells) == 1 and not chosen):
        raise SheetError(f"{problem}; add that heading above the names")
    raise SheetError(f"{problem}; give `column` as one of {_listed(widest.cells.values())}")


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading)).casefold()


def _header_among(rows: list[Row], delimiter: str, chosen: str | None) -> Header | None:
    """A title may mention usernames, and a player may be called one: neither is the header."""
    best = None
    for row in rows:
        likelihoods = {column: _likelihood(cell, chosen) for column, cell in row.cells.items()}
        rival = Header(delimiter, row, {column: it for column, it in likelihoods.items() if it})
        if rival.candidates and (best is None or _was_a_title(best, rival)):
            best = rival
        elif best and not rival.candidates.keys() & best.candidates.keys():
            cells = (value_of(row.cells.get(column, "")) for column in best.candidates)
            best.has_names_below |= any(map(_USERNAME.fullmatch, cells))
    return best


def _was_a_title(earlier: Header, later: Header) -> bool:
    if any(cell[0].isdecimal() or "@" in value_of(cell)[1:] for cell in later.row.cells.values()):
        return False  # A number, a time or an address: the later row is somebody's answer.
    if earlier.has_names_below:
        return len(earlier.row.cells) == 1 and later.row.width > earlier.row.width
    if len(later.row.cells) != len(earlier.row.cells):
        return len(later.row.cells) > len(earlier.row.cells)
    reads_as_title = any(
        _reads_as_title(earlier.row.cells[column]) for column in earlier.candidates
    )
    return reads_as_title and max(later.candidates.values()) > max(earlier.candidates.values())


def _reads_as_title(cell: str) -> bool:
    """True of "Players" and "Put your username below"; not of "Player" or "Your username?"."""
    return not cell.endswith("?") and (plain(cell).endswith("s") or len(cell.split()) > 2)


def _likelihood(cell: str, chosen: str | None) -> Likelihood:
    heading = plain(cell)[:LONGEST_HEADING]
    if chosen:
        is_chosen = heading == plain(chosen)[:LONGEST_HEADING] if heading else cell == chosen
        return Likelihood.EXACT if is_chosen else Likelihood.NONE
    if heading == "username":
        return Likelihood.EXACT
    if "stackproof" in heading and re.search("name|handle|account", heading):
        return Likelihood.OURS
    asked_for = _ASKING.sub("", plain(cell.partition("(")[0])[:LONGEST_HEADING])
    if _SYNONYM.fullmatch(heading) or _SYNONYM.fullmatch(asked_for):
        return Likelihood.DOUBTFUL if _OTHER_SERVICE.search(heading) else Likelihood.LIKELY
    return Likelihood.DOUBTFUL if asked_for == "name" else Likelihood.NONE


def _listed(headings: Iterable[str]) -> str:
    return ", ".join(as_typed(heading, 200) for heading in islice(headings, MOST_HEADINGS_LISTED))
