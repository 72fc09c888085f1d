"""Standings, worked out from a tournament's results whenever they are asked for."""

from sqlalchemy.orm import Session

from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Tournament
from stackproof_scoring.tournaments.results import Standing


def standings(session: Session, tournament: Tournament) -> list[Standing]:
    """By group, best first, and by seed among equals. A cancelled tournament places nobody."""
    format_ = format_of(tournament)
    table = {
        entrant.seed: Standing(entrant, group=format_.group_of(tournament, entrant.seed))
        for entrant in tournament.entrants
    }
    if tournament.started_at is None:
        return sorted(table.values(), key=lambda standing: standing.position)
    format_.place(session, tournament, table)
    if tournament.status == "cancelled":
        for standing in table.values():
            standing.place = None
    return sorted(table.values(), key=lambda standing: standing.position)


def store_final_places(session: Session, tournament: Tournament) -> None:
    """Note the places that earn a season's points, so that its table is one query."""
    if tournament.season_id and tournament.status == "finished":
        for standing in standings(session, tournament):
            entrant = standing.entrant
            entrant.final_place = None if entrant.expelled else standing.place
