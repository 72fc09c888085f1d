"""Secrets that work once. They are random enough that a fast hash is safe to store."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from typing import Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_account.models import OneTimeCode, Player, Purpose
from stackproof_service.clock import now_ms
from stackproof_service.problems import Refusal

BAD_CODE = Refusal(403, "bad_code", "The code or link is wrong, used or expired")

LINK_LIFETIME_MS: Final = 24 * 60 * 60 * 1000
# Crockford's base 32, which has no two characters that look alike on paper.
ALPHABET: Final = "0123456789abcdefghjkmnpqrstvwxyz"
MISREADINGS: Final = str.maketrans("oil", "011")


@dataclass(frozen=True)
class Link:
    """The code follows a `#` in the path, so that it reaches no server's log."""

    code: str
    path: str
    expires_at: int


def issue(
    session: Session, purpose: Purpose, player: Player | None, expires_at: int | None = None
) -> str:
    """A new code of 80 bits, in four groups of four characters."""
    code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(4))
    owner = player.id if player else None
    session.add(
        OneTimeCode(digest=_digest(code), purpose=purpose, player_id=owner, expires_at=expires_at)
    )
    return code


def find(session: Session, code: str, player: Player | None) -> OneTimeCode | None:
    """This code, if it is still good and is this player's (or, with None, nobody's)."""
    stored = session.get(OneTimeCode, _digest(code))
    if stored is None or stored.player_id != (player.id if player else None):
        return None
    return stored if stored.expires_at is None or stored.expires_at > now_ms() else None


def count(session: Session, purpose: Purpose, player: Player) -> int:
    counted = sa.select(sa.func.count()).select_from(OneTimeCode)
    return session.scalar(counted.filter_by(purpose=purpose, player_id=player.id)) or 0


def cancel(session: Session, player: Player | None, *purposes: Purpose) -> None:
    owned = sa.delete(OneTimeCode).filter_by(player_id=player.id if player else None)
    session.execute(owned.where(OneTimeCode.purpose.in_(purposes)))


def _digest(code: str) -> str:
    characters = re.sub(r"[\W_]", "", code.lower()).translate(MISREADINGS)
    return hashlib.sha256(characters.encode()).hexdigest()
