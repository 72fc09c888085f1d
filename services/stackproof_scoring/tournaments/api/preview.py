"""The matches that a tournament would start with."""

from collections.abc import Sequence

from marshmallow import Schema, fields

from stackproof_scoring.tournaments.api import match_views
from stackproof_scoring.tournaments.api.match_schemas import NULLABLE, MatchSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.draw import Fixture, Source
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Entrant, Tournament
from stackproof_service.http.fields import about

_NOT_PLAYED = dict.fromkeys(
    ("winner", "deadline", "opened_at", "finished_at", "decided_by", "flag")
) | {"status": "waiting", "games": [], "version": ""}


class PreviewSchema(Schema):
    entrant_count = fields.Integer(required=True)
    rounds = fields.Integer(**NULLABLE, metadata=about("Some may be paired only later."))
    matches = fields.List(
        fields.Nested(MatchSchema), required=True, metadata=about("Each `id` is its number.")
    )


def preview(tournament: Tournament, count: int, entrants: Sequence[Entrant] = ()) -> View:
    """The tournament is one made for the purpose, as this fills in its defaults."""
    format_ = format_of(tournament)
    fixtures = []
    if count >= format_.fewest_entrants(tournament):
        format_.fill_in_defaults(tournament, count)
        fixtures = format_.with_best_of(tournament, format_.fixtures(tournament, count))
    players = {seed: match_views.player(entrant) for seed, entrant in enumerate(entrants, start=1)}
    own_rounds = (one.round for one in fixtures if one.bracket == format_.brackets[0])
    return {
        "entrant_count": count,
        "rounds": tournament.rounds or max(own_rounds, default=None),
        "matches": [_match(fixture, players) for fixture in fixtures if not fixture.if_needed],
    }


def _match(fixture: Fixture, players: dict[int, View | None]) -> View:
    sides = [_side(source, players) for source in fixture.sources]
    copied = ("number", "bracket", "round", "position", "group", "best_of")
    return {
        **_NOT_PLAYED,
        **{name: getattr(fixture, name) for name in copied},
        "id": str(fixture.number),
        "sides": sides,
        "players": [side["player"] for side in sides if side["player"]],
    }


def _side(source: Source, players: dict[int, View | None]) -> View:
    side = {"wins": 0, "ready": False, "show_up_by": None}
    if source.takes == "seed":
        return side | {"player": players.get(source.number), "seed": source.number, "source": None}
    feeder = {"match": str(source.number), "number": source.number, "takes": source.takes}
    return {**side, "player": None, "seed": None, "source": feeder}
