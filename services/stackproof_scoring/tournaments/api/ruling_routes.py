"""An organiser's rulings on a match."""

from collections.abc import Callable
from functools import partial

import sqlalchemy as sa
from sqlalchemy.orm import Session

from stackproof_scoring.tournaments import refusals, rulings
from stackproof_scoring.tournaments.api import effects, match_views
from stackproof_scoring.tournaments.api import request_schemas as bodies
from stackproof_scoring.tournaments.api.access import managing_match, organisers, ruling
from stackproof_scoring.tournaments.api.effects import RuledMatchSchema
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.models import Event, Match
from stackproof_service.clock import rfc3339
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.schemas import ReasonSchema
from stackproof_service.problems import Problem

ruling_on_matches = Blueprint("rulings", "Set, undo, void and extend matches.")

REFUSALS = (refusals.NOT_RUNNING, refusals.MATCH_CHANGED)


@ruling_on_matches.put("/admin/matches/<match_id>/result")
@organisers
@refuses(*REFUSALS, refusals.DOWNSTREAM_PLAYED, refusals.MATCH_NOT_OPEN, refusals.PLAYER_OUT)
@ruling_on_matches.arguments(bodies.CascadeQuery, location="query")
@ruling_on_matches.arguments(bodies.MatchResultSchema, as_kwargs=True)
@ruling_on_matches.response(200, RuledMatchSchema)
def set_match_result(
    query: View, match_id: str, winner: str | None, forfeit: bool | None, reason: str
) -> View:
    """Decide a match, or correct its result. The same result again clears the match's flag."""
    act = partial(rulings.set_result, winner=winner, forfeit=forfeit, cascade=_cascades(query))
    return _rule(match_id, query, act, reason)


@ruling_on_matches.delete("/admin/matches/<match_id>/result")
@organisers
@refuses(*REFUSALS, refusals.DOWNSTREAM_PLAYED, refusals.NO_RESULT, refusals.PLAYER_OUT)
@ruling_on_matches.arguments(bodies.UndoQuery, location="query")
@ruling_on_matches.arguments(bodies.NoteSchema, required=False, as_kwargs=True)
@ruling_on_matches.response(200, RuledMatchSchema)
def undo_match_result(query: View, match_id: str, reason: str | None) -> View:
    """Open a match again, and correct the ratings. If its games decided it, they are void."""
    act = partial(rulings.undo_result, cascade=_cascades(query))
    return _rule(match_id, query, act, reason or query["reason"])


@ruling_on_matches.post("/admin/matches/<match_id>/games/<int:number>/void")
@organisers
@refuses(*REFUSALS, refusals.DOWNSTREAM_PLAYED, refusals.MATCH_NOT_OPEN)
@ruling_on_matches.arguments(bodies.CascadeQuery, location="query")
@ruling_on_matches.arguments(ReasonSchema, as_kwargs=True)
@ruling_on_matches.response(200, RuledMatchSchema)
def void_game(query: View, match_id: str, number: int, reason: str) -> View:
    """Have a game played again on a new seed. A match whose result rested on it opens again."""
    act = partial(rulings.void_game, number=number, cascade=_cascades(query))
    return _rule(match_id, query, act, reason)


@ruling_on_matches.put("/admin/matches/<match_id>/deadline")
@organisers
@refuses(*REFUSALS, refusals.MATCH_NOT_OPEN)
@ruling_on_matches.arguments(bodies.MatchRulingQuery, location="query")
@ruling_on_matches.arguments(bodies.MatchDeadlineSchema, as_kwargs=True)
@ruling_on_matches.response(200, RuledMatchSchema)
def extend_match(query: View, match_id: str, deadline: int, reason: str | None) -> View:
    """Give an open match, such as an overdue one, a new deadline."""
    return _rule(match_id, query, partial(rulings.extend_match, deadline=deadline), reason)


def _cascades(query: View) -> bool:
    return bool(query["cascade"] or query["dry_run"])


def _rule(match_id: str, query: View, act: Callable[..., None], reason: str | None) -> View:
    with managing_match(match_id, dry_run=query["dry_run"]) as (session, match):
        version, conflict = match.version, _conflict(session, match, query["version"])
        before = effects.Before(session, match.tournament, match) if query["dry_run"] else None
        act(session, match, ruling=ruling(reason))
        # A ruling that changes nothing overwrites nothing: that is a second click.
        if conflict and match.version != version:
            raise conflict
        return match_views.match(session, match) | ({"effects": before.effects()} if before else {})


def _conflict(session: Session, match: Match, seen: str | None) -> Problem | None:
    if seen in (None, match.version) or seen == effects.version_with_later_play(session, match):
        return None
    if str(seen).startswith(f"{match.version}-"):
        return refusals.MATCH_CHANGED(f"there has been more play after match {match.number}")
    detail = f"match {match.number} has changed since you read it"
    rulings_ = sa.select(Event).filter_by(tournament_id=match.tournament_id, match_id=match.id)
    last = session.scalar(
        rulings_.where(Event.by_id.is_not(None)).order_by(Event.id.desc()).limit(1)
    )
    if last:
        what = last.type.replace("_", " ")
        detail += f"; the last ruling on it was {last.by_name}'s at {rfc3339(last.at)} ({what})"
    return refusals.MATCH_CHANGED(detail)
