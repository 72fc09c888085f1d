"""Puts runs in the backlog, each with its priority and its turn.

Players share the workers by cost (self-clocked fair queueing). A run's turn is its cost added to
the turn of its player's last waiting run or, if they have none, to the lowest turn that waits. So
a player's long queue is a wait for that player alone.
"""

from collections.abc import Callable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES, RuleSet
from stackproof_replay.backlog import sending
from stackproof_replay.models import FRESH, REVISION, TOURNAMENT, Pending, StoredRun
from stackproof_service.clock import now_ms
from stackproof_service.storage.database import after_commit
from stackproof_service.storage.lookups import among

# What carrying, ranking and storing any run costs, in microseconds.
RUN_COST = 500


def _cost() -> sa.ColumnElement[int]:
    """A run's cost in microseconds, taking each stored byte for an input."""
    per_run = _by_mode(lambda rules: RUN_COST + rules.microseconds_per_run)
    per_input = _by_mode(lambda rules: rules.microseconds_per_input)
    return per_run + sa.func.length(StoredRun.inputs) * per_input


def _by_mode(figure: Callable[[RuleSet], int]) -> sa.ColumnElement[int]:
    # Not parameters, which would be bound anew for every run that is stored.
    figures: dict[object, object] = {
        sa.literal_column(f"'{mode.id}'"): sa.literal_column(str(figure(mode.rule_set())))
        for mode in MODES.values()
    }
    return sa.case(figures, value=StoredRun.mode, else_=sa.literal_column("0", sa.BigInteger))


def _enqueue(
    which: sa.ColumnElement[bool],
    priority: sa.ColumnElement[int],
    since: sa.SQLColumnExpression[int],
) -> sa.Insert:
    runs = (
        sa.select(StoredRun.id, StoredRun.player_id, priority.label("priority"))
        .add_columns(_cost().label("cost"), sa.type_coerce(since, sa.BigInteger).label("since"))
        .where(which)
        .subquery()
    )
    waiting = Pending.due_at == 0, Pending.priority == runs.c.priority
    own_last = sa.select(sa.func.max(Pending.turn)).where(
        *waiting, Pending.player_id == runs.c.player_id
    )
    lowest = sa.select(sa.func.min(Pending.turn)).where(*waiting)
    start = sa.func.coalesce(own_last.scalar_subquery(), lowest.scalar_subquery(), 0)
    own_costs = sa.func.sum(runs.c.cost).over(
        partition_by=(runs.c.player_id, runs.c.priority), order_by=runs.c.id
    )
    rows = sa.select(runs, start + own_costs, sa.literal(0), sa.literal(0))
    columns = ["run_id", "player_id", "priority", "size", "since", "turn", "due_at", "sends"]
    return sa.insert(Pending).from_select(columns, rows)


_IN_TOURNAMENT = StoredRun.game.is_not(None)
_ADD = _enqueue(
    among(StoredRun.id, "ids"),
    sa.case((_IN_TOURNAMENT, TOURNAMENT), else_=FRESH),
    StoredRun.received_at,
).returning(Pending.run_id, Pending.priority)
_ANY = sa.select(Pending.run_id).limit(1)


def add(session: Session, ids: Sequence[str]) -> set[str]:
    """Queue those of these runs that this transaction has stored, and say which they are."""
    connection = session.connection()
    is_alone = len(ids) == 1 and connection.execute(_ANY).first() is None
    priorities = dict(connection.execute(_ADD, {"ids": ids}).all())
    if is_alone:
        sending.send_batch(session, list(priorities))
    elif priorities:
        if TOURNAMENT in priorities.values():
            after_commit(session, sending.send_more)
        after_commit(session, sending.send_soon)
    return set(priorities)


def reopen(session: Session, which: sa.ColumnElement[bool], *, urgent: bool = True) -> None:
    """Queue runs for the workers again, under a new revision that outdates any in flight.

    Unless urgent, they wait behind all others, and no tournament's deadline waits for them.
    """
    session.execute(
        sa.delete(Pending).where(Pending.run_id.in_(sa.select(StoredRun.id).where(which)))
    )
    in_tournament = _IN_TOURNAMENT if urgent else sa.false()
    priority = sa.case((in_tournament, TOURNAMENT), else_=FRESH if urgent else REVISION)
    # A deadline waits for a tournament run by when it was received.
    since = sa.case((in_tournament, StoredRun.received_at), else_=now_ms())
    session.execute(_enqueue(which, priority, since))
    session.execute(
        sa.update(StoredRun).where(which).values(status="pending", revision=StoredRun.revision + 1),
        execution_options={"synchronize_session": False},
    )
