"""One list of everything that waits for an organiser."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import sqlalchemy as sa
from marshmallow import Schema, fields
from sqlalchemy.orm import Session, selectinload

from stackproof_scoring.models import db
from stackproof_scoring.tournaments.api import match_views
from stackproof_scoring.tournaments.api.access import organisers, own_tournament, run_by_caller
from stackproof_scoring.tournaments.api.match_schemas import (
    NULLABLE,
    EntrantSchema,
    MatchSchema,
    one_of,
)
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_scoring.tournaments.api.response_schemas import NamedSchema
from stackproof_scoring.tournaments.models import Attempt, Entrant, Game, Match, Side, Tournament
from stackproof_scoring.tournaments.options import SHOW_UP_MINUTES
from stackproof_service.clock import now_ms
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.fields import Text, about
from stackproof_service.http.paging import Page, PageQuery, Position, page_after, page_of
from stackproof_service.problems import NOT_FOUND

needs_you = Blueprint("needs-you", "What waits for an organiser.")

# The most urgent first.
KINDS: Final = ("not_started", "overdue", "held", "absent", "long_game", "revised")
# In nearly every match, one player waits a moment for the other.
ABSENT_AFTER_MS: Final = 30_000

MESSAGES: Final = {
    "overdue": "The deadline has passed and decided nothing. Set a result or extend it.",
    "held": "A run is waiting for a moderator.",
    "long_game": "One run has not come. If its player has left, set a result or void the game.",
    "revised": "A run's verdict changed after the result. Confirm, correct or undo it.",
}


class Item(NamedTuple):
    kind: str
    tournament: Tournament
    message: str
    players: list[Entrant]
    match: Match | None = None

    @property
    def position(self) -> Position:
        within = self.match.number if self.match else sum(one.seed for one in self.players)
        return KINDS.index(self.kind), int(self.tournament.id, 16), within


class NeedsYouQuery(PageQuery):
    tournament = Text(load_default=None, metadata=about("Only this one's."))


class NeedSchema(Schema):
    kind = one_of(KINDS)
    tournament = fields.Nested(NamedSchema, required=True)
    match = fields.Nested(MatchSchema, **NULLABLE)
    players = fields.List(fields.Nested(EntrantSchema), required=True)
    message = fields.String(required=True)


@needs_you.get("/admin/needs-you")
@organisers
@refuses(NOT_FOUND)
@needs_you.arguments(NeedsYouQuery, location="query", as_kwargs=True)
@needs_you.response(200, page_of(NeedSchema))
def list_needs(tournament: str | None, limit: int, cursor: str | None) -> Page[View]:
    """Overdue, absent, long, held and revised play, and failed starts, in your tournaments."""
    with db.read() as session:
        own = run_by_caller() & (Tournament.status != "cancelled")
        if tournament:
            own &= Tournament.id == own_tournament(session, tournament).id
        items = [*_starts(session, own), *_matches(session, own), *_entrants(session, own)]
        items.sort(key=lambda item: item.position)
        listed = page_after(items, limit, cursor, lambda item: item.position)
        return Page([_view(session, item) for item in listed.entries], listed.next)


def _starts(session: Session, own: sa.ColumnElement[bool]) -> Iterator[Item]:
    for one in session.scalars(sa.select(Tournament).where(own, Tournament.start_problem != "")):
        yield Item("not_started", one, f"It could not start: {one.start_problem}.", [])


def _matches(session: Session, own: sa.ColumnElement[bool]) -> Iterator[Item]:
    now = now_ms()
    quiet_since = now - SHOW_UP_MINUTES * 60_000
    is_awaited = Match.sides.any(Side.awaited_since < now - ABSENT_AFTER_MS)
    nobody_came = sa.and_(
        Tournament.seeds == "shared",
        Match.opened_at < quiet_since,
        ~Match.sides.any(Side.awaited_since.is_not(None) | (Side.ready_until > now)),
        ~Match.games.any((Game.status == "playing") | (Game.began_at > quiet_since)),
    )
    lacks_one_run = Match.games.any(
        (Game.status == "playing")
        & Game.attempts.any(Attempt.received_at < quiet_since)
        & Game.attempts.any((Attempt.status == "open") & (Attempt.collected_at < quiet_since))
    )
    is_stalled = (Match.status == "open") & (is_awaited | nobody_came | lacks_one_run)
    found = sa.select(Match).join(Tournament).where(own, Match.needs_attention() | is_stalled)
    for match in session.scalars(found.options(selectinload(Match.games))):
        if kind := match.attention:
            yield Item(kind, match.tournament, MESSAGES[kind], match.players, match)
        elif playing := _still_playing(match):
            yield Item("long_game", match.tournament, MESSAGES["long_game"], playing, match)
        elif awaited := [s.entrant for s in match.sides if s.entrant and s.awaited_since]:
            yield Item("absent", match.tournament, "The opponent is waiting.", awaited, match)
        else:
            yield Item("absent", match.tournament, "Neither player has come.", match.players, match)


def _still_playing(match: Match) -> list[Entrant]:
    """The player who took a ticket and has sent no run, where the opponent has sent theirs."""
    attempts = match.current_game.attempts if match.current_game else []
    if not any(attempt.run_id for attempt in attempts):
        return []
    return [one.entrant for one in attempts if one.status == "open" and one.collected_at]


def _entrants(session: Session, own: sa.ColumnElement[bool]) -> Iterator[Item]:
    """Where players make attempts alone, there is no match to carry the flag."""
    entrants = sa.select(Entrant).join(Tournament).where(own)
    for one in session.scalars(entrants.where(Entrant.flag == "held", Entrant.may_play())):
        yield Item("held", one.tournament, MESSAGES["held"], [one])
    advice = "A verdict changed after the finish. Extend to take it in, or reinstate to dismiss it."
    for one in session.scalars(entrants.where(Entrant.flag == "revised")):
        yield Item("revised", one.tournament, advice, [one])


def _view(session: Session, item: Item) -> View:
    return item._asdict() | {
        "tournament": {"id": item.tournament.id, "name": item.tournament.name},
        "match": item.match and match_views.match(session, item.match),
        "players": [match_views.player(entrant) for entrant in item.players],
    }
