"""Replays as files: who may have one, and its bytes."""

import gzip
import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from stackproof.runs import Inputs, Run
from stackproof_replay import archive
from stackproof_replay.archive import Record
from stackproof_replay.models import ReplayFile, StoredRun, db
from stackproof_service.http.traffic import queue_as_costly
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import Refusal
from stackproof_service.storage.outages import OUTAGES

STILL_PENDING = Refusal(403, "still_pending", "Until it is judged, a log is its owner's alone")
GAME_UNDECIDED = Refusal(
    403, "game_undecided", "The run's tournament game or challenge is undecided"
)

# In bytes as stored, where an input takes one or two. Writing this much as JSON takes a few ms.
LONG_LOG = 4 * 1024

_RUN = sa.select(StoredRun.__table__).where(StoredRun.id == sa.bindparam("id"))
_FILE = sa.select(ReplayFile.gzipped).where(ReplayFile.run_id == sa.bindparam("id"))


def is_public(record: Record) -> bool:
    return record["status"] != "pending" and not record["concealed"]


def require_access(record: Record, caller_id: str | None, staff: PlayerState | None) -> None:
    """Refuse a replay that is not public. `staff` is the caller, if they may use their roles."""
    if caller_id == record["player_id"]:
        return
    if record["concealed"]:
        if staff and _is_no_opponent(staff, record["game_status"]):
            return
        raise GAME_UNDECIDED(
            f"run {record['id']} is from a game that is not decided yet; "
            "its replay is public once it is"
        )
    if not (staff and staff.has_role("admin")):
        raise STILL_PENDING(
            f"run {record['id']} is pending; its replay is public once it is judged"
        )


def _is_no_opponent(staff: PlayerState, game: dict[str, Any] | None) -> bool:
    """Until scoring has named the opponent, any moderator might be that opponent."""
    if game is None:
        return staff.has_role("admin")
    return game["opponent_id"] not in (None, staff.id)


def is_long(record: Record) -> bool:
    return bool(record["log_size"] > LONG_LOG)


def as_json(record: Record) -> bytes:
    """The run as it was sent, without its ticket and receipts."""
    return gzip.decompress(gzipped(record["id"])) if is_long(record) else _write(record["id"])


def gzipped(run_id: str) -> bytes:
    """A long run's file. It is written once, so that reading it again costs next to nothing."""
    for (stored,) in db.peek(_FILE, id=run_id):
        return bytes(stored)
    queue_as_costly()
    file = gzip.compress(_write(run_id), compresslevel=3, mtime=0)
    # The disk may be full, or the run erased meanwhile. The caller can have the file all the same.
    with suppress(sa.exc.IntegrityError, *OUTAGES), db.append() as session:
        row = {"run_id": run_id, "gzipped": file}
        session.execute(db.insert(ReplayFile).on_conflict_do_nothing(), row)
    return file


def _write(run_id: str) -> bytes:
    rows = db.peek(_RUN, id=run_id)
    if not rows:
        raise archive.no_such_run(run_id)
    (run,) = rows
    file = Run(
        mode=run.mode,
        rules=run.rules,
        seed=run.seed,
        stage=run.stage,
        inputs=Inputs.unpack(run.inputs),
        client=run.client,
        meta=run.meta,
        claim=run.claim,
        source=run.source,
    )
    return json.dumps(file.as_dict(), separators=(",", ":")).encode() + b"\n"
