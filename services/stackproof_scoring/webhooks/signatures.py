"""Secrets and headers, as the Standard Webhooks specification defines them."""

import base64
import hmac
import secrets
from typing import Final

from stackproof_service.clock import now_ms

PREFIX: Final = "whsec_"


def new_secret() -> str:
    return PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def signed_headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    """The time is this attempt's and not the event's, since receivers refuse an old one."""
    seconds = now_ms() // 1000
    key = base64.b64decode(secret.removeprefix(PREFIX))
    digest = hmac.digest(key, f"{message_id}.{seconds}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }
