"""Time as the services keep it: whole milliseconds since 1970, UTC."""

import secrets
import time
from datetime import UTC, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def to_datetime(ms: int) -> datetime:
    return EPOCH + ms * MILLISECOND


def to_ms(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def rfc3339(ms: int) -> str:
    return to_datetime(ms).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def new_id() -> str:
    """An opaque id. Later ones sort later, which keeps indexes compact and orders ties."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}"
