"""Which boards there are, and where on them a run stands."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple, Protocol

from stackproof_service.clock import to_datetime
from stackproof_service.messaging.messages import PlayerState

PERIODS = {"all": "all", "day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}


class Board(NamedTuple):
    """Every combination of filters is a board of its own, so no filter makes a read slower."""

    mode: str
    rules: int
    stage: str = ""
    division: str = "human"
    timing: str = "live"
    period: str = "all"
    country: str = ""

    @property
    def name(self) -> str:
        return "/".join(map(str, self))

    @classmethod
    def named(cls, name: str) -> "Board":
        mode, rules, *rest = name.split("/")
        return cls(mode, int(rules), *rest)


class Ranked(Protocol):
    run_id: str
    mode: str
    rules: int
    stage: str | None
    received_at: int
    key: int | None
    live_key: int | None


def period_of(kind: str, day: date) -> str:
    return day.strftime(PERIODS[kind])


def position(key: int, received_at: int, run_id: str) -> bytes:
    """Bytes that sort as a board does: the better result first, then the one received first."""
    return (key + 2**63).to_bytes(8) + received_at.to_bytes(6) + bytes.fromhex(run_id)


def home_board(run: Ranked, player: PlayerState) -> Board:
    """The all-time board that a run's record speaks of."""
    timing = "any" if run.live_key is None else "live"
    return Board(run.mode, run.rules, run.stage or "", player.division, timing)


def positions(run: Ranked, player: PlayerState) -> Iterator[tuple[str, bytes]]:
    """The name of each board that a verified run competes on, with its position there."""
    day = to_datetime(run.received_at).date()
    periods = [period_of(kind, day) for kind in PERIODS]
    game = run.mode, run.rules, run.stage or "", player.division
    for timing, key in (("live", run.live_key), ("any", run.key)):
        if key is not None:
            where = position(key, run.received_at, run.run_id)
            for period in periods:
                for country in {"", player.country or ""}:
                    yield Board(*game, timing, period, country).name, where
