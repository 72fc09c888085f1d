"""Sends deliveries, with a thread for each webhook that has any due.

A worker runs one task at a time, so the task only starts these threads. None of them holds a
transaction while it waits, so a slow receiver delays nothing but its own deliveries.
"""

import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import db
from stackproof_scoring.webhooks import discord, payloads, posting, schedule, signatures
from stackproof_scoring.webhooks.models import Delivery, Webhook
from stackproof_service.clock import rfc3339
from stackproof_service.http import long_poll
from stackproof_service.logs import log
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import DeliverWebhooks
from stackproof_service.storage import outages

MOST_THREADS: Final = 200
HEADERS: Final = {"Content-Type": "application/json", "User-Agent": "stackproof-webhooks"}

_running: set[str] = set()  # Only the worker's main thread adds to it.


@dataclass(frozen=True)
class _Request:
    delivery_id: str
    url: str
    headers: dict[str, str]
    body: bytes


def topic(webhook_id: str) -> str:
    return f"webhook:{webhook_id}"


def start(webhook_ids: Iterable[str]) -> None:
    for webhook_id in webhook_ids:
        if webhook_id not in _running and len(_running) < MOST_THREADS:
            _running.add(webhook_id)
            threading.Thread(target=_run, args=(webhook_id,), daemon=True).start()


def renew_holds() -> None:
    schedule.renew_holds(_running.copy())


def queue_waiting() -> None:
    """Queue the task for retries, and for whatever a lost message or a dead worker has left."""
    if waiting := schedule.waiting_webhooks():
        queues.send("scoring", DeliverWebhooks(webhooks=waiting))


def send_due(webhook_id: str) -> None:
    """Send this webhook's deliveries one after another, until none is due."""
    with db.write() as session:
        hook = schedule.claim(session, webhook_id)
        request = _next_request(session, hook) if hook else None
    while request:
        answer = posting.post(request.url, request.headers, request.body)
        if answer.error:
            log.info("webhook not delivered", webhook=webhook_id, cause=answer.error)
        with db.write() as session:
            request = _note_and_go_on(session, webhook_id, request, answer)
        long_poll.notify(topic(webhook_id))


def _run(webhook_id: str) -> None:
    try:
        send_due(webhook_id)
    except outages.OUTAGES as error:
        outages.report("scoring", error, job="webhook")
    except Exception:
        log.exception("job failed", service="scoring", job="webhook", webhook=webhook_id)
    finally:
        _running.discard(webhook_id)


def _note_and_go_on(
    session: Session, webhook_id: str, request: _Request, answer: posting.Answer
) -> _Request | None:
    hook = session.get(Webhook, webhook_id)
    if hook is None:
        return None
    # Meanwhile it may have been erased, or sent by another worker.
    pending = sa.select(Delivery).filter_by(id=request.delivery_id, status="pending")
    delivery = session.scalar(pending)
    if delivery and not schedule.note_answer(session, hook, delivery, answer):
        return None
    return _next_request(session, hook)


def _next_request(session: Session, hook: Webhook) -> _Request | None:
    while delivery := schedule.take_next(session, hook):
        if delivery.type != payloads.NEW_RECORD or payloads.record_stands(session, delivery.data):
            return _request(session, hook, delivery)
        delivery.status, delivery.error = "failed", "the record was taken off its board"
    return None


def _request(session: Session, hook: Webhook, delivery: Delivery) -> _Request:
    data = payloads.completed(session, delivery.data, hook.links_to)
    if hook.format == "discord":
        payload = discord.message(delivery.type, data)
    else:
        payload = {"type": delivery.type, "timestamp": rfc3339(delivery.created_at), "data": data}
    body = json.dumps(payload, separators=(",", ":")).encode()
    headers = HEADERS | signatures.signed_headers(hook.secret, delivery.id, body)
    return _Request(delivery.id, hook.url, headers, body)
