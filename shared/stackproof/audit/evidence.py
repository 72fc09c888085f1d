"""What stands behind an entry: its replay, played here; its record; and its player's division."""

import time
from dataclasses import dataclass
from typing import Any

from stackproof import engine
from stackproof.audit.boards import Contest, Entry, Garbled, take
from stackproof.catalog import MODES
from stackproof.client import Client, ClientError, segment
from stackproof.fairplay import Flag, examine, presses_of
from stackproof.runs import RunError, parse_run


@dataclass(frozen=True)
class Replayed:
    """What this package's engine makes of a replay. The log itself is not kept."""

    contest: Contest
    result: dict[str, Any]
    claim: dict[str, int | str] | None
    game: tuple[str | None, str | None]
    """The seed and a hash of the locked cells: equal for a run and its copy."""
    fault: str | None = None
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True)
class Evidence:
    record: dict[str, Any]
    replayed: Replayed
    bot: bool


@dataclass(frozen=True)
class Unplayable:
    cause: str


@dataclass(frozen=True)
class Missing:
    cause: str


@dataclass(frozen=True)
class Pending:
    """The run's replay is private for the time being."""

    cause: str = "it is being judged again"


Gathered = Evidence | Unplayable | Missing | Pending


class Archive:
    """Downloads evidence. It waits for pending runs, for `patience` seconds from the first."""

    def __init__(self, client: Client, patience: float, fairplay: bool = False) -> None:
        self._fairplay = fairplay
        self._client = client
        self._patience = patience
        self._deadline: float | None = None
        self._replayed: dict[str, Replayed] = {}
        self._bots: dict[str, bool] = {}

    @property
    def runs_replayed(self) -> int:
        return len(self._replayed)

    def gather(self, entry: Entry) -> Gathered:
        try:
            record = self._record(entry.run_id)
            if record["status"] == "pending":
                return Pending()
            return Evidence(record, self._replay(entry.run_id), self._is_bot(entry))
        except (RunError, engine.IllegalStep) as error:
            return Unplayable(error.detail)
        except Garbled as error:
            return Missing(str(error))
        except ClientError as error:
            if error.is_temporary:
                raise
            if error.code == "game_undecided":
                return Pending("its tournament game is not decided yet")
            return Pending() if error.code == "still_pending" else Missing(error.detail)

    def _record(self, run_id: str) -> dict[str, Any]:
        path = f"/runs/{segment(run_id)}"
        record: dict[str, Any] = self._client.request("GET", path)
        if take(record, "status", str) == "pending":
            self._deadline = self._deadline or time.monotonic() + self._patience
            if (left := self._deadline - time.monotonic()) > 0:
                record = self._client.request("GET", path, params={"wait": round(min(left, 30), 3)})
                take(record, "status", str)
        return record

    def _replay(self, run_id: str) -> Replayed:
        if run_id not in self._replayed:
            run = parse_run(self._client.replay(run_id))
            if run.setup is not None:
                raise Garbled("its replay starts from a prepared board or queue")
            playback = engine.replay(run)
            is_examined = self._fairplay and not MODES[run.mode].is_puzzle
            self._replayed[run_id] = Replayed(
                Contest(run.mode, run.rules, run.stage),
                playback.result.as_dict(),
                run.claim,
                (run.seed, playback.fingerprint),
                playback.fault.detail if playback.fault else None,
                tuple(examine(presses_of(run.inputs)).flags) if is_examined else (),
            )
        return self._replayed[run_id]

    def _is_bot(self, entry: Entry) -> bool:
        if entry.player_id not in self._bots:
            profile = self._client.player(entry.username)
            if take(profile, "id", str) != entry.player_id:
                raise Garbled(f"the name {entry.username} is another player's")
            self._bots[entry.player_id] = take(profile, "bot", bool)
        return self._bots[entry.player_id]
