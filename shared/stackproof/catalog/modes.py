"""Every mode, with a rule set for each version of its rules.

Runs are kept for good, so a released rule set never changes. Changed rules are a new version.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, Literal

from stackproof.catalog.actions import MODERN_ACTIONS
from stackproof.catalog.imported import JSTRIS, TETRIO
from stackproof.catalog.kicks import SRS_PLUS
from stackproof.catalog.rule_sets import NEVER, FallingRules, MergeRules, RuleSet, TetradropRules

Family = Literal["zone", "merge", "tetradrop"]
Measure = Literal["time", "score", "pieces", "moves"]


@dataclass(frozen=True, eq=False)
class Mode:
    id: str
    name: str
    game: str
    family: Family
    ranked_by: Measure
    rule_sets: dict[int, RuleSet]
    # Played in another game, and read from that game's replay files.
    imported: bool = False

    @property
    def known_rules(self) -> tuple[int, ...]:
        return tuple(sorted(self.rule_sets))

    @property
    def rules(self) -> int:
        """The rules version that new games are played under."""
        return max(self.rule_sets)

    def rule_set(self, version: int | None = None) -> RuleSet:
        """That of a known version, or else the current one."""
        return self.rule_sets[self.rules if version is None else version]

    @cached_property
    def is_puzzle(self) -> bool:
        """A puzzle is played on a stage, needs no seed and is not raced against the clock."""
        return self.ranked_by in ("pieces", "moves")

    @property
    def is_raced(self) -> bool:
        """Played here on a seed and in real time, as tournaments and ratings need."""
        return not (self.is_puzzle or self.imported)

    @property
    def must_complete(self) -> bool:
        """Whether only a completed run can be ranked."""
        return self.ranked_by != "score"


_SPRINT: Final = FallingRules(move_limit=NEVER, lines_to_win=40)
_CHALLENGE: Final = FallingRules(
    levels_by="goal", goal_ms=120_000, last_ms=600_000, end_at_last_ms="completed"
)
_MARATHON: Final = FallingRules(levels_by="goal", top_level=15)
_MASTER: Final = FallingRules(
    move_limit=10,
    instant_gravity=True,
    lock_delay_cut=15,
    levels_by="lines",
    top_level=20,
    lines_to_win=200,
)
_1024_SPRINT: Final = MergeRules(tile_to_win=1024)
_1024_ENDLESS: Final = MergeRules(levels_by="lines")


def _modern_race(lines: int) -> Mode:
    rules = replace(_SPRINT, actions=MODERN_ACTIONS, kicks=SRS_PLUS, lines_to_win=lines)
    return Mode(f"{lines}-lines", f"{lines} Lines", "Modern", "zone", "time", {1: rules})


def _imported(mode_id: str, name: str, game: str, rules: RuleSet) -> Mode:
    return Mode(mode_id, name, game, "zone", "time", {1: rules}, imported=True)


MODES: Final = {
    mode.id: mode
    for mode in (
        Mode("sprint", "Sprint", "Tetris Zone", "zone", "time", {1: _SPRINT}),
        Mode("challenge", "Challenge", "Tetris Zone", "zone", "score", {1: _CHALLENGE}),
        Mode("marathon", "Marathon", "Tetris Zone", "zone", "score", {1: _MARATHON}),
        Mode("master", "Master", "Tetris Zone", "zone", "score", {1: _MASTER}),
        _modern_race(20),
        _modern_race(40),
        _modern_race(100),
        Mode("1024-sprint", "1024 Sprint", "Tetris 1024", "merge", "time", {1: _1024_SPRINT}),
        Mode("1024-endless", "1024 Endless", "Tetris 1024", "merge", "score", {1: _1024_ENDLESS}),
        Mode("1024-puzzle", "1024 Puzzle", "Tetris 1024", "merge", "pieces", {1: MergeRules()}),
        Mode("tetradrop", "Tetradrop", "Tetradrop", "tetradrop", "moves", {1: TetradropRules()}),
        _imported("tetrio-40l", "TETR.IO 40 LINES", "TETR.IO", TETRIO),
        _imported("jstris-40l", "Jstris 40L Sprint", "Jstris", JSTRIS),
    )
}
PLAYED_HERE: Final = {mode.id: mode for mode in MODES.values() if not mode.imported}
