"""Which delivery a webhook's sender takes next, and what an answer means for it."""

from collections.abc import Collection
from typing import Final

import sqlalchemy as sa
from sqlalchemy.orm import Session, aliased

from stackproof_scoring.models import db
from stackproof_scoring.webhooks.models import PENDING, Delivery, Webhook
from stackproof_scoring.webhooks.posting import Answer
from stackproof_service.clock import now_ms

HOUR_MS: Final = 3_600_000
# After each failed attempt; the last one repeats.
PAUSES_MS: Final = tuple(1000 * s for s in (2, 5, 15, 60, 300, 900, 3600, 4 * 3600))
GIVE_UP_AFTER_MS: Final = 72 * HOUR_MS
KEPT_MS: Final = 7 * 24 * HOUR_MS
LONGEST_RETRY_AFTER_MS: Final = HOUR_MS
HOLD_MS: Final = 6000  # How long a webhook waits for a sender that has died.
RENEW_AFTER_MS: Final = 2000
GONE: Final = {"standard": (410,), "discord": (404, 410)}
# Later events about the same match or tournament wait for these, so a correction arrives last.
RESULTS: Final = ("match_finished", "result_undone", "tournament_finished", "tournament_reopened")

_NOW = sa.bindparam("now", type_=sa.BigInteger)
# Here a stored time that lies ahead means that the clock has stepped back.
_IS_FREE = (Webhook.held_until <= _NOW) | (Webhook.held_since > _NOW)
_EARLIER = aliased(Delivery)
_FOLLOWS_A_RESULT = (
    sa.exists()
    .where(_EARLIER.subject_id == Delivery.subject_id, _EARLIER.webhook_id == Delivery.webhook_id)
    .where(_EARLIER.number < Delivery.number, _EARLIER.status == "pending")
    .where(_EARLIER.type.in_(RESULTS))
    .correlate(Delivery)
)
_IS_DUE = sa.and_(
    sa.text(PENDING),
    (Delivery.due_at <= _NOW) | (Delivery.attempted_at > _NOW),
    ~_FOLLOWS_A_RESULT,
)
_WAITING = sa.select(Webhook.id).where(
    _IS_FREE, sa.exists().where(Delivery.webhook_id == Webhook.id, _IS_DUE)
)


def waiting_webhooks() -> list[str]:
    """Those that have a delivery due, and no sender."""
    return [row.id for row in db.peek(_WAITING, now=now_ms())]


def renew_holds(webhook_ids: Collection[str]) -> None:
    """Keep other workers off these webhooks, whose senders are alive. Only slow ones need it."""
    slow = sa.select(Webhook).where(
        Webhook.id.in_(webhook_ids),
        Webhook.held_until == Webhook.held_since + HOLD_MS,
        Webhook.held_since < now_ms() - RENEW_AFTER_MS,
    )
    if webhook_ids and db.peek(slow):
        with db.write() as session:
            for hook in session.scalars(slow).all():
                _hold(hook, HOLD_MS)


def claim(session: Session, webhook_id: str) -> Webhook | None:
    """The webhook, unless another sender has it."""
    free = sa.select(Webhook).where(Webhook.id == webhook_id, _IS_FREE)
    hook = session.scalar(free, {"now": now_ms()})
    if hook:
        finished = (
            sa.delete(Delivery).filter_by(webhook_id=hook.id).where(Delivery.status != "pending")
        )
        session.execute(finished.where(Delivery.created_at < now_ms() - KEPT_MS))
    return hook


def take_next(session: Session, hook: Webhook) -> Delivery | None:
    """Hold the webhook for one more attempt, or let it go if nothing is due."""
    due = sa.select(Delivery).where(Delivery.webhook_id == hook.id, _IS_DUE)
    first = due.order_by(Delivery.due_at, Delivery.number).limit(1)
    delivery = session.scalar(first, {"now": now_ms()})
    _hold(hook, HOLD_MS if delivery else 0)
    return delivery


def note_answer(session: Session, hook: Webhook, delivery: Delivery, answer: Answer) -> bool:
    """Returns whether the sender may go on to the next delivery."""
    now = now_ms()
    pause = PAUSES_MS[min(delivery.attempts, len(PAUSES_MS) - 1)]
    pause = max(pause, min(answer.retry_after_ms, LONGEST_RETRY_AFTER_MS))
    delivery.attempts += 1
    delivery.attempted_at = now
    delivery.response_status, delivery.error = answer.status, answer.error
    if answer.error is None:
        delivery.status, hook.disabled = "delivered", False
    elif answer.status in GONE[hook.format]:
        disable(session, hook, "the receiver said that it is gone")
    elif now - delivery.created_at >= GIVE_UP_AFTER_MS:
        delivery.status = "failed"
    elif answer.status == 429:  # It is about the receiver, so all wait, and keep their order.
        _hold(hook, min(pause, LONGEST_RETRY_AFTER_MS))
        return False
    else:
        delivery.due_at = now + pause
    return True


def _hold(hook: Webhook, ms: int) -> None:
    hook.held_since = now_ms()
    hook.held_until = hook.held_since + ms


def disable(session: Session, hook: Webhook, why: str) -> None:
    hook.disabled = True
    pending = sa.update(Delivery).filter_by(webhook_id=hook.id, status="pending")
    cause = sa.func.coalesce(Delivery.error, why)
    session.execute(pending.values(status="failed", error=cause))
