"""The operator's way in: whoever can reach the database can get an admin's token, or a link."""

from itertools import count

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import accounts, codes, moderation, names, outbox, staff_log, tokens
from stackproof_account.codes import BAD_CODE, LINK_LIFETIME_MS, Link
from stackproof_account.models import Player, db
from stackproof_service.clock import now_ms
from stackproof_service.identity.tokens import Token

REASON = "By the server's operator"


def create_admin() -> str:
    """A new token for the operator's account, which is made, or put back in power, as needed.

    The account is found by a mark that sign-up cannot set, never by its name.
    """
    with db.write() as session:
        founder = session.scalar(sa.select(Player).where(Player.founder)) or _found(session)
        moderation.assign_roles(session, founder, founder, {*founder.roles, "admin"}, REASON)
        if founder.banned:
            founder.banned, founder.ban_reason = False, None
            staff_log.record(session, founder, "unban", founder, REASON)
        grant = tokens.start_log_in(session, founder, "operator")
        # The workers may not have started yet.
        outbox.announce(session, founder, wait=False)
    return grant.token


def needs_first_admin() -> bool:
    """Whether no admin can log in with a password. The operator's own account starts without."""
    with db.read() as session:
        return not any(admin.password_hash for admin in moderation.acting_admins(session))


def admin_link() -> Link:
    """A link that makes the account that opens it an admin. It replaces any earlier one."""
    expires_at = now_ms() + LINK_LIFETIME_MS
    with db.write() as session:
        codes.cancel(session, None, "admin_link")
        code = codes.issue(session, "admin_link", None, expires_at)
    return Link(code, f"/setup#code={code}", expires_at)


def become_admin(caller: Token, code: str) -> Player:
    with db.write() as session:
        player, stored = tokens.holder(session, caller), codes.find(session, code, None)
        if stored is None:
            raise BAD_CODE(
                "this link has been used, has expired or was replaced; "
                "`stackproof create-admin --link` prints another"
            )
        session.delete(stored)
        roles = {*player.roles, "admin"}
        moderation.assign_roles(session, player, player, roles, "With the operator's link")
        outbox.announce(session, player)
    return player


def _found(session: Session) -> Player:
    founder = accounts.new_player("human", founder=True)
    candidates = (f"{names.FOUNDERS_NAME}{n if n > 1 else ''}" for n in count(1))
    free = next(name for name in candidates if not names.objection(session, founder, name))
    names.take(session, founder, free)
    session.add(founder)
    return founder
