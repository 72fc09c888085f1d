"""Deleting a webhook is how its owner revokes it, so a restore must not set it sending again."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.webhooks import schedule
from stackproof_scoring.webhooks.models import Webhook


def read_enabled(session: Session) -> set[str] | None:
    """The ids of those that send, or None if the database is new and so cannot tell."""
    if not session.scalar(sa.select(sa.exists().select_from(players.table))):
        return None
    return set(session.scalars(sa.select(Webhook.id).where(~Webhook.disabled)))


def disable_others(session: Session, enabled: set[str]) -> int:
    """Not deleted, since one may be missing only because an earlier restore lost it."""
    restored = session.scalars(sa.select(Webhook).where(~Webhook.disabled))
    others = [hook for hook in restored if hook.id not in enabled]
    for hook in others:
        schedule.disable(session, hook, "the webhook was gone or disabled before a restore")
    return len(others)
