"""Single and double elimination, drawn in full before a game is played.

A bracket is first drawn for the next power of two. A match with a bye in it is never written
down: whoever would have won it goes straight to the match after.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from stackproof_scoring.tournaments.draw import Fixture, Source

Line = list[Source | None]  # One round's players from top to bottom; None is a bye.


def seed_order(size: int) -> list[int]:
    """Seeds from top to bottom, so that the best meet as late as possible: 1 8 4 5 2 7 3 6."""
    order = [1]
    while len(order) < size:
        order = [seed for better in order for seed in (better, 2 * len(order) + 1 - better)]
    return order


def single_elimination(entrants: int, *, third_place: bool = False) -> list[Fixture]:
    draft = _Draft()
    line = _first_line(entrants)
    beaten: Line = []
    while len(line) > 2:
        line, beaten = draft.play("winners", line)
    if third_place and beaten:
        draft.play("third_place", beaten)
    draft.play("winners", line)
    return _with_places(draft.fixtures, entrants)


def double_elimination(entrants: int, *, reset: bool = True) -> list[Fixture]:
    draft = _Draft()
    unbeaten, beaten_once = draft.play("winners", _first_line(entrants))
    drops = 0
    while len(unbeaten) > 1:
        unbeaten, dropped = draft.play("winners", unbeaten)
        survivors, _ = draft.play("losers", beaten_once)
        pairs = zip(_drop_order(dropped, drops), survivors, strict=True)
        beaten_once, _ = draft.play("losers", [side for pair in pairs for side in pair])
        drops += 1
    winner, loser = draft.play("grand_final", unbeaten + beaten_once)
    if reset:
        draft.play("grand_final", loser + winner)
        draft.fixtures[-1] = replace(draft.fixtures[-1], if_needed=True)
    return _with_places(draft.fixtures, entrants)


def _first_line(entrants: int) -> Line:
    size = 1 << (entrants - 1).bit_length()
    return [Source("seed", seed) if seed <= entrants else None for seed in seed_order(size)]


def _drop_order(dropped: Line, drops: int) -> Line:
    """Send each wave of losers to another part of the losers' bracket, to put off rematches."""
    half = len(dropped) // 2
    swapped = dropped[half:] + dropped[:half]
    return (dropped[::-1], swapped[::-1], swapped, dropped)[drops % 4]


class _Draft:
    def __init__(self) -> None:
        self.fixtures: list[Fixture] = []
        self._rounds: Counter[str] = Counter()

    def play(self, bracket: str, line: Line) -> tuple[Line, Line]:
        """Add a round in which neighbours meet. Returns its winners and its losers."""
        self._rounds[bracket] += 1
        winners: Line = []
        losers: Line = []
        for position, (top, bottom) in enumerate(zip(line[::2], line[1::2], strict=True)):
            if top and bottom:
                number = len(self.fixtures) + 1
                self.fixtures.append(
                    Fixture(number, bracket, self._rounds[bracket], position, (top, bottom))
                )
                winners.append(Source("winner", number))
                losers.append(Source("loser", number))
            else:
                winners.append(top or bottom)
                losers.append(None)
        return winners, losers


def _with_places(fixtures: Sequence[Fixture], entrants: int) -> list[Fixture]:
    """Players who go out in the same round share the best place that is left for them."""
    onward = {source: fixture.number for fixture in fixtures for source in fixture.sources}
    exits = Counter(
        (fixture.bracket, fixture.round)
        for fixture in fixtures
        if Source("loser", fixture.number) not in onward
    )
    round_places = {}
    remaining = entrants
    for (bracket, round_), count in exits.items():
        remaining -= count
        round_places[bracket, round_] = remaining + 1
        if bracket == "third_place":
            remaining -= 1

    placed: dict[int, Fixture] = {}
    for fixture in reversed(fixtures):
        if second_chance := onward.get(Source("loser", fixture.number)):
            place = placed[second_chance].exit_place
        else:
            place = round_places[fixture.bracket, fixture.round]
        is_last = Source("winner", fixture.number) not in onward
        placed[fixture.number] = replace(
            fixture, exit_place=place, winner_place=place - 1 if is_last else None
        )
    return [placed[fixture.number] for fixture in fixtures]
