"""Reading a stage file: a few `field: value` lines, a map and perhaps a legend."""

import re
from dataclasses import replace
from functools import cache
from typing import Final

from stackproof.catalog import MODES, stage_folder
from stackproof.engine.errors import StageError
from stackproof.engine.stage_text import Text, read_lines
from stackproof.engine.tetradrop.legend import DOOR, GATE, PLATFORM, plain_text, read_legend
from stackproof.engine.tetradrop.space import CELL, Space
from stackproof.engine.tetradrop.stage import Stage
from stackproof.engine.tetradrop.stage_map import StageMap
from stackproof.engine.tetradrop.state import conclude
from stackproof.engine.tetradrop.steps import Refusal
from stackproof.engine.tetradrop.world import World
from stackproof.runs.errors import quote, unknown_name
from stackproof.runs.run import parse_stage_id

COMMENT: Final = "//"
MAX_NAME: Final = 60
MAX_HINT: Final = 300

_FIELDS: Final = ("name", "par", "hint", "map", "legend")
_SECTIONS: Final = ("map", "legend")
_FIELD: Final = re.compile(r"([A-Za-z]+)\s*:")


@cache
def load_stage(stage_id: str) -> Stage:
    """A built-in stage. An unknown id raises `RunError` with the nearest known one."""
    known = parse_stage_id(stage_id, MODES["tetradrop"])
    data = (stage_folder("tetradrop") / f"{known}.txt").read_bytes()
    return replace(parse_stage(data), id=known)


def parse_stage(data: bytes) -> Stage:
    """Raises `StageError`, with the line, the column and the cause."""
    fields, sections = _read_fields(read_lines(data))
    if "map" not in fields:
        raise StageError(1, 1, 'the file has no "map:" line')
    drawn = StageMap(fields["map"], sections["map"], read_legend(sections["legend"]))
    door, gate = drawn.the_only(DOOR, "Door"), drawn.the_only(GATE, "Gate")
    platforms = drawn.spots(PLATFORM)
    tracks = drawn.tracks()
    terrain = Space(last_x=(drawn.width - 1) * CELL).plus(platforms)
    try:
        start = conclude(World(terrain, drawn.things()), *door)
    except Refusal as refusal:
        raise fields["map"].fault(f"before the first step, {refusal}") from None
    return Stage(
        name=plain_text(fields["name"], "a name", MAX_NAME) if "name" in fields else "Untitled",
        hint=plain_text(fields["hint"], "a hint", MAX_HINT) if "hint" in fields else "",
        par=_read_par(fields["par"]) if "par" in fields else None,
        width=drawn.width,
        height=drawn.height,
        door=door,
        gate=gate,
        platforms=tuple(platforms),
        tracks=tuple(tracks),
        signs=tuple(drawn.signs()),
        start=start,
    )


def _read_fields(lines: list[Text]) -> tuple[dict[str, Text], dict[str, list[Text]]]:
    """Each field's value (a section's heading), and the lines under each section."""
    fields: dict[str, Text] = {}
    sections: dict[str, list[Text]] = {name: [] for name in _SECTIONS}
    section = None
    for line in lines:
        if line.text.startswith(COMMENT):
            continue
        if match := _FIELD.match(line.text):
            name, value = match[1].lower(), line.cut(match.end())
            if name not in _FIELDS:
                raise line.fault(unknown_name("field", match[1], _FIELDS))
            if name in fields:
                raise line.fault(f'"{name}:" is on line {fields[name].line} already')
            section = sections.get(name)
            if section is not None and value.text:
                raise value.fault(f"the {name} starts on the next line")
            fields[name] = value if section is None else line
        elif section is None:
            expected = f'a field such as "name:" or "map:", or a {COMMENT} comment'
            raise line.fault(f"expected {expected}, not {quote(line.text)}")
        else:
            section.append(line)
    return fields, sections


def _read_par(value: Text) -> int:
    if not re.fullmatch("[0-9]{1,4}", value.text):
        raise value.fault("par is a whole number of moves, such as 12")
    return int(value.text)
