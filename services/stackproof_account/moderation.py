"""What moderators and admins do to players, and the log of it."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import names, outbox, passwords, tokens
from stackproof_account.models import LogEntry, Player, db
from stackproof_service.clock import now_ms
from stackproof_service.http.paging import Page, number_in, page
from stackproof_service.identity.auth import ROLES
from stackproof_service.identity.tokens import Token
from stackproof_service.problems import FORBIDDEN, Refusal

LAST_ADMIN = Refusal(409, "last_admin", "The server would be left with no admin")


def set_banned(caller: Token, username: str, banned: bool, reason: str | None) -> Player:
    """Doing it twice changes nothing, and is logged once."""
    with db.write() as session:
        by, player = tokens.holder(session, caller), names.named(session, username)
        if "admin" in player.roles and "admin" not in by.roles:
            raise FORBIDDEN(f"{player.username} is an admin, whom only an admin can ban or unban")
        if banned != player.banned:
            require_another_admin(session, player)
            player.banned = banned
            record(session, by, "ban" if banned else "unban", player, reason)
            outbox.announce(session, player)
    return player


def set_roles(caller: Token, username: str, roles: Collection[str], reason: str | None) -> Player:
    with db.write() as session:
        by, player = tokens.holder(session, caller), names.named(session, username)
        if "admin" not in roles:
            require_another_admin(session, player)
        assign_roles(session, by, player, roles, reason)
        outbox.announce(session, player)
    return player


def assign_roles(
    session: Session, by: Player, player: Player, roles: Collection[str], reason: str | None
) -> None:
    for role in sorted(set(roles) ^ set(player.roles)):
        record(session, by, f"{'grant' if role in roles else 'revoke'}_{role}", player, reason)
    player.roles = [role for role in ROLES if role in roles]
    player.staff = bool(roles)


def reset_password(caller: Token, username: str, reason: str | None) -> tuple[Player, str]:
    """Give a player a random password, and end every token of theirs but the caller's own."""
    password = passwords.generate()
    password_hash = passwords.hash_of(password)
    with db.write() as session:
        by, player = tokens.holder(session, caller), names.named(session, username)
        player.password_hash = password_hash
        player.tokens = [
            live for live in player.tokens if player is by and live.number == caller.number
        ]
        record(session, by, "password_reset", player, reason)
        outbox.announce(session, player)
    return player, password


def require_another_admin(session: Session, player: Player) -> None:
    """Call it before a player loses their powers, in the same transaction."""
    if not _acts_as_admin(player):
        return
    staff = session.scalars(sa.select(Player).where(Player.staff, Player.id != player.id))
    if not any(map(_acts_as_admin, staff)):
        raise LAST_ADMIN(f"{player.username} is the only admin; give that role to another first")


def record(session: Session, by: Player, action: str, player: Player, reason: str | None) -> None:
    session.add(LogEntry(at=now_ms(), by=by, action=action, player=player, reason=reason))


def log_page(limit: int, cursor: str | None) -> Page[LogEntry]:
    entries = sa.select(LogEntry).order_by(LogEntry.id.desc()).limit(limit + 1)
    if cursor:
        entries = entries.where(LogEntry.id < number_in(cursor))
    with db.read() as session:
        return page(session.scalars(entries).all(), limit, lambda entry: entry.id)


def entries_about(session: Session, player: Player) -> list[LogEntry]:
    entries = sa.select(LogEntry).where(LogEntry.player_id == player.id)
    return list(session.scalars(entries.order_by(LogEntry.id.desc())))


def _acts_as_admin(player: Player) -> bool:
    return "admin" in player.roles and not player.banned
