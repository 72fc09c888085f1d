"""The order of a tournament's entrants. Seeds always run from 1, with no gaps."""

import random
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Final, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof.catalog import MODES
from stackproof_scoring.boards.board import Board
from stackproof_scoring.boards.models import Best
from stackproof_scoring.ratings import ledger
from stackproof_scoring.tournaments import feed, lookup
from stackproof_scoring.tournaments.feed import Ruling
from stackproof_scoring.tournaments.models import Entrant, Tournament
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.problems import INVALID

METHODS: Final = ("hand", "leaderboard", "rating", "random")

Player = TypeVar("Player")


def reseed(
    session: Session, tournament: Tournament, by: str, named: Sequence[PlayerState], ruling: Ruling
) -> None:
    lookup.require_status(tournament, "registration")
    entered = {entrant.player_id for entrant in tournament.entrants}
    if by == "rating":
        order = ledger.best_first(session, tournament.mode, entered)
    elif by == "leaderboard":
        order = _board_order(session, tournament.mode, entered)
    elif by == "random":
        order = random.sample(list(entered), len(entered))
    else:
        if stranger := next((player for player in named if player.id not in entered), None):
            raise INVALID(f"usernames: {stranger.username} is not in this tournament")
        order = [player.id for player in named]
    _reorder(session, tournament, with_first(tournament.entrants, order), ruling)


def move(session: Session, entrant: Entrant, seed: int, ruling: Ruling) -> None:
    """Give one entrant a seed. Those between the old one and the new move by one."""
    tournament = entrant.tournament
    lookup.require_status(tournament, "registration")
    if seed > len(tournament.entrants):
        raise INVALID(f"seed: there are only {len(tournament.entrants)} entrants")
    others = [other for other in tournament.entrants if other is not entrant]
    others.insert(seed - 1, entrant)
    _reorder(session, tournament, others, ruling)


def with_first(entrants: Sequence[Entrant], player_ids: Sequence[str]) -> list[Entrant]:
    """The other entrants keep their order below these players."""
    order = {player_id: index for index, player_id in enumerate(player_ids)}
    return sorted(entrants, key=lambda entrant: order.get(entrant.player_id, len(order)))


def renumber(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    """Make these the entrants, in this order. Any others leave."""
    tournament.entrants = list(entrants)
    for seed, entrant in enumerate(entrants, start=1):
        entrant.seed = seed


def groups_apart(
    seeded: Sequence[Player],
    pairs: Sequence[tuple[int, int]],
    groups: Mapping[Player, int],
    tiers: Mapping[Player, int],
) -> list[Player]:
    """Swap seeds so that no pair of them is from one group, if there is a way.

    A swap stays within a tier, such as the runners-up, where it can, and is as short as possible.
    """
    at = dict(enumerate(seeded, start=1))
    opponent = dict(pairs) | {other: one for one, other in pairs}

    def clashes(player: Player, seed: int) -> bool:
        rival = at.get(opponent.get(seed, 0))
        return player in groups and rival is not None and groups.get(rival) == groups[player]

    def cost(swap: tuple[int, int]) -> tuple[Any, ...]:
        one, other = swap
        return abs(tiers[at[one]] - tiers[at[other]]), abs(one - other), -one

    for pair in pairs:
        if clashes(at[pair[0]], pair[0]):
            swaps = [
                (one, other)
                for one in pair
                for other in at
                if other not in pair and not clashes(at[one], other) and not clashes(at[other], one)
            ]
            one, other = min(swaps, key=cost, default=pair[:1] * 2)
            at[one], at[other] = at[other], at[one]
    return list(at.values())


def _reorder(
    session: Session, tournament: Tournament, order: Sequence[Entrant], ruling: Ruling
) -> None:
    if order != tournament.entrants:
        renumber(tournament, order)
        tournament.reseeded = any(entrant.qualified for entrant in order)
        feed.record(session, tournament, "seeded", ruling=ruling)


def _board_order(session: Session, mode: str, player_ids: Collection[str]) -> list[str]:
    """By the all-time live boards. Positions compare across the two divisions."""
    boards = [Board(mode, MODES[mode].rules, division=one).name for one in ("human", "bot")]
    listed = sa.select(Best.player_id).where(Best.player_id.in_(player_ids), Best.board.in_(boards))
    return list(session.scalars(listed.order_by(Best.position)))
