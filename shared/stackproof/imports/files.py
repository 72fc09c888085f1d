"""Tells a replay file's format from its content."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Final
from urllib.parse import unquote

from stackproof.imports import jstris, lz_string, tetrio
from stackproof.imports.refusals import unsupported
from stackproof.runs import Run, RunError, read_text, scan_runs
from stackproof.runs.errors import quote
from stackproof.runs.text import check_size, parse_json

Reader = Callable[[dict[str, Any]], Run]

# A Sprint with the most inputs allowed unpacks to about a third of this.
MAX_UNPACKED: Final = 256 * 1024

# LZ-string packs the `{"` that opens every Jstris replay to these characters.
_PACKED: Final = re.compile(r"N\s*4\s*I")
# White space, and the quotes or code fence that text has when it is copied from a script or a chat.
_WRAPPING: Final = " \t\r\n\x1a\"'`"
_FENCE_WITH_A_LANGUAGE: Final = re.compile(r"\A\s*```[a-z]+\s")
_FIELD_OF_AN_IMPORT: Final = re.compile(r'"(gameStart|gamemode|gametype)"')


def read_import(data: bytes) -> Run:
    """The run in a TETR.IO or Jstris replay file. Anything else raises `RunError`."""
    check_size(len(data))
    document = _document(_text(data))
    if not isinstance(document, dict):
        raise unsupported(f"JSON that holds {quote(document)}")
    if read := _reader(document):
        return read(document)
    if "inputs" in document:
        raise unsupported("a stackproof run (`stackproof submit` sends those)")
    raise unsupported("JSON, but not a TETR.IO or Jstris replay")


def is_import(data: bytes) -> bool:
    """Whether a file is TETR.IO's or Jstris's, though perhaps not one that `read_import` takes."""
    text = ""
    try:
        if _PACKED.match(text := _text(data)):
            return True
        document = parse_json(text)
    except RunError:  # A damaged file, or several runs.
        return '"mode"' not in text and _FIELD_OF_AN_IMPORT.search(text) is not None
    return isinstance(document, dict) and _reader(document) is not None


def scan_games(data: bytes) -> Iterator[Run | RunError]:
    """Like `scan_runs`, for a file that may also be TETR.IO's or Jstris's."""
    if not is_import(data):
        yield from scan_runs(data)
        return
    try:
        yield read_import(data)
    except RunError as error:
        yield error


def _text(data: bytes) -> str:
    return _FENCE_WITH_A_LANGUAGE.sub("", read_text(data)).strip(_WRAPPING)


def _document(text: str) -> object:
    if _PACKED.match(text):
        return _unpacked(text)
    if not text.startswith(("{", "[")):
        found = f"text that starts {quote(text)}" if text else "an empty file"
        raise unsupported(found, code="malformed")
    return parse_json(text)


def _unpacked(text: str) -> object:
    """A space may be a `+` that went through a URL, or stray white space. Each is tried."""
    if len(text) > MAX_UNPACKED:
        detail = f"packed Jstris replay: it may have at most {MAX_UNPACKED:,} characters"
        raise RunError("too_large", detail)
    text = unquote(text)
    unbroken = re.sub(r"[^\S ]", "", text)
    lines_trimmed = "".join(line.strip() for line in text.splitlines())
    readings = (unbroken.replace(" ", ""), unbroken, lines_trimmed)
    errors = []
    for reading in dict.fromkeys(each.replace(" ", "+") for each in readings):
        try:
            return parse_json(lz_string.unpack(reading, MAX_UNPACKED))
        except RunError as error:
            errors.append(error)
    raise RunError(errors[0].code, f"packed Jstris replay: {errors[0].detail}")


def _reader(document: dict[str, Any]) -> Reader | None:
    if "c" in document and "mode" not in document:
        return jstris.read
    if document.keys() & {"replay", "gamemode", "gametype", "endcontext", "ismulti"}:
        return tetrio.read
    return None
