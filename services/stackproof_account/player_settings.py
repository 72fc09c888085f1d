"""A player's settings: one JSON object that follows the account, and that only clients read."""

import json
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account import tokens
from stackproof_account.models import Player, PlayerSettings, db
from stackproof_service.identity.tokens import Token
from stackproof_service.problems import TOO_LARGE

MOST_BYTES: Final = 32 * 1024

Document = dict[str, Any]


def of(session: Session, player: Player) -> Document:
    stored = session.get(PlayerSettings, player.id)
    return stored.document if stored else {}


def own(caller: Token) -> Document:
    with db.read() as session:
        return of(session, tokens.holder(session, caller))


def update(caller: Token, changes: Document) -> Document:
    """Replace only these keys, so that two clients that keep different things can share it."""
    with db.write() as session:
        player = tokens.holder(session, caller)
        merged = of(session, player) | changes
        document = {key: value for key, value in merged.items() if value is not None}
        size = len(json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode())
        if size > MOST_BYTES:
            raise TOO_LARGE(
                f"settings: they would take {size:,} bytes; the limit is {MOST_BYTES:,}"
            )
        session.merge(PlayerSettings(player_id=player.id, document=document))
    return document


def erase(session: Session, player: Player) -> None:
    session.execute(sa.delete(PlayerSettings).filter_by(player_id=player.id))
