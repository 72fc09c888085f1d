"""A list of entrants, read from CSV as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Final, NamedTuple

from stackproof.runs import RunError, read_text

DELIMITERS: Final = ",;\t|"
_INVISIBLE: Final = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
_SEED: Final = re.compile(r"#?([0-9]{1,6})(?:[.,]0{0,2})?")


class SheetError(ValueError):
    """The text is not a list of entrants; the message names the line and the cause."""


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def decode(data: bytes) -> str:
    """What is not Unicode is in some Windows code page. They all agree on ASCII names."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SheetError("this is a workbook; save it as CSV")
    try:
        text = read_text(data)
    except RunError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise SheetError("this is not text; save the sheet as CSV")
    return text


def read_usernames(text: str) -> list[str]:
    """The `username` column, in the order of a `seed` column if there is one, else of the rows."""
    header, rows = _find_table(text.translate(_INVISIBLE))
    name_column, seed_column = _column(header, "username"), _column(header, "seed")
    headings = _headings(header)
    seeded: dict[int, str] = {}
    unseeded = []
    for row in rows:
        if _headings(row) == headings or _is_blank(row, name_column, seed_column):
            continue
        name = _unguarded(row.cell(name_column))
        if not name:
            raise SheetError(f"line {row.line}: no username; fill it in or delete the row")
        seed = _seed(row, seed_column)
        if seed is None:
            unseeded.append(name)
        elif seed in seeded:
            raise SheetError(f"line {row.line}: seed {seed} is given twice")
        else:
            seeded[seed] = name
    if not seeded and not unseeded:
        raise SheetError(f"line {header.line}: there are no usernames below this header")
    return [seeded[seed] for seed in sorted(seeded)] + unseeded


def _find_table(text: str) -> tuple[_Row, list[_Row]]:
    """The header and the rows below it, split by the delimiter that makes the widest header.

    The widest, because a title above the table may itself be the word "Username".
    """
    tables = []
    for delimiter in DELIMITERS:
        rows = list(_rows(text, delimiter))
        tables += [
            ((sum(map(bool, row.cells)), len(row.cells), -index), rows[index:])
            for index, row in enumerate(rows)
            if "username" in _headings(row)
        ]
    if not tables:
        raise SheetError('no column is headed "username"; add that heading above the names')
    _, (header, *below) = max(tables, key=lambda table: table[0])
    return header, below


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield _Row(reader.line_num, [unicodedata.normalize("NFKC", c).strip() for c in cells])
    except csv.Error as error:
        raise SheetError(f"line {reader.line_num}: {error}") from None


def _headings(row: _Row) -> list[str]:
    return [re.sub(r"[\W_]", "", cell).casefold() for cell in row.cells]


def _column(header: _Row, heading: str) -> int | None:
    columns = [index for index, found in enumerate(_headings(header)) if found == heading]
    if len(columns) > 1:
        raise SheetError(f'line {header.line}: two columns are headed "{heading}"; keep one')
    return columns[0] if columns else None


def _is_blank(row: _Row, name_column: int | None, seed_column: int | None) -> bool:
    """A template's unused rows often have their seeds or their numbers filled in already."""
    is_numbered = name_column != 0 and row.cell(0).removesuffix(".").isdecimal()
    ignored = (seed_column, 0 if is_numbered else None)
    return not any(cell for column, cell in enumerate(row.cells) if column not in ignored)


def _unguarded(cell: str) -> str:
    """Without the marks that stop a spreadsheet taking text for a number or a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell.removeprefix("'")


def _seed(row: _Row, column: int | None) -> int | None:
    cell = _unguarded(row.cell(column))
    if not cell:
        return None
    if not (number := _SEED.fullmatch(cell)):
        raise SheetError(f"line {row.line}: the seed {cell[:20]!r} is not a whole number")
    return int(number[1])
