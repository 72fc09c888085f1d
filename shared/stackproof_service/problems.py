"""Errors as the API states them (RFC 9457)."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

CONTENT_TYPE = "application/problem+json"
# A detail about one field begins with its name, as in `from.top: ...` or `inputs[3]: ...`.
ABOUT_A_FIELD = re.compile(r"([a-z][\w.\[\]]*): (.+)")


@dataclass(frozen=True)
class Refusal:
    """One kind of error. Call it with the cause and the place to get the exception to raise."""

    status: int
    code: str
    title: str

    def __call__(self, detail: str, *, retry_after: int | None = None) -> "Problem":
        return Problem(self, detail, retry_after)

    def of_fields(self, complaints: Mapping[str, str]) -> "Problem":
        """The same, for what is wrong with each of several fields."""
        problem = self("; ".join(f"{field}: {text}" for field, text in complaints.items()))
        problem.fields = dict(complaints)
        return problem


class Problem(Exception):
    def __init__(self, refusal: Refusal, detail: str, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.refusal = refusal
        self.detail = detail
        self.retry_after = retry_after
        named = ABOUT_A_FIELD.fullmatch(detail)
        self.fields = {named[1]: named[2]} if named else {}
        self.members: dict[str, Any] = {}  # What else a program needs, as `ProblemSchema` lists it.

    def as_dict(self) -> dict[str, Any]:
        refusal = self.refusal
        return {
            "title": refusal.title,
            "status": refusal.status,
            "code": refusal.code,
            "detail": self.detail,
            **self.members,
        } | ({"fields": self.fields} if self.fields else {})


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
