"""Runs with their known results, one JSON object a line."""

import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Final

from stackproof.catalog import MODES, FallingRules

VECTORS_FILE: Final = files("stackproof") / "vectors.jsonl"


@dataclass(frozen=True, slots=True)
class Vector:
    """Names repeat, so `line` tells vectors apart. The longest games have no `locks`."""

    line: int
    name: str
    run: dict[str, Any]
    result: dict[str, Any]
    locks: list[dict[str, Any]] | None = None

    @property
    def has_trace(self) -> bool:
        """Whether its mode has pieces that lock."""
        return isinstance(MODES[self.run["mode"]].rule_set(self.run["rules"]), FallingRules)


def load_vectors() -> list[Vector]:
    lines = VECTORS_FILE.read_bytes().splitlines()
    return [Vector(number, **json.loads(line)) for number, line in enumerate(lines, 1)]
