"""Reads a Jstris replay: its settings in `c`, and its actions as bit records in `d`."""

import base64
import binascii
from collections.abc import Iterator
from typing import Any, Final

from stackproof.catalog.imported import JSTRIS
from stackproof.imports.bits import Bits
from stackproof.imports.refusals import object_at, required, unsupported
from stackproof.runs import MAX_STAMP, Run, RunError, parse_run
from stackproof.runs.errors import invalid, quote, whole_number
from stackproof.runs.sources import number

MODE: Final = "jstris-40l"
FORMAT_VERSION: Final = 3

SPRINT_MODES: Final = (0, 1)
FORTY_LINES: Final = 1
SPRINT_LINES: Final = {2: 20, 3: 100, 4: 1000}
OTHER_MODES: Final = {
    2: "practice",
    3: "cheese race",
    4: "survival",
    5: "Ultra",
    6: "map",
    7: "20 T-spin doubles",
    8: "perfect-clear",
}
# Any of these that is set replaces the standard rules, pieces, randomizer or board.
CUSTOM_SETTINGS: Final = {"r": "rule set", "bbs": "block set", "rnd": "randomizer", "map": "map"}

# By record code.
ACTIONS: Final = (
    *("left", "right", "das_left", "das_right"),
    *("ccw", "cw", "flip", "hard", "soft_toggle", "fall", "hold"),
)
AUTO_REPEAT, EXTENDED = 14, 15
PAUSE: Final = 0
END_STAMP: Final = 4095
STAMP_PERIOD: Final = 4094
LONGEST_RECORD_BYTES: Final = 5


def read(document: dict[str, Any]) -> Run:
    settings = object_at(document, "c")
    _check_kind(settings)
    seed = required(settings, "seed", "c")
    started, ended = (
        number(required(settings, name, "c"), f"c.{name}") for name in ("gameStart", "gameEnd")
    )
    soft_drop = whole_number(required(settings, "softDropId", "c"), "c.softDropId")
    return parse_run(
        {
            "mode": MODE,
            "rules": 1,
            "seed": str(seed) if isinstance(seed, int) else seed,
            "inputs": list(_inputs(_bits(required(document, "d")))),
            "source": {"soft_drop": soft_drop, "stated": {"time_ms": ended - started}},
        }
    )


def _check_kind(settings: dict[str, Any]) -> None:
    version = number(required(settings, "v", "c"), "c.v")
    if int(version) != FORMAT_VERSION:
        found = f"a Jstris replay of version {quote(version)}, and not of version {FORMAT_VERSION}"
        raise unsupported(found)
    mode, length = divmod(whole_number(required(settings, "m", "c"), "c.m"), 1 << 16)
    if mode not in SPRINT_MODES:
        raise unsupported(f"a Jstris replay of {OTHER_MODES.get(mode, 'an unknown')} mode")
    if length in SPRINT_LINES:
        raise unsupported(f"a Jstris {SPRINT_LINES[length]}-line Sprint")
    if length != FORTY_LINES:
        raise unsupported(f"a Jstris game of an unknown kind (m is {settings['m']})")
    for name, meaning in CUSTOM_SETTINGS.items():
        if settings.get(name):
            raise unsupported(f"a Jstris game with a custom {meaning} (c.{name} is set)")


def _bits(encoded: object) -> Bits:
    if not isinstance(encoded, str):
        raise invalid("d", f"expected base 64 text, got {quote(encoded)}")
    try:
        records = base64.b64decode("".join(encoded.split()), validate=True)
    except (binascii.Error, ValueError):
        raise invalid("d", "is not base 64 text; was it cut short or changed?") from None
    if len(records) > LONGEST_RECORD_BYTES * JSTRIS.max_inputs:
        raise RunError("too_large", f"d: the most allowed is {JSTRIS.max_inputs:,} actions")
    return Bits("".join(f"{byte:08b}" for byte in records))


def _inputs(bits: Bits) -> Iterator[tuple[int, str]]:
    base = previous = 0
    try:
        while bits.left >= 16 and (stamp := bits.high_first(12)) != END_STAMP:
            base += STAMP_PERIOD if stamp < previous else 0
            time, previous = base + stamp, stamp
            if time > MAX_STAMP:
                raise invalid("d", f"the game lasts longer than the limit of {MAX_STAMP:,} ms")
            code = bits.high_first(4)
            if code < len(ACTIONS):
                yield time, ACTIONS[code]
            elif code == AUTO_REPEAT:
                yield time, "auto_right" if bits.high_first(1) else "auto_left"
            elif code != EXTENDED:
                raise unsupported(f"a Jstris game that receives garbage at {time:,} ms")
            elif bits.high_first(4) == PAUSE:
                time += bits.high_first(16)
                previous = time % STAMP_PERIOD
                base = time - previous
            else:
                raise unsupported(f"a Jstris game whose piece or board is edited at {time:,} ms")
    except EOFError:
        raise invalid("d", "ends in the middle of an action; was it cut short?") from None
