"""The bearer token: who is calling."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from stackproof_service.identity.signing import Signed
from stackproof_service.messaging.messages import Division, PlayerState

Scope = Literal["all", "play"]


@dataclass(frozen=True)
class Token(Signed):
    PURPOSE = "token"

    player_id: str
    username: str
    division: Division
    number: int  # Rises with each of a player's tokens.
    scope: Scope

    @property
    def sealed(self) -> str:
        """The prefix lets a secret scanner spot one, and no token looks like a flag."""
        return "sp_" + super().sealed

    @classmethod
    def unseal(cls, sealed: str) -> "Token | None":
        return super().unseal(sealed[3:]) if sealed.startswith("sp_") else None

    @classmethod
    def in_header(cls, authorization: str) -> "Token | None":
        scheme, _, sealed = authorization.strip().partition(" ")
        return _unsealed(sealed.strip()) if scheme.lower() == "bearer" else None

    def first_copy(self) -> PlayerState:
        """What the token alone says of its player, until account's own word arrives."""
        return PlayerState(id=self.player_id, username=self.username, division=self.division)


# Only the signature's check is kept. Whether a token is revoked is looked up on each request.
_unsealed = lru_cache(4096)(Token.unseal)
