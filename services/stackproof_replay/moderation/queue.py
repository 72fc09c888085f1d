"""What awaits a moderator: held runs, reported runs, and runs whose key timing was flagged."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_replay import archive
from stackproof_replay.models import FLAGGED, HELD, StoredRun, db, players
from stackproof_replay.moderation import reports
from stackproof_replay.moderation.models import Report
from stackproof_service.http.paging import Page, checked, page

# Flags alone put a run last, however many there are: nothing waits for it, and nobody has asked.
BLOCKS_A_GAME, IN_A_TOURNAMENT, OTHER, FLAGGED_IN_A_TOURNAMENT, ONLY_FLAGGED = range(5)


def _is_banned(player_id: sa.SQLColumnExpression[str]) -> sa.ColumnElement[bool]:
    banned = players.table.c.state["banned"].as_boolean()
    return sa.exists().where(players.table.c.id == player_id, banned)


FELL_SHORT = StoredRun.outcome["reason"]["code"].as_string() == "not_completed"
_in_tournament = StoredRun.game.is_not(None)
_REPORTED = sa.select(Report.run_id).where(~_is_banned(Report.reporter_id))
_RUNS = sa.select(
    sa.case(
        (_in_tournament & (StoredRun.status == "held"), BLOCKS_A_GAME),
        (_in_tournament & StoredRun.id.in_(_REPORTED), IN_A_TOURNAMENT),
        ((StoredRun.status == "held") | StoredRun.id.in_(_REPORTED), OTHER),
        (_in_tournament, FLAGGED_IN_A_TOURNAMENT),
        else_=ONLY_FLAGGED,
    ).label("priority"),
    StoredRun.id,
    # A banned player's runs are on no board, so they need no decision until the ban is lifted.
).where(_in_tournament | ~_is_banned(StoredRun.player_id))
# A reported or flagged run may since have been rejected or removed, which leaves nothing to decide.
_STILL_COUNTS = StoredRun.status.not_in(("rejected", "removed")) | (_in_tournament & FELL_SHORT)
_QUEUE = sa.union(
    _RUNS.where(sa.text(HELD)),
    _RUNS.where(StoredRun.id.in_(_REPORTED), _STILL_COUNTS),
    _RUNS.where(sa.text(FLAGGED), _STILL_COUNTS),
).subquery()


def most_urgent_first(limit: int, cursor: str | None) -> Page[dict[str, Any]]:
    query = sa.select(_QUEUE).order_by(*_QUEUE.c).limit(limit + 1)
    if cursor:
        checked(cursor, "[0-4][0-9a-f]{24}")
        query = query.where(sa.tuple_(*_QUEUE.c) > (int(cursor[0]), cursor[1:]))
    with db.read() as session:
        priorities = {run_id: priority for priority, run_id in session.execute(query)}
        records = archive.find_all(session, priorities)
        made = reports.on_runs(session, priorities)
        flags = sa.select(StoredRun.id, StoredRun.flags).where(StoredRun.id.in_(priorities))
        flagged = dict(session.execute(flags).all())
    entries = [
        {
            "run": records[run_id],
            "reports": [report for report in made[run_id] if report["open"]],
            "flags": flagged[run_id] or [],
            "urgent": records[run_id]["game"] is not None,
            "cursor": f"{priority}{run_id}",
        }
        for run_id, priority in priorities.items()
    ]
    return page(entries, limit, lambda entry: entry["cursor"])


def has(session: Session, run_id: str) -> bool:
    return bool(session.scalar(sa.select(sa.exists().where(_QUEUE.c.id == run_id))))


def size(session: Session) -> int:
    return session.execute(sa.select(sa.func.count()).select_from(_QUEUE)).scalar_one()
