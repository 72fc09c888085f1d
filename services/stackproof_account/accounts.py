"""What a player does to their own account: sign-up, log-in, changes, export and deletion."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy.orm import Session

from stackproof_account import (
    codes,
    following,
    moderation,
    names,
    outbox,
    passwords,
    player_settings,
    recovery,
    staff_log,
    tokens,
)
from stackproof_account.models import LogEntry, Player, db
from stackproof_service.clock import new_id, now_ms
from stackproof_service.identity.tokens import Token
from stackproof_service.messaging.messages import Division
from stackproof_service.problems import Refusal

BAD_CREDENTIALS = Refusal(401, "bad_credentials", "The name or the password is wrong")
# Not 401, which tells a client that its token is dead.
WRONG_PASSWORD = Refusal(403, "wrong_password", "That is not the account's password")


@dataclass(frozen=True)
class Export:
    player: Player
    log: list[LogEntry]
    settings: player_settings.Document
    following: list[Player]


def new_player(division: Division, **details: Any) -> Player:
    """A player who still needs a name."""
    return Player(
        id=new_id(),
        division=division,
        roles=[],
        following=[],
        created_at=now_ms(),
        version=0,
        last_token=0,
        **details,
    )


def sign_up(
    username: str, password: str, bot: bool, country: str | None, device: str
) -> tokens.Grant:
    player = new_player("bot" if bot else "human", country=country)
    with db.read() as session:
        names.require_free(session, player, username)  # A refusal must not cost a password hash.
    player.password_hash = passwords.hash_of(password)
    with db.write() as session:
        names.take(session, player, username)
        session.add(player)
        grant = tokens.start_log_in(session, player, device)
        session.flush()
        recovery_codes = recovery.replace_codes(session, player)
        outbox.announce(session, player)
    return replace(grant, recovery_codes=recovery_codes)


def find(username: str) -> Player | None:
    with db.read() as session:
        return names.find(session, username)


def log_in(username: str, password: str, device: str) -> tokens.Grant:
    """A banned player may log in too, to export or delete their data."""
    claimed = find(username)
    checked = claimed.password_hash if claimed else None
    if passwords.matches(password, checked) and claimed:
        with db.write() as session:
            player = session.get_one(Player, claimed.id)
            if player.password_hash == checked:  # It may have been changed meanwhile.
                return tokens.start_log_in(session, player, device)
    raise BAD_CREDENTIALS("no account has that name and password")


def own(caller: Token) -> Player:
    with db.read() as session:
        return tokens.holder(session, caller)


def profile(username: str) -> Player:
    with db.read() as session:
        return names.named(session, username)


def update(caller: Token, changes: dict[str, Any]) -> Player:
    with db.write() as session:
        player = tokens.holder(session, caller)
        if changes.get("username", player.username) != player.username:
            names.take(session, player, changes["username"])
        player.country = changes.get("country", player.country)
        outbox.announce(session, player)
    return player


def change_password(caller: Token, current_password: str, password: str) -> None:
    """End every other log-in. Play tokens stay, so a player's bots keep running."""
    _require_password(caller, current_password, "current_password")
    password_hash = passwords.hash_of(password)
    with db.write() as session:
        player = tokens.holder(session, caller)
        player.password_hash = password_hash
        player.tokens = [
            live for live in player.tokens if live.scope == "play" or live.number == caller.number
        ]
        codes.cancel(session, player, "recovery_link")
        outbox.announce(session, player)


def new_recovery_codes(caller: Token, password: str) -> list[str]:
    _require_password(caller, password, "password")
    with db.write() as session:
        return recovery.replace_codes(session, tokens.holder(session, caller))


def export(caller: Token) -> Export:
    with db.read() as session:
        player = tokens.holder(session, caller)
        return Export(
            player,
            staff_log.entries_about(session, player),
            player_settings.of(session, player),
            following.followed(session, player),
        )


def delete(caller: Token, password: str) -> None:
    """Leave a nameless tombstone. Replay and scoring erase their parts when they hear of it."""
    _require_password(caller, password, "password")
    with db.write() as session:
        player = tokens.holder(session, caller)
        moderation.require_another_admin(session, player)
        had_standing = player.banned or player.staff
        erase(session, player)
        outbox.announce(session, player, standing_changed=had_standing)


def erase(session: Session, player: Player) -> None:
    moderation.erase_reasons(session, player)
    names.retire(session, player)
    player.tokens.clear()
    codes.cancel(session, player, "recovery_code", "recovery_link")
    player_settings.erase(session, player)
    player.following = []
    player.country = player.password_hash = player.ban_reason = None
    player.roles, player.staff, player.founder = [], False, False
    player.deleted = True


def _require_password(caller: Token, password: str, field: str) -> None:
    if not passwords.matches(password, own(caller).password_hash):
        raise WRONG_PASSWORD(f"{field}: that is not your password")
