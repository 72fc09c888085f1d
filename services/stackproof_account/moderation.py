"""What moderators and admins do to players."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import codes, names, outbox, passwords, tokens
from stackproof_account.models import LogEntry, Player, db
from stackproof_account.staff_log import record
from stackproof_service.identity.auth import ROLES
from stackproof_service.identity.mentions import Mentions
from stackproof_service.identity.tokens import Token
from stackproof_service.problems import FORBIDDEN, Refusal

LAST_ADMIN = Refusal(409, "last_admin", "The server would be left with no admin")


def set_banned(caller: Token, username: str, banned: bool, reason: str | None) -> Player:
    """Doing it twice changes nothing, and is logged once."""
    with db.write() as session:
        by, player = tokens.holder(session, caller), names.named(session, username)
        _require_rank(by, player, "ban or unban")
        if banned != player.banned:
            require_another_admin(session, player)
            player.banned, player.ban_reason = banned, reason if banned else None
            record(session, by, "ban" if banned else "unban", player, reason)
            outbox.announce(session, player, standing_changed=True)
    return player


def rename(caller: Token, old_name: str, username: str, reason: str) -> Player:
    with db.write() as session:
        by, player = tokens.holder(session, caller), names.named(session, old_name)
        _require_rank(by, player, "rename")
        if username != player.username:
            names.impose(session, player, username)
            record(session, by, "rename", player, reason)
            outbox.announce(session, player)
    return player


def set_roles(caller: Token, username: str, roles: Collection[str], reason: str | None) -> Player:
    with db.write() as session:
        by, player = tokens.holder(session, caller), names.named(session, username)
        if "admin" not in roles:
            require_another_admin(session, player)
        assign_roles(session, by, player, roles, reason)
        outbox.announce(session, player, standing_changed=True)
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
        codes.cancel(session, player, "recovery_code", "recovery_link")  # A thief may have them.
        record(session, by, "password_reset", player, reason)
        outbox.announce(session, player)
    return player, password


def erase_reasons(session: Session, player: Player) -> None:
    """Erase what staff wrote about a player who is being deleted, and their name elsewhere."""
    session.execute(sa.update(LogEntry).filter_by(player_id=player.id).values(reason=None))
    mentions = Mentions(player.state())
    for entry in session.scalars(sa.select(LogEntry).where(LogEntry.at >= player.created_at)).all():
        if not entry.reason or (reason := mentions.removed_from(entry.reason)) == entry.reason:
            continue
        if entry.player.ban_reason == entry.reason:
            entry.player.ban_reason = reason
            outbox.announce(session, entry.player, standing_changed=True, wait=False)
        entry.reason = reason


def acting_admins(session: Session) -> list[Player]:
    return list(filter(_acts_as_admin, session.scalars(sa.select(Player).where(Player.staff))))


def require_another_admin(session: Session, player: Player) -> None:
    """Call it before a player loses their powers, in the same transaction."""
    if not _acts_as_admin(player):
        return
    if all(admin is player for admin in acting_admins(session)):
        raise LAST_ADMIN(f"{player.username} is the only admin; give that role to another first")


def _require_rank(by: Player, player: Player, verb: str) -> None:
    if "admin" in player.roles and "admin" not in by.roles:
        raise FORBIDDEN(f"{player.username} is an admin, whom only an admin can {verb}")


def _acts_as_admin(player: Player) -> bool:
    return "admin" in player.roles and not player.banned
