"""Who sees a broadcast whole. It is worked out at each request, so it ends when their job does."""

from collections.abc import Mapping
from typing import Final, NamedTuple, cast

from stackproof_game_logic import bans
from stackproof_service.identity.staff_keys import StaffKey
from stackproof_service.identity.tickets import Ticket
from stackproof_service.messaging import broker
from stackproof_service.messaging.messages import PlayerState

# Scoring repeats a tournament's list each second while one of its games is guarded.
CO_ORGANISERS_KEPT_SECONDS: Final = 60


class Viewer(NamedTuple):
    """Somebody who has shown who they are, with a token or with a key for one tournament."""

    player: PlayerState
    only_in: str | None = None

    @classmethod
    def holding(cls, key: StaffKey) -> "Viewer | None":
        """A key is worth no more than the token that asked for it."""
        player = bans.known_player(key.player_id)
        if player is None or player.banned or not player.honours(key.token_number):
            return None
        return cls(player, key.tournament_id)

    def sees_whole(self, ticket: Ticket) -> bool:
        """Nobody does in the game of their own opponent."""
        player = self.player
        if player.id == ticket.opponent_id or self.only_in not in (None, ticket.tournament_id):
            return False
        return (
            player.has_role("moderator")
            or (player.id == ticket.organiser_id and player.has_role("organiser"))
            or player.id in _co_organisers(ticket.tournament_id)
        )


def note_co_organisers(by_tournament: Mapping[str, list[str]]) -> None:
    pipeline = broker.connection().pipeline(transaction=False)
    for tournament_id, player_ids in by_tournament.items():
        pipeline.set(_key(tournament_id), " ".join(player_ids), ex=CO_ORGANISERS_KEPT_SECONDS)
    pipeline.execute()


def _co_organisers(tournament_id: str | None) -> list[str]:
    listed = tournament_id and cast(bytes | None, broker.connection().get(_key(tournament_id)))
    return listed.decode().split() if listed else []


def _key(tournament_id: str) -> str:
    return f"stackproof:co-organisers:{tournament_id}"
