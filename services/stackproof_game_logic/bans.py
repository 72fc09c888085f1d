"""Who is banned, so that they learn it before a game; and who is staff, for broadcasts.

This service has no database. It keeps the list in Redis, and asks account for it again whenever
Redis has lost it. Meanwhile nobody is staff, and a banned player gets a ticket, whose run
`POST /runs` refuses. Scoring adds broadcasters and co-organisers, who are kept for an hour.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Final, cast

import redis

from stackproof_service.identity.tokens import Token
from stackproof_service.messaging import broker, queues
from stackproof_service.messaging.messages import (
    BanList,
    BanListWanted,
    PlayerChanged,
    PlayerConfirmed,
    PlayerState,
)
from stackproof_service.messaging.queues import handles

LIST_IS_WHOLE: Final = "stackproof:standings:whole"
KEPT: Final = (
    *("username", "division", "version", "roles", "banned", "ban_reason", "deleted"),
    *("last_token", "live_tokens"),
)
# A lifted ban or a lost role is kept for a while, so that a late message cannot bring it back.
LIFTED_KEPT_SECONDS: Final = 3600


def player_of(token: Token) -> PlayerState:
    return known_player(token.player_id) or token.first_copy()


def known_player(player_id: str) -> PlayerState | None:
    with suppress(redis.RedisError):
        for newest in cast(list[bytes], broker.connection().zrange(_key(player_id), -1, -1)):
            return PlayerState(id=player_id, **json.loads(newest))
    return None


@handles(PlayerChanged)
def note_changes(message: PlayerChanged) -> None:
    """Only the highest version is kept, so a repeat changes nothing."""
    remember(message.players)
    versions = {player.id: player.version for player in message.players}
    queues.send("account", PlayerConfirmed(service="game-logic", versions=versions))


@handles(BanList)
def note_list(message: BanList) -> None:
    """Only the highest version is kept, so a late list undoes no newer change."""
    remember(message.players)
    broker.connection().set(LIST_IS_WHOLE, 1)


def ask_for_list_if_lost() -> None:
    with suppress(redis.RedisError):
        # Not while anything is queued there: its worker may be down, and questions would pile up.
        if not broker.connection().exists(LIST_IS_WHOLE) and queues.depth("account") == 0:
            queues.send("account", BanListWanted())


def remember(players: Iterable[PlayerState]) -> None:
    """Each player has a sorted set, scored by version and cut to its last member."""
    pipeline = broker.connection().pipeline()
    for player in players:
        key, kept = _key(player.id), {name: getattr(player, name) for name in KEPT}
        pipeline.zadd(key, {json.dumps(kept): player.version})
        pipeline.zremrangebyrank(key, 0, -2)
        if (player.banned and not player.deleted) or player.roles:
            pipeline.persist(key)
        else:
            pipeline.expire(key, LIFTED_KEPT_SECONDS)
    pipeline.execute()


def _key(player_id: str) -> str:
    return f"stackproof:standing:{player_id}"
