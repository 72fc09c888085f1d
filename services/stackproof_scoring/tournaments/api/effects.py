"""What a ruling would do. A dry run makes the ruling, compares, and rolls it back."""

import zlib
from collections.abc import Sequence

import sqlalchemy as sa
from marshmallow import Schema, fields
from sqlalchemy.orm import Session, selectinload

from stackproof_scoring.ratings.models import RatedMatch
from stackproof_scoring.tournaments import stages
from stackproof_scoring.tournaments.api import match_views
from stackproof_scoring.tournaments.api.match_schemas import NULLABLE, MatchSchema, one_of
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.response_schemas import NamedSchema, TournamentSchema
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import STATUSES, Match, Tournament
from stackproof_service.http.fields import about


def _matches(description: str) -> fields.List[View]:
    return fields.List(fields.Nested(MatchSchema), required=True, metadata=about(description))


def _numbers(description: str) -> fields.List[int]:
    return fields.List(fields.Integer(), required=True, metadata=about(description))


class EffectsSchema(Schema):
    discarded = _matches("Later matches whose play would be lost, as they are now.")
    unpaired = _numbers("Later matches, not yet played, that would lose a player.")
    voided_games = _numbers("The games of this match that would no longer count.")
    decided = _matches("Other matches that would end by forfeit or walkover, as they would be.")
    unrated = fields.Integer(required=True, metadata=about("Results that would leave the ratings."))
    status = one_of(STATUSES, metadata=about("The tournament's, afterwards."))
    started_stages = fields.List(
        fields.Nested(NamedSchema),
        required=True,
        metadata=about("Tournaments that have started from these standings, and will not follow."),
    )
    version = fields.String(**NULLABLE, metadata=about("Covers the match and its later play."))


class RuledMatchSchema(MatchSchema):
    effects = fields.Nested(EffectsSchema, metadata=about("Only in a dry run."))


class RuledTournamentSchema(TournamentSchema):
    effects = fields.Nested(EffectsSchema, metadata=about("Only in a dry run."))


def version_with_later_play(session: Session, match: Match) -> str:
    played = sorted(one.version for one in _later(session, match) if one.has_play)
    return f"{match.version}-{zlib.crc32(''.join(played).encode()):08x}"


class Before:
    """A tournament as it was before a ruling on it, or on one of its matches."""

    def __init__(
        self, session: Session, tournament: Tournament, match: Match | None = None
    ) -> None:
        self._session, self._tournament, self._match = session, tournament, match
        later = _later(session, match) if match else []
        self._later = match_views.matches(session, tournament, later)
        self._played = {one.id for one in later if one.has_play}
        self._games = {game.number for game in match.standing_games} if match else set()
        self._version = version_with_later_play(session, match) if match else None
        self._finished, self._rated = self._finished_ids(), self._rated_results()

    def effects(self) -> View:
        session, tournament, match = self._session, self._tournament, self._match
        earlier = {view["id"] for view in self._later}
        finished = self._finished_ids()
        now = _load(session, earlier | (finished - self._finished))
        versions = {one.id: one.version for one in now}
        changed = [view for view in self._later if versions.get(view["id"]) != view["version"]]
        unchanged = earlier - {view["id"] for view in changed}
        decided = [one for one in now if one.id in finished - unchanged and one is not match]
        games = {game.number for game in match.standing_games} if match else set()
        return {
            "discarded": [view for view in changed if view["id"] in self._played],
            "unpaired": [
                view["number"]
                for view in changed
                if view["id"] not in self._played and view["status"] != "skipped"
            ],
            "voided_games": sorted(self._games - games),
            "decided": match_views.matches(session, tournament, decided),
            "unrated": len(self._rated - self._rated_results()),
            "status": tournament.status,
            "started_stages": [
                {"id": stage.id, "name": stage.name}
                for stage in stages.seeded_from(session, tournament)
                if stage.status in ("running", "finished")
            ],
            "version": self._version,
        }

    def _finished_ids(self) -> set[str]:
        finished = sa.select(Match.id).filter_by(
            tournament_id=self._tournament.id, status="finished"
        )
        return set(self._session.scalars(finished))

    def _rated_results(self) -> set[tuple[str, str]]:
        own = sa.select(Match.id).filter_by(tournament_id=self._tournament.id)
        rated = sa.select(RatedMatch.match_id, RatedMatch.winner_id).where(
            RatedMatch.match_id.in_(own)
        )
        return {(match_id, winner_id) for match_id, winner_id in self._session.execute(rated)}


def _later(session: Session, match: Match) -> Sequence[Match]:
    return _load(
        session, {one.id for one in format_of(match.tournament).dependents(session, match)}
    )


def _load(session: Session, ids: set[str]) -> Sequence[Match]:
    listed = sa.select(Match).where(Match.id.in_(ids)).options(selectinload(Match.games))
    return session.scalars(listed.order_by(Match.number)).all()
