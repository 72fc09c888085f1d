"""An imported run's `seed` and `source`: what its file says besides the keys."""

import re
from collections.abc import Callable
from typing import Any, Final, NamedTuple

from stackproof.catalog.imported import TETRIO, TETRIO_OPTIONS, TICKS_PER_FRAME, ticks_to_ms
from stackproof.runs.errors import fields_of, invalid, items_of, known_name, quote, whole_number
from stackproof.runs.limits import MAX_STAMP
from stackproof.runs.setups import ROWS

TETRIO_ENGINES: Final = range(15, 20)
TETRIO_SEEDS: Final = 2**31 - 1
BUFFERINGS: Final = ("tap", "hold", "off")
JSTRIS_SOFT_DROPS: Final = range(5)

_TETRIO_SEED: Final = re.compile(r"[0-9]{1,19}")
_JSTRIS_SEED: Final = re.compile(r"[!-~]{1,32}")
_SHOWN_VALUE: Final = re.compile(r"[ -~]{1,600}")


class SourceReader(NamedTuple):
    seed: Callable[[object], str]
    source: Callable[[object], dict[str, Any]]


def number(value: object, place: str) -> int | float:
    """A whole number is an `int` however it was written, so that equal runs have equal JSON."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 2**53:
        raise invalid(place, f"expected a number, got {quote(value)}")
    return int(value) if value == int(value) else value


def _tetrio_seed(value: object) -> str:
    """Seeds that deal the same pieces are made the same, or a copy could hide behind another."""
    if not isinstance(value, str) or not _TETRIO_SEED.fullmatch(value):
        raise invalid("seed", f"expected the digits of a TETR.IO seed, got {quote(value)}")
    return str(int(value) % TETRIO_SEEDS or TETRIO_SEEDS - 1)


def _tetrio_source(value: object) -> dict[str, Any]:
    names = ("engine", "frames", "no_szo", "handling", "changed", "stated", "subframes")
    get = fields_of(value, "source", names).get
    if (engine := whole_number(get("engine"), "engine")) not in TETRIO_ENGINES:
        raise invalid("engine", f"TETR.IO's engine {quote(engine)} is not known")
    frames = whole_number(get("frames"), "frames")
    if not 0 <= ticks_to_ms((frames + 1) * TICKS_PER_FRAME) <= MAX_STAMP:
        raise invalid("frames", f"{quote(frames)} is outside the limit of {MAX_STAMP:,} ms")
    return {
        "engine": engine,
        "frames": frames,
        "no_szo": _flag(get("no_szo"), "no_szo", False),
        "handling": _handling(get("handling")),
        "changed": _changed(get("changed", {})),
        "stated": _stated(get("stated", {})),
        "subframes": _subframes(get("subframes", [])),
    }


def _subframes(value: object) -> list[list[int | float]]:
    """`[input's index, subframe]` where a stamp does not give it, as for 0.10000000000000009."""
    pairs: list[list[int | float]] = []
    for pair in items_of(value, "subframes", TETRIO.max_inputs):
        if not isinstance(pair, list) or len(pair) != 2:
            raise invalid("subframes", f"expected an index and a subframe, got {quote(pair)}")
        if not 0 <= (subframe := number(pair[1], "subframes")) < 1:
            raise invalid("subframes", f"expected 0 to 0.9, got {quote(subframe)}")
        pairs.append([whole_number(pair[0], "subframes"), subframe])
    return pairs


def _handling(value: object) -> dict[str, Any]:
    names = ("das", "arr", "dcd", "sdf", "cancel", "safelock", "may20g", "irs", "ihs")
    get = fields_of(value, "handling", names).get
    return {
        **{name: number(get(name), f"handling.{name}") for name in ("das", "arr", "sdf")},
        "dcd": number(get("dcd") or 0, "handling.dcd"),
        "cancel": _flag(get("cancel"), "handling.cancel", False),
        "safelock": _flag(get("safelock"), "handling.safelock", True),
        "may20g": _flag(get("may20g"), "handling.may20g", True),
        **{
            name: known_name(get(name) or "tap", f"handling.{name}", "setting", BUFFERINGS)
            for name in ("irs", "ihs")
        },
    }


def _flag(value: object, place: str, default: bool) -> bool:
    if value is not None and not isinstance(value, bool):
        raise invalid(place, f"expected true or false, got {quote(value)}")
    return default if value is None else value


def _changed(value: object) -> dict[str, str]:
    changed = fields_of(value, "changed", TETRIO_OPTIONS)
    for name, shown in changed.items():
        if not isinstance(shown, str) or not _SHOWN_VALUE.fullmatch(shown):
            raise invalid(f"changed.{name}", f"expected a short text, got {quote(shown)}")
    return changed


def _stated(value: object) -> dict[str, Any]:
    fields = fields_of(value, "stated", ("lines", "pieces", "holds", "keys", "time_ms", "board"))
    return {
        name: _rows(stated) if name == "board" else number(stated, f"the stated {name}")
        for name, stated in fields.items()
    }


def _rows(value: object) -> list[int]:
    place = "the stated board"
    return [whole_number(row, place) for row in items_of(value, place, ROWS)]


def _jstris_seed(value: object) -> str:
    if not isinstance(value, str) or not _JSTRIS_SEED.fullmatch(value):
        raise invalid("seed", f"expected a Jstris seed of up to 32 characters, got {quote(value)}")
    return value


def _jstris_source(value: object) -> dict[str, Any]:
    get = fields_of(value, "source", ("soft_drop", "stated")).get
    if (speed := whole_number(get("soft_drop"), "soft_drop")) not in JSTRIS_SOFT_DROPS:
        raise invalid("", f"Jstris has the soft-drop speeds 0 to 4, and this is {quote(speed)}")
    return {"soft_drop": speed, "stated": _stated(fields_of(get("stated"), "stated", ["time_ms"]))}


# By the `game` of an imported mode.
READERS: Final = {
    "TETR.IO": SourceReader(_tetrio_seed, _tetrio_source),
    "Jstris": SourceReader(_jstris_seed, _jstris_source),
}
