"""Reading and running seasons."""

from collections.abc import Sequence

import sqlalchemy as sa
from flask import Response
from sqlalchemy.orm import Session

from stackproof_scoring.models import db
from stackproof_scoring.seasons import schemas
from stackproof_scoring.seasons.models import Season
from stackproof_scoring.seasons.standings import SeasonStanding, counted, standings
from stackproof_scoring.tournaments.api import csv_exports
from stackproof_scoring.tournaments.api.access import creators
from stackproof_scoring.tournaments.api.match_views import View, columns
from stackproof_scoring.tournaments.api.request_schemas import OnceHeaders
from stackproof_scoring.tournaments.models import Tournament
from stackproof_service.clock import now_ms, to_datetime
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, PageQuery, id_in, page, page_after, page_of
from stackproof_service.http.traffic import audience
from stackproof_service.identity.auth import current_player
from stackproof_service.problems import FORBIDDEN, Refusal
from stackproof_service.storage.lookups import existing

seasons = Blueprint("seasons", "Points for the places won in a series of tournaments.")

SEASON_IN_USE = Refusal(409, "season_in_use", "The season has tournaments")


@seasons.get("/seasons")
@seasons.arguments(PageQuery, location="query", as_kwargs=True)
@seasons.response(200, page_of(schemas.SeasonSchema))
def list_seasons(limit: int, cursor: str | None) -> Page[View]:
    """Seasons, newest first."""
    return _list(sa.true(), limit, cursor)


@seasons.get("/seasons/<season_id>")
@audience
@seasons.response(200, schemas.SeasonSchema)
def show_season(season_id: str) -> View:
    """A season. `GET /tournaments?season=` lists its tournaments."""
    with db.read() as session:
        return _view(session, _find(session, season_id))


@seasons.get("/seasons/<season_id>/standings")
@audience
@seasons.arguments(PageQuery, location="query", as_kwargs=True)
@seasons.response(200, page_of(schemas.SeasonStandingSchema))
def list_season_standings(season_id: str, limit: int, cursor: str | None) -> Page[View]:
    """The players by their points from the finished tournaments, best first."""
    with db.read() as session:
        table = standings(session, _find(session, season_id))
    listed = page_after(table, limit, cursor, lambda row: row.position)
    return Page([_row(row) for row in listed.entries], listed.next)


@seasons.get("/seasons/<season_id>/standings.csv")
@audience
@seasons.response(200, **csv_exports.CSV)
def export_season_standings(season_id: str) -> Response:
    """The standings as CSV, with a column of points for each finished tournament."""
    with db.read() as session:
        season = _find(session, season_id)
        table, events = standings(session, season), session.scalars(counted(season)).all()
    titles = [f"{one.name} ({to_datetime(one.started_at or 0):%Y-%m-%d})" for one in events]
    rows = []
    for row in table:
        points = {result.tournament: result.points for result in row.results}
        first = [row.place, row.player.username, row.points, len(row.results)]
        rows.append(first + [points.get(one.id) for one in events])
    sheet = csv_exports.write(["place", "username", "points", "played", *titles], rows)
    return csv_exports.download(sheet, f"season-{season.id}.csv")


@seasons.get("/admin/seasons")
@creators
@seasons.arguments(PageQuery, location="query", as_kwargs=True)
@seasons.response(200, page_of(schemas.SeasonSchema))
def list_own_seasons(limit: int, cursor: str | None) -> Page[View]:
    """The seasons that you may run, newest first."""
    caller = current_player()
    own = sa.true() if caller.has_role("admin") else Season.organiser_id == caller.id
    return _list(own, limit, cursor)


@seasons.post("/admin/seasons")
@creators
@seasons.arguments(OnceHeaders, location="headers", as_kwargs=True)
@seasons.arguments(schemas.NewSeasonSchema)
@seasons.response(201, schemas.SeasonSchema)
def create_season(form: View, request_key: str | None) -> View:
    """Create a season. A tournament joins it by its `season` setting."""
    origin = {"organiser_id": current_player().id, "request_key": request_key}
    with db.write() as session:
        season = session.scalar(sa.select(Season).filter_by(**origin)) if request_key else None
        if season is None:
            season = Season(**form, **origin, created_at=now_ms())
            session.add(season)
            session.flush()
        return _view(session, season)


@seasons.patch("/admin/seasons/<season_id>")
@creators
@seasons.arguments(schemas.SeasonChangesSchema)
@seasons.response(200, schemas.SeasonSchema)
def edit_season(changes: View, season_id: str) -> View:
    """Change a season. New points apply to its finished tournaments too."""
    with db.write() as session:
        season = _own(session, season_id)
        for name, value in changes.items():
            setattr(season, name, value)
        return _view(session, season)


@seasons.delete("/admin/seasons/<season_id>")
@creators
@refuses(SEASON_IN_USE)
@seasons.response(204)
def delete_season(season_id: str) -> None:
    """Delete a season that has no tournaments."""
    with db.write() as session:
        season = _own(session, season_id)
        if count := _view(session, season)["tournament_count"]:
            raise SEASON_IN_USE(f"{count} tournament(s) are in this season; take them out first")
        session.delete(season)


def _find(session: Session, season_id: str) -> Season:
    return existing(session, Season, season_id, "season")


def _own(session: Session, season_id: str) -> Season:
    season = _find(session, season_id)
    if not season.is_run_by(current_player()):
        raise FORBIDDEN(f"only {season.organiser_name} and admins manage this season")
    return season


def _list(which: sa.ColumnElement[bool], limit: int, cursor: str | None) -> Page[View]:
    listed = sa.select(Season).where(which).order_by(Season.id.desc()).limit(limit + 1)
    if cursor:
        listed = listed.where(Season.id < id_in(cursor))
    with db.read() as session:
        found = _views(session, session.scalars(listed).all())
    return page(found, limit, lambda season: season["id"])


def _views(session: Session, listed: Sequence[Season]) -> list[View]:
    counting = (
        sa.select(Tournament.season_id, sa.func.count())
        .where(Tournament.season_id.in_([season.id for season in listed]))
        .group_by(Tournament.season_id)
    )
    counts = dict(session.execute(counting).all())
    return [
        columns(season)
        | {
            "organiser": {"id": season.organiser_id, "username": season.organiser_name},
            "tournament_count": counts.get(season.id, 0),
        }
        for season in listed
    ]


def _view(session: Session, season: Season) -> View:
    return _views(session, [season])[0]


def _row(row: SeasonStanding) -> View:
    player = row.player
    return {
        "place": row.place,
        "player": {"id": player.id, "username": player.username, "bot": player.division == "bot"},
        "points": row.points,
        "played": len(row.results),
        "results": [result._asdict() for result in row.results],
    }
