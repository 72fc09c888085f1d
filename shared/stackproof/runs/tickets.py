"""Lets a client send a ticket back as it was given."""

from typing import Any, Final

# What the server gives with a ticket and does not need back.
DETAILS: Final = frozenset(
    {"expires_at", "starts_in_ms", "issued_at", "tournament", "match", "game", "require_paced"}
)


def without_ticket_details(document: dict[str, Any]) -> dict[str, Any]:
    """The ticket may be spread among the document's fields, or be the value of `ticket`."""
    ticket = document.get("ticket")
    if ticket is None:
        return document
    kept = {name: value for name, value in document.items() if name not in DETAILS}
    if isinstance(ticket, dict) and "ticket" in ticket:
        kept["ticket"] = ticket["ticket"]
    return kept
