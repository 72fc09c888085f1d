"""Learns from scoring which games are decided, so that their broadcasts can be shown whole.

We ask once a second, so a lost message only reveals a broadcast later.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Final

import redis

from stackproof_game_logic.broadcasts import store
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import AskGames, GamesDecided
from stackproof_service.messaging.queues import handles

MOST_QUEUED: Final = 8  # Questions must not pile up while scoring is down.


def ask_scoring() -> None:
    with suppress(redis.RedisError):
        store.forget_expired()
        # A ticket for a game has that game's name as its id.
        games = store.guarded_ids()
        if games and queues.depth("scoring") in range(MOST_QUEUED):
            queues.send("scoring", AskGames(games=games, for_broadcasts=True))


@handles(GamesDecided)
def reveal(message: GamesDecided) -> None:
    """A broadcast that has been revealed stays so."""
    for game in message.games:
        store.change(game, lambda known: known and replace(known, is_decided=True))
