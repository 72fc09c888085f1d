"""Swiss: a fixed number of rounds, each paired by points once the one before has ended."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import draw, feed, results
from stackproof_scoring.tournaments.draw import NOBODY, Fixture, Source
from stackproof_scoring.tournaments.formats import records
from stackproof_scoring.tournaments.formats.base import MATCH_OPTIONS, Format
from stackproof_scoring.tournaments.formats.swiss_pairing import (
    Contender,
    default_rounds,
    first_round,
    pair_round,
)
from stackproof_scoring.tournaments.formats.tables import place_by_points
from stackproof_scoring.tournaments.models import Match, Tournament
from stackproof_scoring.tournaments.results import Record, Result, Standing


class Swiss(Format):
    name = "swiss"
    options = MATCH_OPTIONS | {"rounds": None, "late_entry": False}
    brackets = ("swiss",)
    tie_breaks = ("buchholz", "sonneborn_berger", "game_difference")

    def defaults_for(self, entrants: int) -> dict[str, Any]:
        return {"rounds": default_rounds(entrants)}

    def rounds_after(self, tournament: Tournament, fixture: Fixture, last_in_bracket: int) -> int:
        return (tournament.rounds or 0) - fixture.round

    def fixtures(self, tournament: Tournament, entrants: int) -> list[Fixture]:
        pairs, _ = first_round(range(1, entrants + 1))
        return draw.round_of(self.name, 1, pairs, count(1))

    def draw(self, session: Session, tournament: Tournament) -> Sequence[Match]:
        return self.next_round(session, tournament)

    def next_round(self, session: Session, tournament: Tournament) -> Sequence[Match]:
        played = results.of(session, tournament)
        round_ = max((result.round for result in played), default=0) + 1
        everyone = _records(tournament, played)
        contenders = [
            Contender(entrant.seed, record.points, record.byes, record.meetings)
            for entrant, record in zip(tournament.entrants, everyone.values(), strict=True)
            if not entrant.out
        ]
        rounds_after = (tournament.rounds or 0) - round_
        if rounds_after < 0 or len(contenders) < 2:
            return []

        pairs, bye = pair_round(contenders, rounds_after)
        feed.record(session, tournament, "round_paired")
        numbers = count(max((result.number for result in played), default=0) + 1)
        fixtures = draw.round_of(self.name, round_, pairs, numbers)
        draw.store(session, tournament, self.with_best_of(tournament, fixtures))
        if bye:
            rest = Fixture(0, self.name, round_, len(pairs), (Source("seed", bye), NOBODY))
            draw.store(session, tournament, [rest], status="skipped", winning_side=0)
            feed.record(session, tournament, "bye", tournament.entrants[bye - 1])
        return draw.waiting(session, tournament, Match.round == round_)

    def has_rounds_to_draw(self, session: Session, tournament: Tournament) -> bool:
        last_round = sa.exists().where(
            Match.tournament_id == tournament.id, Match.round == tournament.rounds
        )
        return not session.scalar(sa.select(last_round))

    def advance(self, session: Session, match: Match) -> list[Match]:
        return []

    def dependents(self, session: Session, match: Match) -> list[Match]:
        later_rounds = sa.select(Match).where(
            Match.tournament_id == match.tournament_id, Match.round > match.round
        )
        return list(session.scalars(later_rounds))

    def discard(self, session: Session, match: Match, dependents: Sequence[Match]) -> None:
        for one in dependents:
            session.delete(one)

    def place(self, session: Session, tournament: Tournament, table: dict[int, Standing]) -> None:
        played = results.of(session, tournament)
        everyone = _records(tournament, played)
        started = {seed for seed, record in everyone.items() if record.opponents or record.byes}
        place_by_points(table, everyone, self.tie_breaks, started - _never_played(table, played))


def _never_played(table: dict[int, Standing], played: Sequence[Result]) -> set[int]:
    """Those who withdrew, and have only forfeits or a bye to their name."""
    took_part = {
        seed
        for result in played
        if result.status == "finished"
        and (result.decided_by not in ("forfeit", "no_show") or any(result.games))
        for seed in result.seeds
    }
    return {seed for seed, one in table.items() if one.status == "withdrawn"} - took_part


def _records(tournament: Tournament, played: Sequence[Result]) -> dict[int, Record]:
    byes = [result.seeds[0] for result in played if result.status == "skipped"]
    seeds = (entrant.seed for entrant in tournament.entrants)
    return records.tally(seeds, records.meetings_in(played), byes)
