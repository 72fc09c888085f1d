"""The tournament formats. Code outside this folder asks a format, and never tests which it is."""

from typing import Final

from stackproof_scoring.tournaments.formats.base import Format
from stackproof_scoring.tournaments.formats.elimination import DoubleElimination, SingleElimination
from stackproof_scoring.tournaments.formats.qualifier import Qualifier
from stackproof_scoring.tournaments.formats.round_robin import RoundRobin
from stackproof_scoring.tournaments.formats.swiss import Swiss
from stackproof_scoring.tournaments.models import Tournament

FORMATS: Final[dict[str, Format]] = {
    one.name: one
    for one in (Qualifier(), SingleElimination(), DoubleElimination(), RoundRobin(), Swiss())
}
BRACKETS: Final = tuple(dict.fromkeys(name for one in FORMATS.values() for name in one.brackets))
# The formats that end at `closes_at`, and not with a last match.
WITHOUT_MATCHES: Final = tuple(name for name, one in FORMATS.items() if not one.has_matches)


def format_of(tournament: Tournament) -> Format:
    return FORMATS[tournament.format]
