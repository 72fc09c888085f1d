"""The operator's way in: whoever can reach the database can get an admin's token."""

from itertools import count

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import accounts, moderation, names, outbox, tokens
from stackproof_account.models import Player, db

REASON = "By the server's operator"


def create_admin() -> str:
    """A new token for the operator's account, which is made, or put back in power, as needed.

    The account is found by a mark that sign-up cannot set, never by its name.
    """
    with db.write() as session:
        founder = session.scalar(sa.select(Player).where(Player.founder)) or _found(session)
        moderation.assign_roles(session, founder, founder, {*founder.roles, "admin"}, REASON)
        if founder.banned:
            founder.banned = False
            moderation.record(session, founder, "unban", founder, REASON)
        grant = tokens.start_log_in(session, founder, "operator")
        outbox.announce(session, founder, wait=False)  # The workers may not have started yet.
    return grant.token


def _found(session: Session) -> Player:
    founder = accounts.new_player("human", founder=True)
    candidates = (f"{names.FOUNDERS_NAME}{n if n > 1 else ''}" for n in count(1))
    free = next(name for name in candidates if not names.objection(session, founder, name))
    names.take(session, founder, free)
    session.add(founder)
    return founder
