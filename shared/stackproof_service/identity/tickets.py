"""Tickets and pace receipts: the server's stopwatch, in signed form."""

import secrets
from dataclasses import dataclass
from typing import Any

from stackproof.catalog import MODES
from stackproof_service.clock import new_id, now_ms
from stackproof_service.identity.signing import Signed
from stackproof_service.problems import Refusal

LIFETIME_MS = 3 * 60 * 60 * 1000
LONGEST_COUNTDOWN_MS = 5000
COUNTED_MS = 60 * 60 * 1000

BAD_TICKET = Refusal(422, "bad_ticket", "The ticket is forged, or not for this run")


@dataclass(frozen=True)
class Ticket(Signed):
    """Sealing the same ticket again gives the same text, so a stored one can be handed out anew."""

    PURPOSE = "ticket"

    id: str
    player_id: str
    mode: str
    rules: int
    seed: str
    issued_at: int  # When the stopwatch starts, which is after any countdown.
    game: str | None = None  # Scoring's own name for a game of a tournament or a challenge.
    countdown_ms: int = 0
    # What a broadcast needs to know of a tournament game.
    tournament_id: str | None = None
    match_id: str | None = None
    has_own_seed: bool = False
    opponent_id: str | None = None
    rival: str | None = None  # The id of the opponent's ticket.
    seed_was_known: bool = False  # Somebody may have had the seed before this was issued.
    organiser_id: str | None = None
    earlier_tickets: int | None = None  # Its player's for this mode, in the last `COUNTED_MS`.

    @property
    def expires_at(self) -> int:
        return self.issued_at + LIFETIME_MS

    def as_view(self) -> dict[str, Any]:
        """What `TicketSchema` writes."""
        names = ("sealed", "mode", "rules", "seed", "issued_at", "expires_at")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Receipt(Signed):
    PURPOSE = "receipt"

    ticket_id: str
    at_ms: int
    hash: str
    issued_at: int


def new_seed() -> str:
    return f"{secrets.randbelow(2**128 - 1) + 1:032x}"


def new_ticket(
    player_id: str, mode: str, countdown_ms: int = 0, earlier_tickets: int | None = None
) -> Ticket:
    return Ticket(
        new_id(),
        player_id,
        mode,
        MODES[mode].rules,
        new_seed(),
        now_ms() + countdown_ms,
        countdown_ms=countdown_ms,
        earlier_tickets=earlier_tickets,
    )


def ticket_of(player_id: str, sealed: str) -> Ticket:
    """Open a ticket that this player presents."""
    ticket = Ticket.unseal(sealed)
    if ticket is None:
        raise BAD_TICKET("ticket: this server did not issue it, or it was altered")
    if ticket.player_id != player_id:
        raise BAD_TICKET("ticket: it was issued to another player")
    return ticket
