"""Issuing and revoking tokens: log-ins, which can do everything, and play tokens."""

from dataclasses import dataclass, field, replace

from sqlalchemy.orm import Session

from stackproof_account import outbox
from stackproof_account.models import LiveToken, Player, db
from stackproof_service.clock import new_id, now_ms
from stackproof_service.identity.auth import Gate
from stackproof_service.identity.tokens import Scope, Token
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import NOT_FOUND, UNAUTHORIZED, Refusal, quoted

TOO_MANY_TOKENS = Refusal(409, "too_many_tokens", "The player has as many tokens as one may")

# Of each scope. Every service's copy of a player lists their live tokens.
MOST_TOKENS = 50


@dataclass(frozen=True)
class Grant:
    """A new token, at the one moment when its text is known."""

    player: Player
    record: LiveToken
    token: str
    recovery_codes: list[str] = field(default_factory=list)


def _look_up(token: Token) -> PlayerState | None:
    with db.read() as session:
        player = session.get(Player, token.player_id)
    # No news is on its way to this service, so a token that it has not heard of is no good.
    return replace(player.state(), last_token=token.number) if player else None


gate = Gate(_look_up)


def holder(session: Session, token: Token) -> Player:
    """The caller, looked at again: the token may have been revoked since it passed the gate."""
    player = session.get_one(Player, token.player_id)
    if all(live.number != token.number for live in player.tokens):
        raise UNAUTHORIZED("that token has been revoked; log in for a new one")
    return player


def start_log_in(session: Session, player: Player, name: str) -> Grant:
    """Above the cap the oldest log-in ends, since refusing the new one would lock a player out."""
    log_ins = [live for live in player.tokens if live.scope == "all"]
    grant = _issue(player, name, "all")
    if len(log_ins) >= MOST_TOKENS:
        player.tokens.remove(log_ins[0])
        outbox.announce(session, player)
    return grant


def create_play_token(caller: Token, name: str) -> Grant:
    with db.write() as session:
        player = holder(session, caller)
        if sum(live.scope == "play" for live in player.tokens) >= MOST_TOKENS:
            raise TOO_MANY_TOKENS(f"you have {MOST_TOKENS} play tokens; revoke one first")
        return _issue(player, name, "play")


def live_tokens(caller: Token) -> list[LiveToken]:
    """Newest first."""
    with db.read() as session:
        return holder(session, caller).tokens[::-1]


def revoke(caller: Token, token_id: str) -> None:
    with db.write() as session:
        player = holder(session, caller)
        if all(live.id != token_id for live in player.tokens):
            raise NOT_FOUND(f"you have no token {quoted(token_id)}")
        player.tokens = [live for live in player.tokens if live.id != token_id]
        outbox.announce(session, player)


def log_out(caller: Token) -> None:
    with db.write() as session:
        player = holder(session, caller)
        player.tokens = [live for live in player.tokens if live.number != caller.number]
        outbox.announce(session, player)


def _issue(player: Player, name: str, scope: Scope) -> Grant:
    """This needs no announcing: the other services honour a token newer than their copy."""
    number = player.last_token = outbox.next_after(player.last_token)
    record = LiveToken(id=new_id(), number=number, name=name, scope=scope, created_at=now_ms())
    player.tokens.append(record)
    token = Token(player.id, player.username, player.division, number, scope)
    return Grant(player, record, token.sealed)
