"""Getting back into an account without its password: by a recovery code, or an admin's link."""

from dataclasses import replace
from typing import Final
from urllib.parse import urlencode

from sqlalchemy.orm import Session

from stackproof_account import codes, names, outbox, passwords, staff_log, tokens
from stackproof_account.codes import BAD_CODE, LINK_LIFETIME_MS, Link
from stackproof_account.models import OneTimeCode, Player, db
from stackproof_service.clock import now_ms
from stackproof_service.identity.tokens import Token

CODES_IN_A_SET: Final = 8


def replace_codes(session: Session, player: Player) -> list[str]:
    codes.cancel(session, player, "recovery_code")
    return [codes.issue(session, "recovery_code", player) for _ in range(CODES_IN_A_SET)]


def codes_left(caller: Token) -> int:
    with db.read() as session:
        return codes.count(session, "recovery_code", tokens.holder(session, caller))


def issue_link(caller: Token, username: str, reason: str | None) -> tuple[Player, Link]:
    """It replaces any earlier link. Nothing else changes until the player uses it."""
    with db.write() as session:
        by, player = tokens.holder(session, caller), names.named(session, username)
        codes.cancel(session, player, "recovery_link")
        expires_at = now_ms() + LINK_LIFETIME_MS
        code = codes.issue(session, "recovery_link", player, expires_at)
        staff_log.record(session, by, "recovery_link", player, reason)
    path = "/recover#" + urlencode({"name": player.username, "code": code})
    return player, Link(code, path, expires_at)


def recover(username: str, code: str, password: str, device: str) -> tokens.Grant:
    """Set a password and log in. Every earlier token ends, as the account may have been stolen."""
    with db.read() as session:
        _checked(session, username, code)  # A wrong code must not cost a password hash.
    password_hash = passwords.hash_of(password)
    with db.write() as session:
        player, stored = _checked(session, username, code)
        by_link = stored.purpose == "recovery_link"
        session.delete(stored)
        codes.cancel(session, player, "recovery_link")
        player.password_hash = password_hash
        player.tokens.clear()
        grant = tokens.start_log_in(session, player, device)
        # Whoever needed a link has lost their codes, or a thief has replaced them.
        if by_link or not codes.count(session, "recovery_code", player):
            grant = replace(grant, recovery_codes=replace_codes(session, player))
        outbox.announce(session, player)
    return grant


def _checked(session: Session, username: str, code: str) -> tuple[Player, OneTimeCode]:
    player = names.find(session, username.strip())
    if player and (stored := codes.find(session, code, player)):
        return player, stored
    raise BAD_CODE("code: it is not one for that name, or it has been used or has expired")
