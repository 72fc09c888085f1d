"""A sheet's bytes as rows of cells."""

import csv
import io
from collections.abc import Iterator
from typing import Final, NamedTuple

from stackproof.text import decode_text

DELIMITERS: Final = ",;\t|"
MOST_COLUMNS: Final = 16_384  # As in Excel.

# Excel on Windows saves in a code page. Its letters are not UTF-8, and arrive as escaped bytes.
_WINDOWS_LETTERS: Final = dict(
    enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80)
)
_INVISIBLE: Final = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\x1a"))


class SheetError(ValueError):
    """The text is not a list of entrants; the message names the row and the cause."""


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it: a cell with line breaks is still one row.
    width: int
    cells: dict[int, str]  # By column, without the empty ones.


def decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SheetError("this is a workbook; save it as CSV")
    try:
        text = decode_text(data, "surrogateescape")
    except UnicodeDecodeError:
        raise SheetError("the file is cut short or damaged; save it again as CSV") from None
    if "\0" in text:
        raise SheetError("this is not text; save the sheet as CSV")
    return text.translate(_WINDOWS_LETTERS | _INVISIBLE)


def filled_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if len(cells) > MOST_COLUMNS:
                raise SheetError(f"row {number}: it has more than {MOST_COLUMNS:,} columns")
            if filled := {
                column: cell.strip() for column, cell in enumerate(cells) if cell.strip()
            }:
                yield Row(number, len(cells), filled)
    except csv.Error as error:
        raise SheetError(f"row {number + 1}: {error}") from None


def value_of(cell: str) -> str:
    """Without the marks that stop a spreadsheet taking text for a number or a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    return cell.removeprefix("'")


def as_typed(text: str, most: int = 60) -> str:
    """In quotes and in its own letters, so that an organiser can search the sheet for it."""
    shown = "".join(each if each.isprintable() else " " for each in text[:most])
    return f'"{shown}{"..." if len(text) > most else ""}"'
