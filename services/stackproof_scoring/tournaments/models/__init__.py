"""A tournament's tables. Standings are not among them: they are worked out from the results."""

from stackproof_scoring.tournaments.models.events import Event, Notice, PublishedStandings
from stackproof_scoring.tournaments.models.matches import (
    MATCH_STATUSES,
    PLAYED_OUT,
    UNFINISHED,
    Attempt,
    Game,
    Match,
    Side,
)
from stackproof_scoring.tournaments.models.tournaments import (
    STATUSES,
    CoOrganiser,
    Entrant,
    Tournament,
)

__all__ = [
    "MATCH_STATUSES",
    "PLAYED_OUT",
    "STATUSES",
    "UNFINISHED",
    "Attempt",
    "CoOrganiser",
    "Entrant",
    "Event",
    "Game",
    "Match",
    "Notice",
    "PublishedStandings",
    "Side",
    "Tournament",
]
