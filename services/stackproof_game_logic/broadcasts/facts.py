"""Learns from scoring which games are decided, who runs them, and what has become of broadcasters.

We ask about games once a second, so a lost message only reveals a broadcast later.
"""

from contextlib import suppress
from dataclasses import replace
from typing import Final

import redis

from stackproof_game_logic import bans
from stackproof_game_logic.broadcasts import staff, store
from stackproof_service.messaging import queues
from stackproof_service.messaging.messages import AskBroadcastFacts, BroadcastFacts
from stackproof_service.messaging.queues import handles

MOST_QUEUED: Final = 8  # Questions must not pile up while scoring is down.


def ask_scoring() -> None:
    with suppress(redis.RedisError):
        store.forget_expired()
        if queues.depth("scoring") not in range(MOST_QUEUED):
            return
        # A ticket for a game has that game's name as its id.
        games, players = store.guarded_ids(), store.take_new_broadcasters()
        if games or players:
            queues.send("scoring", AskBroadcastFacts(games=games, players=players))


@handles(BroadcastFacts)
def note(message: BroadcastFacts) -> None:
    """A broadcast that has been revealed stays so."""
    bans.remember(message.players)
    staff.note_co_organisers(message.co_organisers)
    for game in message.decided:
        store.change(game, lambda known: known and replace(known, is_decided=True))
