"""Everyone plays everyone in their group once, and nobody twice in a round."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import comb
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import draw, lookup, results
from stackproof_scoring.tournaments.draw import Fixture
from stackproof_scoring.tournaments.formats import records
from stackproof_scoring.tournaments.formats.base import MATCH_OPTIONS, MOST_ENTRANTS, Format
from stackproof_scoring.tournaments.formats.tables import place_by_points
from stackproof_scoring.tournaments.models import Match, Tournament
from stackproof_scoring.tournaments.results import Result, Standing

MOST_IN_A_GROUP: Final = 64
MOST_MATCHES: Final = 8192


class RoundRobin(Format):
    name = "round_robin"
    options = MATCH_OPTIONS | {"groups": None}
    brackets = ("round_robin",)
    tie_breaks = ("head_to_head", "game_difference", "games_won")

    def most_entrants(self, settings: Mapping[str, Any]) -> int:
        groups: int = settings["groups"] or 1
        sizes = range(2, MOST_IN_A_GROUP + 1)
        largest = max(size for size in sizes if groups * comb(size, 2) <= MOST_MATCHES)
        return min(groups * largest, MOST_ENTRANTS)

    def objections(self, settings: Mapping[str, Any]) -> dict[str, str]:
        if 2 * (settings["groups"] or 1) > settings["max_entrants"]:
            return {
                "groups": f"each needs 2 players, and there is room for {settings['max_entrants']}"
            }
        return {}

    def fewest_entrants(self, tournament: Tournament) -> int:
        return 2 * (tournament.groups or 1)

    def group_of(self, tournament: Tournament, seed: int) -> int | None:
        """Seeds snake through the groups: 1 2 3 4, 4 3 2 1, 1 2 3 4."""
        if not tournament.groups:
            return None
        row, column = divmod(seed - 1, tournament.groups)
        return tournament.groups - column if row % 2 else column + 1

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        rounds: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for seeds in self._groups(tournament, entrants):
            for round_, pairs in enumerate(round_robin(len(seeds)), start=1):
                rounds[round_] += [(seeds[one - 1], seeds[other - 1]) for one, other in pairs]
        numbers = count(1)
        return [
            replace(fixture, group=self.group_of(tournament, fixture.sources[0].number))
            for round_, pairs in rounds.items()
            for fixture in draw.round_of(self.name, round_, pairs, numbers)
        ]

    def first_to_open(self) -> sa.ColumnElement[bool]:
        return Match.round == 1

    def may_open(self, session: Session, match: Match) -> bool:
        """Nobody waits for a whole round, but each player takes their own matches in order."""
        return match.round == 1 or self.advance(session, match) == [match, match]

    def advance(self, session: Session, match: Match) -> list[Match]:
        """Each player's first unfinished match."""
        firsts = (session.scalar(lookup.unfinished_matches(p).limit(1)) for p in match.players)
        return [first for first in firsts if first]

    def make_way_for(self, session: Session, match: Match) -> None:
        for player in match.players:
            later = lookup.unfinished_matches(player).where(Match.number > match.number)
            for one in session.scalars(later.where(Match.status == "open")).all():
                if not one.has_play:
                    one.clear_result()

    def place(self, session: Session, tournament: Tournament, table: dict[int, Standing]) -> None:
        played = results.of(session, tournament)
        left_out = _left_early(table, played)
        meetings = [one for one in records.meetings_in(played) if left_out.isdisjoint(one.seeds)]
        everyone = records.tally(table, meetings)
        for seed in left_out:
            table[seed].left_out = True
        # Those whose every opponent has been left out have a place too.
        started = {
            seed for result in played if result.status == "finished" for seed in result.seeds
        }
        for seeds in self._groups(tournament, len(table)):
            group = {seed: table[seed] for seed in seeds}
            place_by_points(group, everyone, self.tie_breaks, started)

    def _groups(self, tournament: Tournament, entrants: int) -> list[list[int]]:
        groups = defaultdict(list)
        for seed in range(1, entrants + 1):
            groups[self.group_of(tournament, seed)].append(seed)
        return list(groups.values())


def _left_early(table: Mapping[int, Standing], played: Sequence[Result]) -> set[int]:
    """Those who are out, having played under half of their matches.

    Their results would set apart the few who happened to meet them.
    """
    missed: Counter[int] = Counter()
    scheduled: Counter[int] = Counter()
    for result in played:
        scheduled.update(result.seeds)
        if result.decided_by in ("forfeit", "no_show"):
            missed.update(seed for seed in result.seeds if seed != result.winner)
    return {
        seed for seed in missed if table[seed].entrant.out and 2 * missed[seed] > scheduled[seed]
    }


def round_robin(entrants: int) -> list[list[tuple[int, int]]]:
    """Each round's pairs of seeds, the better seed first.

    The circle method: an odd number of seeds stand in a circle, and those equally far from the one
    whose turn it is meet. That one has the bye, or in an even field meets the last seed.
    """
    in_circle = entrants if entrants % 2 else entrants - 1
    rounds = []
    for turn in range(in_circle):
        pairs = [(turn + 1, entrants)] if in_circle < entrants else []
        for distance in range(1, in_circle // 2 + 1):
            one, other = (turn + distance) % in_circle + 1, (turn - distance) % in_circle + 1
            pairs.append((min(one, other), max(one, other)))
        rounds.append(sorted(pairs))
    return rounds
