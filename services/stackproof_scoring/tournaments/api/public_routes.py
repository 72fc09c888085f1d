"""What anyone can read of tournaments."""

from typing import Any

import sqlalchemy as sa
from flask import Response
from sqlalchemy.orm import Session, selectinload

from stackproof_scoring.models import db, players
from stackproof_scoring.tournaments import feed, lookup
from stackproof_scoring.tournaments.api import csv_exports, match_views, views
from stackproof_scoring.tournaments.api.match_schemas import MatchQuery, MatchSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.request_schemas import (
    MatchesQuery,
    TournamentsQuery,
)
from stackproof_scoring.tournaments.api.response_schemas import (
    StandingSchema,
    TournamentSchema,
    TournamentSummarySchema,
)
from stackproof_scoring.tournaments.formats import format_of
from stackproof_scoring.tournaments.models import Entrant, Match, Side, Tournament
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import (
    Page,
    PageQuery,
    cursor_at,
    id_in,
    number_in,
    page,
    page_after,
    page_of,
    position_in,
)
from stackproof_service.http.traffic import audience
from stackproof_service.problems import NOT_FOUND

tournaments = Blueprint("tournaments", "Standings and matches.")


@tournaments.get("/tournaments")
@refuses(NOT_FOUND)
@tournaments.arguments(TournamentsQuery, location="query", as_kwargs=True)
@tournaments.response(200, page_of(TournamentSummarySchema))
def list_tournaments(**query: Any) -> Page[View]:
    """Tournaments, newest first."""
    return read_list(sa.true(), **query)


@tournaments.get("/tournaments/<tournament_id>")
@audience
@tournaments.response(200, TournamentSchema)
def show_tournament(tournament_id: str) -> View:
    """A tournament's settings and its whole standings, with their tie-breaks."""
    return read_tournament(tournament_id)


@tournaments.get("/tournaments/<tournament_id>/standings")
@audience
@tournaments.arguments(PageQuery, location="query", as_kwargs=True)
@tournaments.response(200, page_of(StandingSchema))
def list_standings(tournament_id: str, limit: int, cursor: str | None) -> Page[View]:
    """The standings, a page at a time."""
    rows = read_tournament(tournament_id)["standings"]
    if cursor and len(last := position_in(cursor)) > 1:
        # Before the start, seeds close up when an entrant leaves.
        *order, seed, entrant_id = last
        seeds = {row["entrant_id"]: row["seed"] for row in rows}
        now = (seeds[entrant_id], entrant_id) if entrant_id in seeds else (seed, 0)
        cursor = cursor_at((*order, *now))
    return page_after(rows, limit, cursor, lambda row: (*row["position"], row["entrant_id"]))


@tournaments.get("/tournaments/<tournament_id>/standings.csv")
@audience
@tournaments.response(200, **csv_exports.CSV)
def export_standings(tournament_id: str) -> Response:
    """The standings as CSV."""
    tournament = read_tournament(tournament_id)
    sheet = csv_exports.standings_csv(tournament)
    return csv_exports.download(sheet, f"standings-{tournament['id']}.csv")


@tournaments.get("/tournaments/<tournament_id>/matches")
@audience
@tournaments.arguments(MatchesQuery, location="query", as_kwargs=True)
@tournaments.response(200, page_of(MatchSchema))
def list_matches(tournament_id: str, limit: int, cursor: str | None, **filters: Any) -> Page[View]:
    """The matches in playing order. A bye is not a match, nor is a reset until it is needed."""
    after = number_in(cursor) if cursor else 0
    with db.read() as session:
        tournament = lookup.tournament(session, tournament_id)
        listed = _matches(session, tournament, **filters)
        listed = listed.where(Match.number > after).limit(limit + 1)
        found = match_views.matches(session, tournament, session.scalars(listed).all())
    return page(found, limit, lambda match: match["number"])


@tournaments.get("/tournaments/<tournament_id>/matches.csv")
@audience
@tournaments.response(200, **csv_exports.CSV)
def export_matches(tournament_id: str) -> Response:
    """All the matches as CSV."""
    with db.read() as session:
        tournament = lookup.tournament(session, tournament_id)
        listed = session.scalars(_matches(session, tournament)).all()
        found = match_views.matches(session, tournament, listed)
    return csv_exports.download(csv_exports.matches_csv(found), f"matches-{tournament.id}.csv")


@tournaments.get("/tournaments/<tournament_id>/matches/<match_id>")
@audience
@tournaments.arguments(MatchQuery, location="query", as_kwargs=True)
@tournaments.response(200, MatchSchema)
def show_match(tournament_id: str, match_id: str, version: str | None, wait: float) -> View:
    """A match, with its games and their runs. Follow it with `version` and `wait`."""

    def look() -> View:
        with db.read() as session:
            match = lookup.match(session, match_id)
            if match.tournament is not lookup.tournament(session, tournament_id):
                raise NOT_FOUND("that match is in another tournament")
            return match_views.match(session, match)

    topic = feed.match_topic(match_id)
    return long_poll.wait_for(topic, look, lambda match: match["version"] != version, wait)


def read_list(
    which: sa.ColumnElement[bool],
    limit: int,
    cursor: str | None,
    player: str | None = None,
    **filters: str,
) -> Page[View]:
    listed = (
        sa.select(Tournament)
        .filter_by(**filters)
        .where(which)
        .order_by(Tournament.id.desc())
        .options(selectinload(Tournament.co_organisers))
    )
    if cursor:
        listed = listed.where(Tournament.id < id_in(cursor))
    with db.read() as session:
        if player:
            theirs = Entrant.player_id == players.named(session, player).id
            listed = listed.where(Tournament.id.in_(sa.select(Entrant.tournament_id).where(theirs)))
        found = views.summaries(session, session.scalars(listed.limit(limit + 1)).all())
    return page(found, limit, lambda tournament: tournament["id"])


def read_tournament(tournament_id: str) -> View:
    with db.read() as session:
        return views.detail(session, lookup.tournament(session, tournament_id))


def _matches(
    session: Session,
    tournament: Tournament,
    player: str | None = None,
    flagged: bool | None = None,
    **filters: object,
) -> sa.Select[Match]:
    listed = (
        sa.select(Match)
        .filter_by(tournament_id=tournament.id, **filters)
        .where(format_of(tournament).is_listed())
        .order_by(Match.number)
        .options(selectinload(Match.games))
    )
    if flagged is not None:
        listed = listed.where(Match.needs_attention() if flagged else ~Match.needs_attention())
    if player:
        theirs = sa.select(Side.match_id).join(Side.entrant)
        theirs = theirs.where(Entrant.player_id == players.named(session, player).id)
        listed = listed.where(Match.id.in_(theirs))
    return listed
