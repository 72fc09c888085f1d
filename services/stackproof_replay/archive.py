"""Reads stored runs: their records, their logs, and a player's history."""

from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.runs import Inputs, Run
from stackproof_replay.models import StoredRun, db, players
from stackproof_service.http import long_poll
from stackproof_service.http.paging import Page, id_in, page
from stackproof_service.messaging.messages import Outcome
from stackproof_service.problems import NOT_FOUND, quoted
from stackproof_service.storage.lookups import Lookup

Record = dict[str, Any]

NO_OUTCOME = vars(Outcome())
# In bytes as stored, where an input takes one or two. Unpacked, it takes about a hundred.
LARGE_LOG = 32 * 1024
EXPORT_PAGE = 200 * 1024

_RECORDS = sa.select(
    StoredRun.id,
    StoredRun.status,
    StoredRun.mode,
    StoredRun.rules,
    StoredRun.stage,
    StoredRun.player_id,
    players.table.c.username,
    StoredRun.received_at,
    StoredRun.outcome,
    StoredRun.rank,
    StoredRun.personal_best,
    StoredRun.client,
    StoredRun.revision,
).join(players.table, players.table.c.id == StoredRun.player_id)
_look_up = Lookup(db, _RECORDS)


def find(run_id: str) -> Record:
    if row := _look_up(run_id):
        return as_record(row._mapping)
    raise no_such_run(run_id)


def find_all(session: Session, ids: Collection[str]) -> dict[str, Record]:
    rows = session.execute(_RECORDS.where(StoredRun.id.in_(ids))).mappings()
    return {row["id"]: as_record(row) for row in rows}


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


def export(player_id: str, limit: int, cursor: str | None) -> Page[tuple[Record, StoredRun]]:
    """A player's runs with their logs, newest first, and no more than fit in memory at ease."""
    pairs: list[tuple[Record, StoredRun]] = []
    size = 0
    with db.read() as session:
        records = _newest(session, _RECORDS, player_id, limit, cursor)
        for record in records.entries:
            if size > EXPORT_PAGE:
                return Page(pairs, pairs[-1][1].id)
            run = stored(session, record["id"])
            pairs.append((record, run))
            size += len(run.inputs)
    return Page(pairs, records.next)


def as_record(row: Mapping[Any, Any]) -> Record:
    """The record of a run's row, to which its player's `username` has been added."""
    record = {**row, **NO_OUTCOME, "player": {"id": row["player_id"], "username": row["username"]}}
    if row["status"] == "pending":  # An earlier revision's verdict no longer stands.
        return record | {"rank": None, "personal_best": False}
    return {**record, **row["outcome"]}


def as_file(run: StoredRun) -> dict[str, Any]:
    """The run as it was sent, without its ticket and receipts."""
    return Run(
        mode=run.mode,
        rules=run.rules,
        seed=run.seed,
        stage=run.stage,
        inputs=Inputs.unpack(run.inputs),
        client=run.client,
        meta=run.meta,
        claim=run.claim,
    ).as_dict()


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
