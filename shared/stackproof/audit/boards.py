"""Which boards a server has, and what it says is on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import product
from typing import Any, Final, TypeVar

from stackproof.catalog import MODES, stage_ids
from stackproof.client import Client, segment

Value = TypeVar("Value")

PERIODS: Final = {"all": "all time", "day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}
DIVISIONS: Final = ("human", "bot")
# The fields of a result that each kind of board is in the order of.
MEASURES: Final = {
    "time": ("time_ms",),
    "score": ("score",),
    "pieces": ("pieces",),
    "moves": ("moves", "steps"),
}


class Garbled(Exception):
    """An answer that is not in the API's shape."""


def take(answer: object, name: str, kind: type[Value]) -> Value:
    """A field of the server's JSON, none of which is taken on trust."""
    value = answer.get(name) if isinstance(answer, dict) else None
    if type(value) is not kind:
        raise Garbled(f"{name} is missing, or of the wrong type")
    return value


@dataclass(frozen=True, kw_only=True)
class Scope:
    """The boards to audit. `day` picks which day, week and month; no `modes` is all of them."""

    modes: Sequence[str] = ()
    periods: Sequence[str] = tuple(PERIODS)
    day: date = field(default_factory=lambda: datetime.now(UTC).date())
    country: str | None = None


@dataclass(frozen=True)
class Entry:
    rank: int
    player_id: str
    username: str
    run_id: str
    result: dict[str, Any]
    timing: str
    ranked_ms: int | None
    paced: bool
    received_at: datetime

    @classmethod
    def parse(cls, stated: Any) -> "Entry":
        player = take(stated, "player", dict)
        return cls(
            rank=take(stated, "rank", int),
            player_id=take(player, "id", str),
            username=take(player, "username", str),
            run_id=take(stated, "run_id", str),
            result=take(stated, "result", dict),
            timing=take(stated, "timing", str),
            ranked_ms=None if stated.get("ranked_ms") is None else take(stated, "ranked_ms", int),
            paced=take(stated, "paced", bool),
            received_at=time_of_receipt(stated),
        )


def time_of_receipt(stated: object) -> datetime:
    try:
        return datetime.fromisoformat(take(stated, "received_at", str)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise Garbled("received_at is not a time") from None


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    total: int


@dataclass(frozen=True)
class Contest:
    """What is played. Its boards differ only in whose runs they admit."""

    mode: str
    rules: int
    stage: str | None = None

    def __str__(self) -> str:
        rules = f"under rules {self.rules}" if self.rules > 1 else None
        return " ".join(filter(None, (self.mode, self.stage, rules)))

    @property
    def is_known(self) -> bool:
        """Whether this version of the package can play it."""
        return (
            self.mode in MODES
            and self.rules in MODES[self.mode].known_rules
            and self.stage in (stage_ids(self.mode) or (None,))
        )

    def boards(self, scope: Scope) -> list["Board"]:
        timings = ("any",) if self.stage else ("live", "any")
        return [
            Board(self, division, timing, period, scope.day, scope.country)
            for division, timing, period in product(DIVISIONS, timings, scope.periods)
        ]


@dataclass(frozen=True)
class Board:
    contest: Contest
    division: str
    timing: str
    period: str
    day: date
    country: str | None = None

    def __str__(self) -> str:
        filters = (self.division, self.timing, self._period_of(self.day), self.country)
        return f"{self.contest} ({', '.join(filter(None, filters))})"

    def admits(self, entry: Entry) -> bool:
        in_period = self._period_of(entry.received_at.date()) == self._period_of(self.day)
        return in_period and self.timing in ("any", entry.timing)

    def standing(self, entry: Entry) -> tuple[object, ...]:
        """Lower is better. A tie goes to the run that arrived sooner."""
        return *self._merit(entry), entry.received_at, entry.run_id

    def read(self, client: Client) -> list[Page]:
        pages: list[Page] = []
        seen: set[str] = set()
        for stated in client.pages(
            f"/leaderboards/{segment(self.contest.mode)}",
            rules=self.contest.rules,
            stage=self.contest.stage,
            division=self.division,
            timing=self.timing,
            period=self.period,
            date=self.day,
            country=self.country,
        ):
            entries = [Entry.parse(entry) for entry in stated["entries"]]
            for entry in entries:
                for name in MEASURES[MODES[self.contest.mode].ranked_by]:
                    take(entry.result, name, int)
            run_ids = {entry.run_id for entry in entries}
            if stated.get("next") and run_ids <= seen:
                raise Garbled("its pages go round in a circle")
            seen |= run_ids
            pages.append(Page(entries, take(stated, "total", int)))
        return pages

    def _merit(self, entry: Entry) -> tuple[int, ...]:
        measure = MODES[self.contest.mode].ranked_by
        if measure == "time" and self.timing == "live" and entry.ranked_ms is not None:
            return (entry.ranked_ms,)
        sign = -1 if measure == "score" else 1
        return tuple(sign * entry.result[name] for name in MEASURES[measure])

    def _period_of(self, day: date) -> str:
        return day.strftime(PERIODS[self.period])


def contests_of(client: Client) -> Iterator[Contest]:
    """Every mode and stage that the server lists, under its current rules and the earlier ones."""
    for stated in client.entries("/modes", imported=True):
        mode, current = take(stated, "id", str), take(stated, "rules", int)
        earlier = [n for n in MODES[mode].known_rules if n < current] if mode in MODES else []
        stages = [take(one, "id", str) for one in client.entries(f"/modes/{segment(mode)}/stages")]
        for rules in (*earlier, current):
            yield from [Contest(mode, rules, stage) for stage in stages] or [Contest(mode, rules)]
