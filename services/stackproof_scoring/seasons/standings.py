"""A season's table, from the final places in its finished tournaments."""

from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.models import players
from stackproof_scoring.seasons.models import Season
from stackproof_scoring.tournaments.formats.records import places
from stackproof_scoring.tournaments.models import Entrant, Tournament
from stackproof_service.messaging.messages import PlayerState


class Placing(NamedTuple):
    tournament: str
    place: int
    points: int


@dataclass(slots=True)
class SeasonStanding:
    player: PlayerState
    results: list[Placing] = field(default_factory=list)
    points: int = 0
    place: int = 0

    @property
    def position(self) -> tuple[int, int]:
        return -self.points, int(self.player.id, 16)


def counted(season: Season) -> sa.Select[Tournament]:
    """The tournaments that give points, in the order in which they started."""
    finished = sa.select(Tournament).filter_by(season_id=season.id, status="finished")
    return finished.order_by(Tournament.started_at, Tournament.id)


def standings(session: Session, season: Season) -> list[SeasonStanding]:
    """Equal points share a place. Banned and deleted players are left out, as on the boards."""
    placings = session.execute(
        counted(season)
        .join(Entrant)
        .with_only_columns(Entrant.player_id, Entrant.tournament_id, Entrant.final_place)
        .where(Entrant.final_place.is_not(None))
    ).all()
    known = players.find_all(session, {player_id for player_id, _, _ in placings})
    rows = {
        id_: SeasonStanding(one) for id_, one in known.items() if not (one.banned or one.deleted)
    }
    for player_id, tournament_id, place in placings:
        if place and (row := rows.get(player_id)):
            row.results.append(Placing(tournament_id, place, season.points_for(place)))
            row.points += row.results[-1].points
    table = sorted(rows.values(), key=lambda row: row.position)
    for index, place in places({index: row.points for index, row in enumerate(table)}).items():
        table[index].place = place
    return table
