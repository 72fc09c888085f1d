"""Everyone plays everyone once, and nobody twice in a round."""

from collections.abc import Mapping
from itertools import count
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import draw, lookup, results
from stackproof_scoring.tournaments.draw import Fixture
from stackproof_scoring.tournaments.formats import records
from stackproof_scoring.tournaments.formats.base import Format
from stackproof_scoring.tournaments.formats.tables import place_by_points
from stackproof_scoring.tournaments.models import Match, Tournament
from stackproof_scoring.tournaments.results import Standing

MOST_IN_A_TABLE: Final = 64


class RoundRobin(Format):
    name = "round_robin"
    brackets = ("round_robin",)
    tie_breaks = ("head_to_head", "game_difference", "games_won")

    def most_entrants(self, settings: Mapping[str, Any]) -> int:
        return MOST_IN_A_TABLE

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        numbers = count(1)
        return [
            fixture
            for round_, pairs in enumerate(round_robin(entrants), start=1)
            for fixture in draw.round_of(self.name, round_, pairs, numbers)
        ]

    def first_to_open(self) -> sa.ColumnElement[bool]:
        return Match.round == 1

    def may_open(self, session: Session, match: Match) -> bool:
        """Nobody waits for a whole round, but each player takes their own matches in order."""
        return self.advance(session, match) == [match, match]

    def advance(self, session: Session, match: Match) -> list[Match]:
        """Each player's first unfinished match."""
        firsts = (session.scalar(lookup.unfinished_matches(p).limit(1)) for p in match.players)
        return [first for first in firsts if first]

    def place(self, session: Session, tournament: Tournament, table: dict[int, Standing]) -> None:
        meetings = records.meetings_in(results.of(session, tournament))
        place_by_points(table, records.tally(table, meetings), self.tie_breaks)


def round_robin(entrants: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs of seeds, the better seed first.

    The circle method: seats on a circle of odd size face each other across the seat whose turn it
    is. That seat has the bye, from the top seed down, or in an even field meets the last seed.
    """
    seats = entrants if entrants % 2 else entrants - 1
    rounds = []
    for turn in range(seats):
        pairs = [(turn + 1, entrants)] if seats < entrants else []
        for distance in range(1, seats // 2 + 1):
            one, other = (turn + distance) % seats + 1, (turn - distance) % seats + 1
            pairs.append((min(one, other), max(one, other)))
        rounds.append(sorted(pairs))
    return rounds
