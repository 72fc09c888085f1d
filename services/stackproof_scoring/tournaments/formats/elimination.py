"""Single and double elimination. A player is placed by the round in which they go out."""

from collections.abc import Mapping, Sequence
from typing import Final

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import feed, results
from stackproof_scoring.tournaments.draw import Fixture
from stackproof_scoring.tournaments.formats import brackets, records
from stackproof_scoring.tournaments.formats.base import MATCH_OPTIONS, Format
from stackproof_scoring.tournaments.models import Match, Tournament
from stackproof_scoring.tournaments.results import Result, Standing

MEDALS: Final = 3


class Elimination(Format):
    def draw(self, session: Session, tournament: Tournament) -> Sequence[Match]:
        first = super().draw(session, tournament)
        playing = {entrant for match in first if match.round == 1 for entrant in match.players}
        for entrant in tournament.entrants:
            if entrant not in playing:
                feed.record(session, tournament, "bye", entrant)
        return first

    def place(self, session: Session, tournament: Tournament, table: dict[int, Standing]) -> None:
        played = results.of(session, tournament)
        for seed, record in records.tally(table, records.meetings_in(played)).items():
            table[seed].record = record
        last_match = {seed: result for result in played for seed in result.seeds if seed}
        for seed, standing in table.items():
            standing.order = (0, 0, 0)
            result = last_match.get(seed)
            if result and result.status in ("finished", "skipped"):
                place = result.winner_place if result.winner == seed else result.exit_place
                standing.place, standing.eliminated = place, place != 1
                standing.order = (0, place or 0, 0)
        if tournament.status == "finished":
            _close_up(table, last_match)


class SingleElimination(Elimination):
    name = "single_elimination"
    options = MATCH_OPTIONS | {"third_place": False}
    brackets = ("winners", "third_place")

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        return brackets.single_elimination(entrants, third_place=tournament.third_place)

    def rounds_after(self, tournament: Tournament, fixture: Fixture, last_in_bracket: int) -> int:
        """The match for third is as long as a semi-final."""
        return 1 if fixture.bracket == "third_place" else last_in_bracket - fixture.round


class DoubleElimination(Elimination):
    name = "double_elimination"
    options = MATCH_OPTIONS | {"grand_final_reset": True}
    brackets = ("winners", "losers", "grand_final")

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        return brackets.double_elimination(entrants, reset=tournament.grand_final_reset)

    def rounds_after(self, tournament: Tournament, fixture: Fixture, last_in_bracket: int) -> int:
        """The last matches of the two brackets are the semi-finals."""
        return 0 if fixture.bracket == "grand_final" else last_in_bracket - fixture.round + 1

    def is_needless(self, session: Session, match: Match) -> bool:
        """The reset is played only if the grand final was its loser's first defeat."""
        if (match.bracket, match.round) != ("grand_final", 2):
            return False
        final = session.scalars(
            sa.select(Match).filter_by(tournament_id=match.tournament_id, number=match.number - 1)
        ).one()
        return final.winning_side != 1 or final.loser is None

    def is_listed(self) -> sa.ColumnElement[bool]:
        """The reset is not shown until it is needed."""
        is_reset = (Match.bracket == "grand_final") & (Match.round == 2)
        return super().is_listed() & ~(
            is_reset & Match.opened_at.is_(None) & Match.decided_by.is_(None)
        )


def _close_up(table: Mapping[int, Standing], last_match: Mapping[int, Result]) -> None:
    """Give the final places, with no gaps, and with no title for a player who did not earn it.

    An expelled player goes last, unless the forfeit has already placed them below the medals.
    Players who forfeit a final together go behind the best of the others. If there is no
    other, nobody is placed.
    """
    exits = {seed: standing.place or 0 for seed, standing in table.items()}
    expelled = {seed for seed, standing in table.items() if standing.entrant.expelled}
    forfeited = {seed for seed in table if last_match[seed].winner is None}
    contenders = table.keys() - expelled - forfeited
    best = min((exits[seed] for seed in contenders), default=0)
    demoted = {seed for seed in expelled if last_match[seed].decided_by != "forfeit"}

    def rank() -> dict[int, int]:
        for seed, standing in table.items():
            behind = seed in forfeited and exits[seed] <= best
            standing.order = (int(seed in demoted), best if behind else exits[seed], int(behind))
        return records.places({seed: tuple(-part for part in table[seed].order) for seed in table})

    places = rank()
    while medalled := {seed for seed in expelled - demoted if places[seed] <= MEDALS}:
        demoted |= medalled
        places = rank()
    for seed, place in places.items():
        table[seed].place = place if contenders else None
        table[seed].eliminated = table[seed].place != 1
