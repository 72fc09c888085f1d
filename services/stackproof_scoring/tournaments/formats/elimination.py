"""Single and double elimination. A player is placed by the round in which they go out."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import feed, results
from stackproof_scoring.tournaments.draw import Fixture
from stackproof_scoring.tournaments.formats import brackets, records
from stackproof_scoring.tournaments.formats.base import MATCH_OPTIONS, Format
from stackproof_scoring.tournaments.models import UNFINISHED, Match, Tournament
from stackproof_scoring.tournaments.results import Standing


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
        for seed, result in last_match.items():
            if result.status not in UNFINISHED:
                place = result.winner_place if result.winner == seed else result.exit_place
                table[seed].place, table[seed].eliminated = place, place != 1
        if tournament.status == "finished":
            # A double forfeit puts two players on one place, and leaves a better one empty.
            exits = {seed: -(standing.place or 0) for seed, standing in table.items()}
            for seed, place in records.places(exits).items():
                table[seed].place = place


class SingleElimination(Elimination):
    name = "single_elimination"
    options = MATCH_OPTIONS | {"third_place": False}
    brackets = ("winners", "third_place")

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        return brackets.single_elimination(entrants, third_place=tournament.third_place)


class DoubleElimination(Elimination):
    name = "double_elimination"
    options = MATCH_OPTIONS | {"grand_final_reset": True}
    brackets = ("winners", "losers", "grand_final")

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        return brackets.double_elimination(entrants, reset=tournament.grand_final_reset)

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
        return super().is_listed() & ~(is_reset & (Match.status == "waiting"))
