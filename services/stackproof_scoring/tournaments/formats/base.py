"""What a format is. The defaults suit one whose matches are all drawn at the start."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Final

import sqlalchemy as sa
from sqlalchemy.orm import Session, joinedload

from stackproof_scoring.tournaments import draw, lookup
from stackproof_scoring.tournaments.draw import Fixture
from stackproof_scoring.tournaments.models import Match, Side, Tournament
from stackproof_scoring.tournaments.results import Standing
from stackproof_service.problems import Refusal

MOST_ENTRANTS: Final = 1024
MATCH_OPTIONS: Final[dict[str, Any]] = {
    "best_of": 1,
    "best_of_by_round": None,
    "match_minutes": None,
    "show_up_minutes": None,
    "seeds": "shared",
}

# The keys of `best_of_by_round` that count back from the last round.
LATE_ROUNDS: Final = ("final", "semi_final", "quarter_final")

CANNOT_CLOSE = Refusal(409, "not_a_qualifier", "Only a qualifier can be closed")


class Format(ABC):
    name: ClassVar[str]
    # The settings that not every format has, with their defaults in this one.
    options: ClassVar[Mapping[str, Any]] = MATCH_OPTIONS
    brackets: ClassVar[tuple[str, ...]] = ()
    # In the order in which they apply to players on equal points.
    tie_breaks: ClassVar[tuple[str, ...]] = ()
    # What the standings' CSV has, besides each player's place and tie-breaks.
    columns: ClassVar[tuple[str, ...]] = ("points", "wins", "losses", "byes")
    # Otherwise each player makes attempts alone, until they are spent or the tournament closes.
    has_matches: ClassVar[bool] = True

    def most_entrants(self, settings: Mapping[str, Any]) -> int:
        return MOST_ENTRANTS

    def objections(self, settings: Mapping[str, Any]) -> dict[str, str]:
        """What is wrong with these settings in this format, by field."""
        return {}

    def defaults_for(self, entrants: int) -> dict[str, Any]:
        """The defaults that depend on how many start."""
        return {}

    def fill_in_defaults(self, tournament: Tournament, entrants: int) -> None:
        for name, default in self.defaults_for(entrants).items():
            setattr(tournament, name, getattr(tournament, name) or default)

    def fewest_entrants(self, tournament: Tournament) -> int:
        return 2

    def group_of(self, tournament: Tournament, seed: int) -> int | None:
        return None

    def has_play_for_a_newcomer(self, session: Session, tournament: Tournament) -> bool:
        """Whether it is not too late for a late entry."""
        return self.has_rounds_to_draw(session, tournament)

    @abstractmethod
    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        """The matches that are known at the start. This reads only the tournament's settings."""

    @abstractmethod
    def place(self, session: Session, tournament: Tournament, table: dict[int, Standing]) -> None:
        """Fill in each seed's standing."""

    def draw(self, session: Session, tournament: Tournament) -> Sequence[Match]:
        """Store the first matches. Returns those that can be played at once."""
        fixtures = self.fixtures(tournament, len(tournament.entrants))
        draw.store(session, tournament, self.with_best_of(tournament, fixtures))
        return draw.waiting(session, tournament, self.first_to_open())

    def with_best_of(self, tournament: Tournament, fixtures: Sequence[Fixture]) -> list[Fixture]:
        """A numbered round is one of the first bracket, and a named round takes precedence."""
        by_round = tournament.best_of_by_round or {}
        late = {index: by_round.get(name) for index, name in enumerate(LATE_ROUNDS)}
        last_rounds = {fixture.bracket: fixture.round for fixture in fixtures}

        def best_of(fixture: Fixture) -> int:
            named = late.get(self.rounds_after(tournament, fixture, last_rounds[fixture.bracket]))
            numbered = fixture.bracket == self.brackets[0] and by_round.get(str(fixture.round))
            return named or numbered or tournament.best_of or 1

        return [replace(fixture, best_of=best_of(fixture)) for fixture in fixtures]

    def rounds_after(self, tournament: Tournament, fixture: Fixture, last_in_bracket: int) -> int:
        return last_in_bracket - fixture.round

    def first_to_open(self) -> sa.ColumnElement[bool]:
        return ~Match.sides.any(~Side.settled)

    def may_open(self, session: Session, match: Match) -> bool:
        """Whether a match that has both its players can be played now."""
        return True

    def is_needless(self, session: Session, match: Match) -> bool:
        """Whether earlier results have left nothing for this match to decide."""
        return False

    def is_listed(self) -> sa.ColumnElement[bool]:
        """Which matches the API shows."""
        return Match.status != "skipped"

    def advance(self, session: Session, match: Match) -> list[Match]:
        """Send a finished match's players on. Returns the matches that this may unblock."""
        onward = _onward_sides(session, match)
        for side in onward:
            side.entrant = match.winner if side.source_takes == "winner" else match.loser
            side.settled = True
        return [side.match for side in onward]

    def awaits_play(self, session: Session, tournament: Tournament) -> bool:
        return lookup.has_unfinished_match(session, tournament)

    def next_round(self, session: Session, tournament: Tournament) -> Sequence[Match]:
        """Draw more matches once all are finished. With none, the tournament is over."""
        return []

    def has_rounds_to_draw(self, session: Session, tournament: Tournament) -> bool:
        return False

    def dependents(self, session: Session, match: Match) -> list[Match]:
        """The later matches that this one's result has shaped."""
        found: dict[str, Match] = {}
        frontier = [match]
        while frontier:
            for side in _onward_sides(session, frontier.pop()):
                if side.settled and side.match_id not in found:
                    found[side.match_id] = side.match
                    frontier.append(side.match)
        return list(found.values())

    def make_way_for(self, session: Session, match: Match) -> None:  # noqa: B027
        """A match is to be played after all, so hold back what opened when it finished."""

    def discard(self, session: Session, match: Match, dependents: Sequence[Match]) -> None:
        """Put a match's dependents back to where they were before its result."""
        undone = {one.number for one in (match, *dependents)}
        for one in dependents:
            one.clear_result()
            one.games.clear()
            for side in one.sides:
                side.wins = 0
                if side.source_number in undone:
                    side.entrant, side.settled = None, False


def _onward_sides(session: Session, match: Match) -> Sequence[Side]:
    """The sides that this match's winner and loser go to."""
    onward = sa.select(Side).filter_by(
        tournament_id=match.tournament_id, source_number=match.number
    )
    with_matches = joinedload(Side.match).joinedload(Match.sides)
    return session.scalars(onward.options(with_matches)).unique().all()
