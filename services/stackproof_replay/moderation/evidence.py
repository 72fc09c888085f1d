"""Fair-play evidence on a run: its key timing, and the player's level and tickets before it."""

from dataclasses import asdict
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof.fairplay import examine, people, presses_of
from stackproof.fairplay.gaps import CHARTED, Quartiles, gaps_of, profile
from stackproof.runs import Inputs
from stackproof_replay.models import StoredRun
from stackproof_service.identity.tickets import COUNTED_MS

HISTORY_GAMES = 10
# A beginner's first few bests are all jumps.
FEWEST_RUNS_BEFORE_A_JUMP = 5
# Points grow faster than skill does, since each level pays more.
JUMPS = {"time": 0.25, "score": 1.0}
MANY_UNUSED_TICKETS = 100


def on_run(session: Session, run: StoredRun) -> dict[str, Any] | None:
    """None for a puzzle or a bot's run, whose timing says nothing."""
    mode = MODES.get(run.mode)
    if mode is None or mode.is_puzzle or run.division != "human":
        return None
    presses = presses_of(Inputs.unpack(run.inputs))
    report = examine(presses)
    logs = session.scalars(
        sa.select(StoredRun.inputs)
        .where(*_verified_before(run))
        .order_by(StoredRun.id.desc())
        .limit(HISTORY_GAMES)
    ).all()
    profiles = {
        "game": profile([gaps_of(presses)]),
        "history": profile(gaps_of(presses_of(Inputs.unpack(log))) for log in logs),
        "people": people.shipped().gaps,
    }
    return {
        "flags": [asdict(flag) for flag in report.flags],
        "too_short": report.too_short,
        "history_games": len(logs),
        "gaps": [
            {"kind": kind, **{whose: _named(own.get(kind)) for whose, own in profiles.items()}}
            for kind in CHARTED
        ],
        "level": _level(session, run, mode.ranked_by),
        "tickets": _tickets(session, run),
    }


def _named(quartiles: Quartiles | None) -> dict[str, int] | None:
    return quartiles._asdict() if quartiles else None


def _verified_before(run: StoredRun) -> list[sa.ColumnElement[bool]]:
    return [
        StoredRun.player_id == run.player_id,
        StoredRun.id < run.id,
        StoredRun.mode == run.mode,
        StoredRun.rules == run.rules,
        StoredRun.status == "verified",
    ]


def _level(session: Session, run: StoredRun, measure: str) -> dict[str, Any] | None:
    """How the run compares with the player's best before it."""
    result, is_race = (run.outcome or {}).get("result"), measure == "time"
    if not result or (is_race and result["end"] != "completed"):
        return None
    name, best_of = ("time_ms", sa.func.min) if is_race else ("score", sa.func.max)
    figure = sa.cast(StoredRun.outcome["result"][name].as_string(), sa.BigInteger)
    query = sa.select(best_of(figure), sa.func.count()).where(*_verified_before(run))
    best, runs = session.execute(query).one()
    if not best:
        return None
    gain = 1 - result[name] / best if is_race else result[name] / best - 1
    return {
        "previous_best": best,
        "earlier_runs": runs,
        "gain": round(gain, 3),
        "jump": runs >= FEWEST_RUNS_BEFORE_A_JUMP and gain >= JUMPS[measure],
    }


def _tickets(session: Session, run: StoredRun) -> dict[str, Any] | None:
    """Those for the run's mode in the hour before its own. A tournament's are not counted."""
    if run.earlier_tickets is None or run.ticket_issued_at is None:
        return None
    taken_at = StoredRun.ticket_issued_at - StoredRun.countdown_ms
    until = run.ticket_issued_at - run.countdown_ms
    used = sa.select(sa.func.count()).where(
        StoredRun.player_id == run.player_id,
        StoredRun.mode == run.mode,
        StoredRun.id != run.id,
        StoredRun.game.is_(None),
        taken_at.between(until - COUNTED_MS, until),
    )
    unused = max(0, run.earlier_tickets - session.execute(used).scalar_one())
    return {"taken": run.earlier_tickets, "unused": unused, "many": unused >= MANY_UNUSED_TICKETS}
