"""Files of runs as people save them: one run, a JSON list of runs, or JSON Lines."""

import re
from collections.abc import Iterator
from typing import Final

from stackproof.runs.errors import RunError
from stackproof.runs.run import Run, parse_run
from stackproof.runs.text import parse_json, read_text

_LINE_BREAK: Final = re.compile(r"\r\n?")
_CODE_FENCE: Final = re.compile(r"^```\w*$", re.MULTILINE)
_STARTS_AN_OBJECT: Final = re.compile(r"^(?=\{)", re.MULTILINE)
# Joining files leaves byte-order marks on later lines, and DOS ends a file with Ctrl-Z.
_PADDING: Final = " \t\n\ufeff\x1a"


def read_runs(data: bytes) -> list[Run]:
    """Every run in a file. The first that cannot be read raises `RunError`."""
    runs = []
    for run in scan_runs(data):
        if isinstance(run, RunError):
            raise run
        runs.append(run)
    return runs


def scan_runs(data: bytes) -> Iterator[Run | RunError]:
    """Each run in a file, or the reason it cannot be read, so that one bad line hides no other."""
    try:
        text = _CODE_FENCE.sub("", _LINE_BREAK.sub("\n", read_text(data))).rstrip(_PADDING)
    except RunError as error:
        yield error
        return
    try:
        document = parse_json(text)
    except RunError as error:
        parts = _split(text)
        if len(parts) < 2:
            yield error
        else:
            yield from (_read_part(part, line) for line, part in parts)
        return
    if isinstance(document, list) and document and isinstance(document[0], dict):
        yield from (_read(item, f"run {number}: ") for number, item in enumerate(document, 1))
    else:
        yield _read(document, "")


def _split(text: str) -> list[tuple[int, str]]:
    """The documents of a file that is not one, each with the line that it starts on."""
    lines = [line.lstrip("\ufeff") for line in text.split("\n")]
    if any(_is_a_whole_run(line.strip()) for line in lines):
        parts = [line + "\n" for line in lines]
    else:
        parts = _STARTS_AN_OBJECT.split("\n".join(lines))
    numbered, line = [], 1
    for part in parts:
        if part.strip(_PADDING):
            numbered.append((line, part.rstrip(_PADDING)))
        line += part.count("\n")
    return numbered


def _is_a_whole_run(line: str) -> bool:
    return line.startswith("{") and line.endswith("}") and '"mode"' in line


def _read_part(text: str, line: int) -> Run | RunError:
    try:
        document = parse_json(text, line)
    except RunError as error:
        has_place = error.detail.startswith("line ")
        return error if has_place else RunError(error.code, f"line {line}: {error.detail}")
    return _read(document, f"line {line}: ")


def _read(document: object, place: str) -> Run | RunError:
    # A conformance vector and an entry of a player's export both hold their run under "run".
    if isinstance(document, dict) and "run" in document and "mode" not in document:
        document = document["run"]
    try:
        return parse_run(document)
    except RunError as error:
        return RunError(error.code, place + error.detail)
