"""Broadcasts as the plain values that their schemas write."""

from collections.abc import Sequence
from typing import Any

from stackproof_game_logic.broadcasts import fairness, store
from stackproof_game_logic.broadcasts.broadcast import Broadcast
from stackproof_game_logic.broadcasts.fairness import Extent
from stackproof_game_logic.broadcasts.staff import Viewer

View = dict[str, Any]
Visible = tuple[Broadcast, Extent]


def read_visible(ids: Sequence[str], viewer: Viewer | None) -> list[Visible | None]:
    """Each broadcast that exists, with how much of it the viewer may see."""
    found = dict(zip(ids, store.read(ids), strict=True))
    rivals = {one.ticket.rival for one in found.values() if one and one.is_guarded}
    unread = [rival for rival in rivals if rival and rival not in found]
    found |= zip(unread, store.read(unread), strict=True)

    def visible(one: Broadcast) -> Visible:
        if viewer and one.is_guarded and viewer.sees_whole(one.ticket):
            return one, fairness.whole(one)
        return one, fairness.public_extent(one, found.get(one.ticket.rival or ""))

    return [visible(one) if one else None for one in map(found.get, ids)]


def summary(broadcast: Broadcast) -> View:
    ticket = broadcast.ticket
    return {
        "id": ticket.id,
        "player": {"id": ticket.player_id, "username": broadcast.username, "bot": broadcast.is_bot},
        "mode": ticket.mode,
        "rules": ticket.rules,
        "started_at": ticket.issued_at,
        "tournament": ticket.tournament_id,
        "match": ticket.match_id,
    }


def part(visible: Visible, start: int) -> View:
    """Nothing in it depends on what lies beyond the extent."""
    broadcast, extent = visible
    start = min(start, extent.inputs)
    return summary(broadcast) | {
        "seed": broadcast.ticket.seed if extent.has_seed else None,
        "start": start,
        "inputs": broadcast.inputs(start, extent.inputs),
        "next": extent.inputs,
        "clock": extent.clock,
        "ended": extent.has_ended,
        "guarded": broadcast.is_guarded,
    }


def position(visible: Visible | None) -> tuple[int, int, int]:
    """A broadcast's share of a cursor. It changes whenever its part would."""
    if visible is None:
        return 0, 0, 0
    broadcast, extent = visible
    stage = 1 + extent.has_seed + 2 * extent.has_ended + 4 * broadcast.is_guarded
    return extent.inputs, extent.clock, stage
