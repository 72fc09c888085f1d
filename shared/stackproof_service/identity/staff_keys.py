"""The key with which a tournament's staff see its broadcasts whole."""

from dataclasses import dataclass
from typing import Final

from stackproof_service.clock import now_ms
from stackproof_service.identity.signing import Signed
from stackproof_service.problems import FORBIDDEN

LIFETIME_MS: Final = 12 * 60 * 60 * 1000


@dataclass(frozen=True)
class StaffKey(Signed):
    """Stands for its holder's token, only to watch one tournament. It fits in an address."""

    PURPOSE = "staff key"

    player_id: str
    tournament_id: str
    expires_at: int
    token_number: int

    @classmethod
    def presented(cls, sealed: str | None) -> "StaffKey | None":
        if sealed is None:
            return None
        key = cls.unseal(sealed)
        if key is None or key.expires_at < now_ms():
            raise FORBIDDEN("key: it has expired, or this server did not issue it")
        return key
