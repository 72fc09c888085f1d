"""Counts each player's recent tickets, so that a moderator can see how many went unused."""

from contextlib import suppress

import redis

from stackproof_service.clock import new_id, now_ms
from stackproof_service.identity.tickets import COUNTED_MS
from stackproof_service.messaging import broker


def count_ticket(player_id: str, mode: str) -> int | None:
    """How many the player took for this mode in the hour before this one, if Redis can say."""
    key, now = f"stackproof:tickets:{player_id}:{mode}", now_ms()
    with suppress(redis.RedisError):
        pipeline = broker.connection().pipeline()
        pipeline.zremrangebyscore(key, 0, now - COUNTED_MS)
        pipeline.zcard(key)
        pipeline.zadd(key, {new_id(): now})
        pipeline.pexpire(key, COUNTED_MS)
        return int(pipeline.execute()[1])
    return None
