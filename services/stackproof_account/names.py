"""Who may have a name. A name is its first owner's for good, so a link to it never misleads."""

import hashlib

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account.lookalikes import look_alike, outline
from stackproof_account.models import Name, Player, RetiredName, db
from stackproof_service.clock import now_ms
from stackproof_service.identity.players import name_key
from stackproof_service.problems import NOT_FOUND, Refusal, quoted

NAME_TAKEN = Refusal(409, "name_taken", "The name, or one that looks like it, has an owner")
TOO_MANY_NAMES = Refusal(409, "too_many_names", "The player has used up their changes of name")

FOUNDERS_NAME = "admin"
MOST_NAMES = 20


def find(session: Session, username: str) -> Player | None:
    """The player who has, or once had, this name."""
    return session.scalar(sa.select(Player).join(Name).where(Name.key == name_key(username)))


def named(session: Session, username: str) -> Player:
    player = find(session, username)
    if player is None:
        raise NOT_FOUND(f"there is no player {quoted(username)}")
    return player


def objection(session: Session, player: Player, username: str) -> str | None:
    """Why this player cannot have this name, if there is a reason."""
    if look_alike(username, FOUNDERS_NAME) and not player.founder:
        return "is kept for the server's operator"
    is_own = any(name.key == name_key(username) for name in player.names)
    if not is_own and session.get(RetiredName, _digest(username)) is not None:
        return "is no longer available"
    others = sa.select(Name).where(Name.outline == outline(username), Name.player_id != player.id)
    for other in session.scalars(others):
        if other.key == name_key(username):
            return "is taken"
        if look_alike(username, other.spelling):
            return f"looks too much like {quoted(other.spelling)}"
    return None


def require_free(session: Session, player: Player, username: str) -> None:
    if reason := objection(session, player, username):
        raise NAME_TAKEN(f"username: {quoted(username)} {reason}; choose another")


def take(session: Session, player: Player, username: str) -> None:
    """Make this the player's name. Their earlier names go on leading to them."""
    require_free(session, player, username)
    key = name_key(username)
    if earlier := next((name for name in player.names if name.key == key), None):
        earlier.spelling, earlier.outline = username, outline(username)
    elif len(player.names) >= MOST_NAMES:
        raise TOO_MANY_NAMES(
            f"username: an account can have {MOST_NAMES} names in its life; "
            "you can still go back to an earlier one"
        )
    else:
        name = Name(key=key, spelling=username, outline=outline(username), taken_at=now_ms())
        player.names.append(name)
    player.username = username


def impose(session: Session, player: Player, username: str) -> None:
    """Replace the player's name. The old one leads nowhere, and nobody can take it."""
    old = player.username
    player.names = [
        name for name in player.names if name.key != name_key(old) or name.key == name_key(username)
    ]
    take(session, player, username)
    _reserve(session, [old])


def retire(session: Session, player: Player) -> None:
    """Forget a player's names, and give them one that cannot be signed up for."""
    _reserve(session, [name.spelling for name in player.names])
    player.names.clear()
    player.username = f"deleted~{player.id[-10:]}"


def _reserve(session: Session, usernames: list[str]) -> None:
    digests = [{"digest": _digest(username)} for username in usernames]
    session.execute(db.insert(RetiredName).on_conflict_do_nothing(), digests)


def _digest(username: str) -> str:
    return hashlib.sha256(outline(username).encode()).hexdigest()
