"""Replaces the databases' rows with a backup's, without undoing what was done for safety.

The databases are written with the flow of messages, and the missing messages are then sent again.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import redis
import sqlalchemy as sa

from stackproof_account import outbox
from stackproof_account.restoring import Carried, carry_over, read_replaced
from stackproof_game_logic import bans
from stackproof_ops import draining
from stackproof_ops.copying import replace_rows, schema_revision, sqlite_twin
from stackproof_ops.services import STORING_SERVICES, load_database
from stackproof_replay import models as replay
from stackproof_replay import tasks as replay_tasks
from stackproof_replay.backlog.queueing import reopen
from stackproof_scoring import models as scoring
from stackproof_scoring import tasks as scoring_tasks
from stackproof_scoring import uptime
from stackproof_scoring.webhooks import restoring as webhooks
from stackproof_service.clock import now_ms
from stackproof_service.messaging.messages import Gap
from stackproof_service.storage.database import Database

CLOCK_SKEW_MS = 60_000  # Between the host that backs up and those that settle runs.
# What an operator is told that a restore loses, and the service and table that hold it.
COUNTED = {
    "accounts": ("account", "players"),
    "runs": ("replay", "runs"),
    "tournaments": ("scoring", "tournaments"),
}


@dataclass(frozen=True)
class Staged:
    """A backup's databases, copied and brought up to this version."""

    databases: dict[str, Database]
    began_at: int


@contextmanager
def staged(backup: Path, began_at: int) -> Iterator[Staged]:
    """Copies are migrated first, so a backup that will not migrate changes nothing."""
    with ExitStack() as stack:
        folder = Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="stackproof-restore-"))
        )
        databases = {}
        for name in STORING_SERVICES:
            file = Path(shutil.copyfile(backup / f"{name}.db", folder / f"{name}.db"))
            databases[name] = stack.enter_context(closing(sqlite_twin(load_database(name), file)))
            databases[name].migrate()
        yield Staged(databases, began_at)


def count_losses(backup: Staged, readable: list[str]) -> dict[str, int]:
    """How many of each thing were made after the backup's newest. Ids rise with time."""
    losses = {}
    for thing, (service, name) in COUNTED.items():
        if service in readable and schema_revision(database := load_database(service)):
            ids = database.metadata.tables[name].c.id
            ((newest,),) = backup.databases[service].peek(sa.select(sa.func.max(ids)))
            ((losses[thing],),) = database.peek(
                sa.select(sa.func.count()).where(ids > (newest or ""))
            )
    return losses


def restore(backup: Staged, *, keep_tokens: bool) -> Carried:
    """If this is cut short, do it again."""
    for name in STORING_SERVICES:
        load_database(name).migrate()

    account = load_database("account")
    with account.write() as session:
        replaced = read_replaced(session)
        replace_rows(backup.databases["account"], account, session)
        carried = carry_over(session, replaced, backup.began_at, keep_tokens=keep_tokens)
    # Each copy takes these in as it is replaced, so that no ban lapses even for a moment.
    changes = list(outbox.states_of(carried.changed_ids))
    draining.drain_queues()

    with replay.db.write() as session:
        replace_rows(backup.databases["replay"], replay.db, session)
        for message in changes:
            replay_tasks.follow_players(session, message)
        replay.players.note_restore(session)
    draining.drain_queues()

    # While we are its writer, replay cannot tell scoring that deadlines may fall: scoring's
    # older rows lack runs that were on time, until those are pending again.
    with replay.db.write() as replay_session:
        draining.empty_queues()
        with scoring.db.write() as session:
            enabled = webhooks.read_enabled(session)
            replace_rows(backup.databases["scoring"], scoring.db, session)
            if enabled is not None and not carried.is_blind:
                carried.counts["webhooks"] = webhooks.disable_others(session, enabled)
            for message in changes:
                scoring_tasks.follow_players(session, message)
            scoring.players.note_restore(session)
            uptime.add_gap(session, Gap(start=backup.began_at, end=now_ms()))
        reopen(replay_session, replay.StoredRun.settled_at >= backup.began_at - CLOCK_SKEW_MS)

    outbox.resend_all()
    with suppress(redis.RedisError):  # When Redis is back, game-logic asks for the list.
        bans.note_list(outbox.ban_list())
    return carried
