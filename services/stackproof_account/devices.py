"""The device that sent a request: a name for its log-in, and whether it is known."""

import zlib
from dataclasses import dataclass
from typing import Final

from flask import Response, after_this_request, request

from stackproof_account.models import Player
from stackproof_service.identity.signing import Signed

COOKIE: Final = "stackproof_device"
COOKIE_PATH: Final = "/api/v1/sessions"
COOKIE_SECONDS: Final = 365 * 24 * 60 * 60

# By a word of the User-Agent. The first match wins: Edge also says Chrome, and Chrome Safari.
PROGRAMS: Final = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
    "stackproof": "stackproof client",
    "curl/": "curl",
    "python": "Python",
}
SYSTEMS: Final = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "macOS",
    "Linux": "Linux",
}


@dataclass(frozen=True)
class KnownDevice(Signed):
    """This device has logged in as this player. It grants nothing but its own count of guesses."""

    PURPOSE = "device"

    player_id: str


def name() -> str:
    """Such as "Firefox on Linux"."""
    agent = request.user_agent.string
    program = next((name for word, name in PROGRAMS.items() if word in agent), "log-in")
    system = next((name for word, name in SYSTEMS.items() if word in agent), None)
    return f"{program} on {system}" if system else program


def is_known_to(player: Player) -> bool:
    return _known() == KnownDevice(player.id)


def label() -> str:
    """Tells the devices at one address apart, unless one of them takes care to look like others."""
    known = _known()
    return known.player_id if known else f"{zlib.crc32(request.user_agent.string.encode()):08x}"


def remember(player: Player) -> None:
    _set_cookie(KnownDevice(player.id).sealed, COOKIE_SECONDS)


def forget() -> None:
    _set_cookie("", 0)


def _known() -> KnownDevice | None:
    return KnownDevice.unseal(request.cookies.get(COOKIE, ""))


def _set_cookie(value: str, seconds: int) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            COOKIE, value, seconds, path=COOKIE_PATH, httponly=True, samesite="Strict"
        )
        return response
