"""A tournament's public events."""

from operator import itemgetter

from stackproof_scoring.models import db
from stackproof_scoring.tournaments import feed, lookup
from stackproof_scoring.tournaments.api import match_views, publishing
from stackproof_scoring.tournaments.api.event_schemas import EventListSchema, EventsQuery
from stackproof_scoring.tournaments.api.match_views import View
from stackproof_service.http import long_poll
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.http.paging import number_in, page
from stackproof_service.http.traffic import audience

events = Blueprint("events", "What happens in a tournament, and what each event changed.")


@events.get("/tournaments/<tournament_id>/events")
@audience
@events.arguments(EventsQuery, location="query", as_kwargs=True)
@events.response(200, EventListSchema)
def list_events(tournament_id: str, limit: int, cursor: str | None, wait: float) -> View:
    """What has happened since `cursor`, oldest first. `wait` holds on until something does.

    Apply each event's `changes` in order to keep a copy of the tournament and its matches current.
    """
    after = number_in(cursor) if cursor else 0

    def look() -> View:
        with db.read() as session:
            since = feed.since(session, lookup.tournament(session, tournament_id), after, limit + 1)
            listed = page([match_views.event(one) for one in since], limit, itemgetter("id"))
            publishing.add_names(session, listed.entries)
        return vars(listed) | {"cursor": listed.entries[-1]["id"] if since else after}

    return long_poll.wait_for(feed.topic(tournament_id), look, itemgetter("entries"), wait)
