"""Standings, worked out from a tournament's results whenever they are asked for."""

from sqlalchemy.orm import Session

from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Tournament
from stackproof_scoring.tournaments.results import Standing


def standings(session: Session, tournament: Tournament) -> list[Standing]:
    """Best first, and by seed within a place. Players who have no place yet come first."""
    table = {entrant.seed: Standing(entrant) for entrant in tournament.entrants}
    if tournament.started_at is not None:
        format_of(tournament).place(session, tournament, table)
    return sorted(table.values(), key=lambda standing: standing.place or 0)
