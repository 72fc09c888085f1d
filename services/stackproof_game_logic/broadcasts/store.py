"""Broadcasts in Redis: a value for each, and sorted sets of ids that are scored by time."""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple
from typing import Any, Final, cast

from redis.client import Pipeline

from stackproof_game_logic.broadcasts.broadcast import Broadcast
from stackproof_service.clock import now_ms
from stackproof_service.http import long_poll
from stackproof_service.identity.tickets import Ticket
from stackproof_service.messaging import broker
from stackproof_service.problems import UNAVAILABLE

KEPT_MS: Final = 10 * 60_000  # After its last part.
LIVE_MS: Final = 15_000
# A run that came just before its ticket expired may be judged some time later.
JUDGED_WITHIN_MS: Final = 60 * 60_000
# Tournament games are outside both limits: only organisers can make them.
MOST_CASUAL: Final = 500
MOST_CASUAL_BY_ONE_PLAYER: Final = 5

_LIVE: Final = "stackproof:broadcasts:live"  # By when each stops being live.
_GUARDED: Final = "stackproof:broadcasts:guarded"  # By when each expires.
_CASUAL: Final = "stackproof:broadcasts:casual"  # Likewise.
_NEW_BROADCASTERS: Final = "stackproof:broadcasts:new-players"
MOST_TAKEN: Final = 500


def topic(broadcast_id: str) -> str:
    return f"broadcast:{broadcast_id}"


def read(ids: Sequence[str]) -> list[Broadcast | None]:
    values = broker.connection().mget(map(_key, ids)) if ids else []
    return [_decode(value) for value in cast(list[bytes | None], values)]


def read_heads(ids: Sequence[str]) -> list[Broadcast]:
    """Those that exist, without their logs and their locks."""
    pipeline = broker.connection().pipeline(transaction=False)
    for broadcast_id in ids:
        pipeline.get(_head_key(broadcast_id))
    return [head for value in pipeline.execute() if (head := _decode(value))]


def live_ids() -> list[str]:
    return _current(_LIVE)


def guarded_ids() -> list[str]:
    return _current(_GUARDED)


def take_new_broadcasters() -> list[str]:
    """The ids of players who have begun a broadcast since the last call."""
    ids = broker.connection().spop(_NEW_BROADCASTERS, MOST_TAKEN)
    return [each.decode() for each in cast(list[bytes], ids)]


def change(
    broadcast_id: str, changed: Callable[[Broadcast | None], Broadcast | None]
) -> Broadcast | None:
    """Store what `changed` makes of a broadcast. It is called again if another got in first."""

    def attempt(pipeline: Pipeline) -> Any:
        before = _decode(cast(bytes | None, pipeline.get(_key(broadcast_id))))
        after = changed(before)
        if after and before is None and not after.ticket.game:
            _make_room(after.ticket.player_id)
        pipeline.multi()
        if after and before is None:
            pipeline.sadd(_NEW_BROADCASTERS, after.ticket.player_id)
        if after:
            _write(pipeline, after, is_news=after != before)
        else:
            pipeline.zrem(_GUARDED, broadcast_id)
        return after

    stored = broker.connection().transaction(attempt, _key(broadcast_id), value_from_callable=True)
    return cast(Broadcast | None, stored)


def _write(pipeline: Pipeline, broadcast: Broadcast, *, is_news: bool) -> None:
    ticket, now = broadcast.ticket, now_ms()
    # A commitment must outlast its ticket, or its player could wait for it to expire.
    expires_at = ticket.expires_at + JUDGED_WITHIN_MS if broadcast.is_guarded else now + KEPT_MS
    head = _head(broadcast)
    pipeline.set(_key(ticket.id), head + broadcast.locks + broadcast.log, px=expires_at - now)
    pipeline.set(_head_key(ticket.id), head, px=LIVE_MS)
    is_live = not (broadcast.has_ended or broadcast.is_decided)
    _list(pipeline, _LIVE, ticket.id, now + LIVE_MS if is_live else None)
    if ticket.game:
        _list(pipeline, _GUARDED, ticket.id, expires_at if broadcast.is_guarded else None)
    else:
        for casual in (_CASUAL, _casual_key(ticket.player_id)):
            _list(pipeline, casual, ticket.id, expires_at)
            pipeline.pexpire(casual, KEPT_MS)
    if is_news:
        # What may be seen of the opponent's game depends on this one.
        topics = [topic(each) for each in (ticket.id, ticket.rival) if each]
        pipeline.publish(long_poll.CHANNEL, " ".join(topics))


def _list(pipeline: Pipeline, key: str, broadcast_id: str, until: int | None) -> None:
    if until is None:
        pipeline.zrem(key, broadcast_id)
    else:
        pipeline.zadd(key, {broadcast_id: until})


def forget_expired() -> None:
    pipeline = broker.connection().pipeline(transaction=False)
    for key in (_LIVE, _GUARDED, _CASUAL):
        pipeline.zremrangebyscore(key, 0, now_ms())
    pipeline.execute()


def _make_room(player_id: str) -> None:
    """A player's oldest casual broadcasts give way to their new one; nobody else's do."""
    connection, own = broker.connection(), _casual_key(player_id)
    if surplus := _current(own)[: 1 - MOST_CASUAL_BY_ONE_PLAYER]:
        pipeline = connection.pipeline()
        pipeline.delete(*map(_key, surplus), *map(_head_key, surplus))
        for key in (own, _CASUAL, _LIVE):
            pipeline.zrem(key, *surplus)
        pipeline.execute()
    elif cast(int, connection.zcount(_CASUAL, now_ms(), "+inf")) >= MOST_CASUAL:
        detail = f"{MOST_CASUAL} games outside tournaments are being broadcast; your run is safe"
        raise UNAVAILABLE(detail, retry_after=30)


def _current(key: str) -> list[str]:
    ids = broker.connection().zrangebyscore(key, now_ms(), "+inf")
    return [each.decode() for each in cast(list[bytes], ids)]


def _head(broadcast: Broadcast) -> bytes:
    """A line of JSON. The locks follow it, and then the log."""
    fields = vars(broadcast) | {"ticket": astuple(broadcast.ticket), "locks": len(broadcast.locks)}
    del fields["log"]
    return json.dumps(fields).encode() + b"\n"


def _decode(value: bytes | None) -> Broadcast | None:
    if value is None:
        return None
    head, _, rest = value.partition(b"\n")
    fields: dict[str, Any] = json.loads(head)
    size = fields["locks"]
    fields.update(ticket=Ticket(*fields["ticket"]), locks=rest[:size], log=rest[size:])
    return Broadcast(**fields)


def _key(broadcast_id: str) -> str:
    return f"stackproof:broadcast:{broadcast_id}"


def _head_key(broadcast_id: str) -> str:
    return f"stackproof:broadcast-head:{broadcast_id}"


def _casual_key(player_id: str) -> str:
    return f"{_CASUAL}:{player_id}"
