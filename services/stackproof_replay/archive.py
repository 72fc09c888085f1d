"""Reads stored runs: their records, and a player's history."""

from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof_replay.models import StoredRun, db, players
from stackproof_service.http import long_poll
from stackproof_service.http.paging import Page, id_in, page
from stackproof_service.messaging.messages import Outcome
from stackproof_service.problems import NOT_FOUND, quoted
from stackproof_service.storage.lookups import Lookup

Record = dict[str, Any]

NO_OUTCOME = vars(Outcome())
EXPORT_PAGE = 200 * 1024  # In bytes as stored, where an input takes one or two.

_RECORDS = sa.select(
    StoredRun.id,
    StoredRun.status,
    StoredRun.mode,
    StoredRun.rules,
    StoredRun.stage,
    StoredRun.player_id,
    players.table.c.username,
    StoredRun.received_at,
    StoredRun.countdown_ms,
    StoredRun.outcome,
    StoredRun.rank,
    StoredRun.personal_best,
    StoredRun.client,
    StoredRun.revision,
    StoredRun.division,
    StoredRun.game,
    StoredRun.game_status,
    StoredRun.revealed_at,
    sa.func.length(StoredRun.inputs).label("log_size"),
).join(players.table, players.table.c.id == StoredRun.player_id)
_look_up = Lookup(db, _RECORDS)


def find(run_id: str) -> Record:
    if row := _look_up(run_id):
        return as_record(row._mapping)
    raise no_such_run(run_id)


def find_all(session: Session, ids: Collection[str]) -> dict[str, Record]:
    rows = session.execute(_RECORDS.where(StoredRun.id.in_(ids))).mappings()
    return {row["id"]: as_record(row) for row in rows}


def find_in(session: Session, run_id: str) -> Record:
    if record := find_all(session, [run_id]).get(run_id):
        return record
    raise no_such_run(run_id)


def stored(session: Session, run_id: str) -> StoredRun:
    run = session.get(StoredRun, run_id)
    if run is None:
        raise no_such_run(run_id)
    return run


def no_such_run(run_id: str) -> Exception:
    return NOT_FOUND(f"there is no run {quoted(run_id)}")


def await_verdict(run_id: str, seconds: float) -> Record:
    return long_poll.wait_for(
        run_id, lambda: find(run_id), lambda record: record["status"] != "pending", seconds
    )


def history(username: str, limit: int, cursor: str | None, **filters: str) -> Page[Record]:
    """A player's runs, newest first."""
    query = _RECORDS.where(*(getattr(StoredRun, name) == value for name, value in filters.items()))
    with db.read() as session:
        return _newest(session, query, players.named(session, username).id, limit, cursor)


def export(player_id: str, limit: int, cursor: str | None) -> Page[Record]:
    """A player's runs, newest first, and only so many that their logs fit in one answer."""
    with db.read() as session:
        records = _newest(session, _RECORDS, player_id, limit, cursor)
    sizes = accumulate(record["log_size"] for record in records.entries)
    fitting = 1 + sum(size <= EXPORT_PAGE for size in sizes)
    if fitting >= len(records.entries):
        return records
    return Page(records.entries[:fitting], records.entries[fitting - 1]["id"])


def as_record(row: Mapping[Any, Any]) -> Record:
    """The record of a run's row, to which its player's `username` has been added."""
    status, game = row["status"], row.get("game_status")
    # While a run is pending, an earlier revision's verdict no longer stands.
    outcome = NO_OUTCOME | ({} if status == "pending" else row["outcome"])
    result, reason = outcome["result"], outcome["reason"]
    mode = MODES.get(row["mode"])
    can_win_a_game = bool(row["game"] and reason and reason["code"] == "not_completed")
    return {
        **row,
        **outcome,
        **({} if status == "verified" else {"rank": None, "personal_best": False}),
        "player": {"id": row["player_id"], "username": row["username"]},
        "unfinished": bool(result and mode and mode.must_complete and result["end"] != "completed"),
        "reportable": status in ("verified", "held") or can_win_a_game,
        "tournament": game if game and game["tournament_id"] else None,
        # Whoever has the id of an open challenge can accept it.
        "challenge": game.get("challenge_id") if game and game["decided"] else None,
        "concealed": row["game"] is not None and row.get("revealed_at") is None,
    }


def _newest(
    session: Session,
    query: sa.Select[*tuple[Any, ...]],
    player_id: str,
    limit: int,
    cursor: str | None,
) -> Page[Record]:
    query = query.where(StoredRun.player_id == player_id).order_by(StoredRun.id.desc())
    if cursor:
        query = query.where(StoredRun.id < id_in(cursor))
    records = [as_record(row) for row in session.execute(query.limit(limit + 1)).mappings()]
    return page(records, limit, lambda record: record["id"])
