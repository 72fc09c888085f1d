"""Broadcasting a game, and watching one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

import redis

from stackproof.catalog import MODES
from stackproof.runs import Inputs
from stackproof.runs.logs import as_log
from stackproof_game_logic.broadcasts import parts, schemas, store, views
from stackproof_game_logic.broadcasts.broadcast import Broadcast
from stackproof_game_logic.broadcasts.staff import Viewer
from stackproof_game_logic.broadcasts.views import View
from stackproof_game_logic.routes import not_banned
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll, paging
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.rate_limits import by_player, rate_limit
from stackproof_service.http.traffic import audience
from stackproof_service.identity.auth import current_player
from stackproof_service.identity.staff_keys import StaffKey
from stackproof_service.identity.tickets import BAD_TICKET, Ticket, ticket_of
from stackproof_service.problems import FORBIDDEN, INVALID, NOT_FOUND, UNAVAILABLE

ONE_OR_TWO_IDS = re.compile("[0-9a-f]{24}(,[0-9a-f]{24})?")

broadcasts = Blueprint("broadcasts", "Games in progress. No verdict ever needs one.")


@broadcasts.post("/broadcasts")
@not_banned(play=True)
@rate_limit("300/minute", by_player)
@refuses(BAD_TICKET, parts.GAP, parts.CONTRADICTION)
@broadcasts.arguments(schemas.PartRequestSchema, as_kwargs=True)
@broadcasts.response(200, schemas.AcceptedPartSchema)
def add_to_broadcast(ticket: str, start: int, inputs: object, clock: int) -> View:
    """Broadcast more of your game, about once a second. Repeating a part is harmless.

    It commits you: a run that contradicts its own broadcast is rejected. A gap or a contradiction
    is refused with `expected`, the index to go on from. That is 0 if we have lost the broadcast.
    """
    player = current_player()
    issued = _broadcastable(ticket_of(player.id, ticket))
    log = as_log(inputs, parts.MOST_IN_A_PART, "inputs in one part")
    given = list(Inputs.read(log, MODES[issued.mode].rule_sets[issued.rules]))
    empty = Broadcast(ticket=issued, username=player.username, is_bot=player.division == "bot")

    def extended(old: Broadcast | None) -> Broadcast:
        return parts.add(replace(old or empty, username=player.username), start, given, clock)

    with _from_redis():
        broadcast = cast(Broadcast, store.change(issued.id, extended))
    later = broadcast.inputs(start + len(given))
    return {
        "id": issued.id,
        "next": broadcast.count,
        "clock": broadcast.clock,
        "later_inputs": later,
    }


@broadcasts.get("/broadcasts")
@audience
@broadcasts.arguments(paging.PageQuery, location="query", as_kwargs=True)
@broadcasts.response(200, paging.page_of(schemas.BroadcastSummarySchema))
def list_broadcasts(limit: int, cursor: str | None) -> paging.Page[View]:
    """Live now: the unfinished games that had a part in the last 15 s, oldest first."""
    after = paging.id_in(cursor) if cursor else ""
    with _from_redis():
        ids = paging.page(sorted(one for one in store.live_ids() if one > after), limit, str)
        return paging.Page(list(map(views.summary, store.read_heads(ids.entries))), ids.next)


@broadcasts.get("/broadcasts/<broadcast_id>")
@audience
@not_banned.optional
@refuses(FORBIDDEN)
@broadcasts.arguments(schemas.BroadcastQuery, location="query", as_kwargs=True)
@broadcasts.response(200, schemas.BroadcastSchema)
def show_broadcast(broadcast_id: str, start: int, wait: float, key: str | None) -> View:
    """The inputs from an index, and what it takes to play them. `wait` holds on until there is one.

    On a shared seed, you see a player's pieces only as far as the opponent has broadcast theirs,
    until the game is decided. Staff see all, except in a game against them.
    """
    viewer = _viewer(key)

    def look() -> View:
        with _from_redis():
            [visible] = views.read_visible([broadcast_id], viewer)
        if visible is None:
            raise NOT_FOUND("there is no such broadcast; it may not have begun, or have expired")
        return views.part(visible, start)

    return long_poll.wait_for(
        store.topic(broadcast_id), look, lambda part: part["inputs"] or part["ended"], wait
    )


@broadcasts.get("/broadcast-updates/<broadcast_ids>")
@audience
@not_banned.optional
@refuses(FORBIDDEN)
@broadcasts.arguments(schemas.UpdatesQuery, location="query", as_kwargs=True)
@broadcasts.response(200, schemas.UpdatesSchema)
def list_broadcast_updates(
    broadcast_ids: str, cursor: str | None, wait: float, key: str | None
) -> View:
    """Both boards of a game in one request: what is new since `cursor`.

    Give one id, or a game's two `broadcasts` with a comma between them.
    `wait` holds on until anything changes, a clock included, and through broadcasts not yet begun.
    """
    if not ONE_OR_TWO_IDS.fullmatch(broadcast_ids):
        raise NOT_FOUND("give one broadcast's id, or a game's two with a comma between them")
    wanted, viewer = broadcast_ids.split(","), _viewer(key)
    starts = paging.position_in(cursor)[::3] if cursor else (0,) * len(wanted)
    if len(starts) != len(wanted) or min(starts) < 0:
        raise INVALID("cursor: pass that of the answer before, with the same ids")

    def look() -> View:
        with _from_redis():
            found = views.read_visible(wanted, viewer)
        return {
            "broadcasts": [
                one and views.part(one, at) for one, at in zip(found, starts, strict=True)
            ],
            "cursor": "_".join(paging.cursor_at(views.position(one)) for one in found),
        }

    return long_poll.wait_for(
        store.topic(wanted[0]), look, lambda new: new["cursor"] != cursor, wait
    )


def _viewer(sealed_key: str | None) -> Viewer | None:
    if key := StaffKey.presented(sealed_key):
        return Viewer.holding(key)
    return Viewer(player) if (player := not_banned.caller()) else None


def _broadcastable(ticket: Ticket) -> Ticket:
    if not MODES[ticket.mode].is_raced:
        raise BAD_TICKET(f"ticket: {ticket.mode} is a puzzle, and puzzles are not broadcast")
    if ticket.game and not ticket.tournament_id:
        raise BAD_TICKET("ticket: a challenge's pieces are secret, so it is not broadcast")
    if ticket.expires_at < now_ms():
        raise BAD_TICKET("ticket: it has expired")
    return ticket


@contextmanager
def _from_redis() -> Iterator[None]:
    try:
        yield
    except redis.RedisError as error:
        raise UNAVAILABLE(
            "broadcasts are unavailable; runs are not affected", retry_after=2
        ) from error
