"""Takes a run in: checks its ticket, and stores it once however often it is sent."""

import hashlib
import json
from functools import cache
from typing import Any

import sqlalchemy as sa

from stackproof.catalog import MODES
from stackproof.runs import Run
from stackproof_replay import archive
from stackproof_replay.backlog import queueing
from stackproof_replay.models import StoredRun, db
from stackproof_service.batching import Batcher
from stackproof_service.clock import new_id
from stackproof_service.identity.tickets import BAD_TICKET, Receipt, Ticket, ticket_of
from stackproof_service.logs import log
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import INVALID, Refusal

TICKET_USED = Refusal(409, "ticket_used", "A different run has used this ticket")


def accept(run: Run, player: PlayerState, received_at: int) -> tuple[archive.Record, bool]:
    """The record of the run, now on disk, and whether it is new."""
    if run.setup is not None:
        raise INVALID("setup: a ranked run starts on an empty board; POST /simulations takes one")
    ticket = _checked_ticket(run, player)
    row = _row(run, player, ticket, received_at)
    if not _commits.submit(row):
        return archive.find(_earlier_id(row)), False
    log.info("run stored", service="replay", run_id=row["id"], mode=run.mode, player_id=player.id)
    return archive.as_record(row | {"username": player.username}), True


def _store(rows: list[dict[str, Any]]) -> list[bool]:
    """Store the runs that arrived together in one transaction, and say which were new."""
    with db.append() as session:
        # RETURNING here would make a new, long statement for each size of batch.
        session.connection().execute(_insert_if_new(db.is_sqlite), rows)
        new = queueing.add(session, [row["id"] for row in rows])
    return [row["id"] in new for row in rows]


_commits = Batcher(_store)


@cache
def _insert_if_new(_dialect: object) -> sa.Executable:
    return db.insert(StoredRun.__table__).on_conflict_do_nothing()


def _checked_ticket(run: Run, player: PlayerState) -> Ticket | None:
    if run.ticket is None:
        return None
    ticket = ticket_of(player.id, run.ticket)
    for name in ("mode", "rules") if MODES[run.mode].is_puzzle else ("mode", "rules", "seed"):
        issued, sent = getattr(ticket, name), getattr(run, name)
        if issued != sent:
            raise BAD_TICKET(f"ticket: it is for {name} {issued}, and the run has {sent}")
    return ticket


def _row(run: Run, player: PlayerState, ticket: Ticket | None, received_at: int) -> dict[str, Any]:
    return {
        "id": new_id(),
        "player_id": player.id,
        "division": player.division,
        "digest": _digest(run, ticket),
        "mode": run.mode,
        "rules": run.rules,
        "stage": run.stage,
        "received_at": received_at,
        "ticket_id": ticket and ticket.id,
        "ticket_issued_at": ticket and ticket.issued_at,
        "ticket_expires_at": ticket and ticket.expires_at,
        "countdown_ms": ticket.countdown_ms if ticket else 0,
        "seed_was_known": bool(ticket and ticket.seed_was_known),
        "earlier_tickets": ticket and ticket.earlier_tickets,
        "game": ticket and ticket.game,
        "revision": 1,
        "approved": False,
        "status": "pending",
        "personal_best": False,
        "client": run.client,
        "seed": run.seed,
        "claim": run.claim,
        "source": run.source,
        "meta": run.meta,
        "receipts": _receipts(run, ticket) if ticket else [],
        "inputs": run.inputs.pack(),
    }


def _digest(run: Run, ticket: Ticket | None) -> bytes:
    """Stored digests are compared with new ones, so what goes into this never changes."""
    head = [run.mode, run.rules, run.seed, run.stage, ticket and ticket.id, run.claim or None]
    text = json.dumps([*head, run.source] if run.source else head, sort_keys=True).encode()
    return hashlib.sha256(text + run.inputs.pack()).digest()[:16]


def _receipts(run: Run, ticket: Ticket) -> list[tuple[int, str, int]]:
    """A bad receipt costs the badge and never the run. Opened now, they outlive the secret."""
    receipts = filter(None, map(Receipt.unseal, run.receipts))
    return [(r.at_ms, r.hash, r.issued_at) for r in receipts if r.ticket_id == ticket.id]


def _earlier_id(row: dict[str, Any]) -> str:
    ids = sa.select(StoredRun.id)
    with db.read() as session:
        if run_id := session.scalar(
            ids.filter_by(player_id=row["player_id"], digest=row["digest"])
        ):
            return run_id
        run_id = session.scalar(ids.filter_by(ticket_id=row["ticket_id"]))
    raise TICKET_USED(f"ticket: run {run_id} has used it; get a new one for each game")
