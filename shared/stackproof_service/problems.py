"""Errors as the API states them (RFC 9457)."""

import json
from dataclasses import dataclass
from typing import Any

CONTENT_TYPE = "application/problem+json"


@dataclass(frozen=True)
class Refusal:
    """One kind of error. Call it with the cause and the place to get the exception to raise."""

    status: int
    code: str
    title: str

    def __call__(self, detail: str, *, retry_after: int | None = None) -> "Problem":
        return Problem(self, detail, retry_after)


class Problem(Exception):
    def __init__(self, refusal: Refusal, detail: str, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.refusal = refusal
        self.detail = detail
        self.retry_after = retry_after

    def as_dict(self) -> dict[str, Any]:
        refusal = self.refusal
        return {
            "title": refusal.title,
            "status": refusal.status,
            "code": refusal.code,
            "detail": self.detail,
        }


def quoted(text: str, most: int = 60) -> str:
    """A caller's text as it appears in a detail: short, and with control characters escaped."""
    return json.dumps(text if len(text) <= most else text[:most] + "...")


MALFORMED = Refusal(400, "malformed", "The body cannot be read")
UNAUTHORIZED = Refusal(401, "unauthorized", "The token is missing, wrong or revoked")
FORBIDDEN = Refusal(403, "forbidden", "This token may not do that")
BANNED = Refusal(403, "banned", "The player is banned")
NOT_FOUND = Refusal(404, "not_found", "There is no such thing")
METHOD_NOT_ALLOWED = Refusal(405, "method_not_allowed", "The route does not take this method")
TIMED_OUT = Refusal(408, "timed_out", "The body did not arrive in time")
TOO_LARGE = Refusal(413, "too_large", "The body is too large")
URL_TOO_LONG = Refusal(414, "too_large", "The URL is too long")
HEAD_TOO_LARGE = Refusal(431, "too_large", "The headers are too large")
UNSUPPORTED_ENCODING = Refusal(415, "unsupported_encoding", "The only Content-Encoding is gzip")
INVALID = Refusal(422, "invalid", "A field is missing, unknown or wrong")
RATE_LIMITED = Refusal(429, "rate_limited", "Too many requests")
INTERNAL = Refusal(500, "internal", "The server failed")
UNAVAILABLE = Refusal(503, "unavailable", "The service cannot do that right now")
