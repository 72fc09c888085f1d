"""Stored runs in the form that the workers are sent."""

import base64
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session, aliased

from stackproof_replay.models import StoredRun, players
from stackproof_service.messaging.messages import Log, Submission
from stackproof_service.storage.lookups import among

_other = aliased(StoredRun)
_SEED_WAS_PUBLIC = sa.exists().where(
    _other.seed == StoredRun.seed,
    _other.revealed_at.is_not(None),
    _other.revealed_at < StoredRun.received_at,
)
_LOGS = (
    sa.select(StoredRun.__table__, players.table.c.username)
    .add_columns(_SEED_WAS_PUBLIC.label("seed_was_public"))
    .add_columns(players.table.c.state["deleted"].as_boolean().label("orphaned"))
    .join(players.table, players.table.c.id == StoredRun.player_id)
    .where(among(StoredRun.id, "ids"))
)


def read(session: Session, ids: Sequence[str]) -> list[Log]:
    connection = session.connection()
    runs = connection.execute(_LOGS, {"ids": ids}).all()
    # Such a run was on its way in while its player's others were erased. Scoring would ignore it.
    if orphans := [run.id for run in runs if run.orphaned]:
        connection.execute(sa.delete(StoredRun).where(StoredRun.id.in_(orphans)))
    return [_as_log(run) for run in runs if not run.orphaned]


def _as_log(run: Any) -> Log:
    return Log(
        submission=Submission(
            run_id=run.id,
            revision=run.revision,
            player_id=run.player_id,
            username=run.username,
            division=run.division,
            mode=run.mode,
            rules=run.rules,
            stage=run.stage,
            received_at=run.received_at,
            ticketed=run.ticket_id is not None,
            game=run.game,
            approved=run.approved,
            removed=run.removed_because is not None,
            seed_was_public=run.seed_was_public,
        ),
        seed=run.seed,
        inputs=base64.b64encode(run.inputs).decode(),
        claim=run.claim,
        source=run.source,
        ticket_id=run.ticket_id,
        ticket_issued_at=run.ticket_issued_at,
        ticket_expires_at=run.ticket_expires_at,
        countdown_ms=run.countdown_ms,
        seed_was_known=run.seed_was_known,
        receipts=run.receipts,
    )
