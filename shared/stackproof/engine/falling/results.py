"""How a game ended. Each family adds its own counts."""

from dataclasses import dataclass
from typing import Any

from stackproof.catalog.rule_sets import End


@dataclass(slots=True)
class Result:
    end: End
    time_ms: int
    score: int
    level: int
    lines: int
    pieces: int
    keys: int

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


@dataclass(slots=True)
class ZoneResult(Result):
    tetrises: int
    t_spins: int
    combos: int


@dataclass(slots=True)
class MergeResult(Result):
    max_tile: int
    merges: int
    best_cascade: int
