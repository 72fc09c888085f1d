"""The path table: which app answers which URL. `deploy/nginx.conf` repeats it for production."""

import re
from collections.abc import Mapping
from typing import Final, TypeVar

App = TypeVar("App")

# The first match wins. Each pattern means the same to Python and to nginx.
PATH_TABLE: Final = (
    (r"^/api/v1/(runs|imports|health|admin/(runs|reverifications|logs/runs))(/|$)", "replay"),
    (r"^/api/v1/(players/[^/]+/runs|exports/(runs|reports)|admin/health)(/|$)", "replay"),
    (r"^/api/v1/(leaderboards|tournaments|tournament-formats|seasons|ratings)(/|$)", "scoring"),
    (r"^/api/v1/(exports/(scores|ratings|tournaments)|players/[^/]+/bests)(/|$)", "scoring"),
    (r"^/api/v1/admin/(tournaments|matches|seasons|needs-you|logs/tournaments)(/|$)", "scoring"),
    (r"^/api/v1/(challenges|exports/challenges)(/|$)", "scoring"),
    (r"^/api/v1/admin/webhooks(/|$)", "scoring"),
    (r"^/api/v1/(accounts|sessions|tokens|exports/account)(/|$)", "account"),
    (r"^/api/v1/(admin/(players|logs/accounts)(/|$)|players(/[^/]+)?$)", "account"),
    (r"^/api/v1/openapi\.json$", "web"),
    (r"^/api/v1(/|$)", "game-logic"),  # Its own routes, and a problem+json 404 for the rest.
)
# In production these are asked of each process directly, and nginx does not publish them.
PROBES: Final = frozenset({"/healthz", "/readyz", "/metrics"})
_COMPILED: Final = tuple((re.compile(pattern), name) for pattern, name in PATH_TABLE)


def owner_of(path: str) -> str:
    return next((name for pattern, name in _COMPILED if pattern.match(path)), "web")


def app_for(path: str, apps: Mapping[str, App]) -> App:
    """The app that answers a path where one server has them all."""
    return apps["replay" if path in PROBES else owner_of(path)]
