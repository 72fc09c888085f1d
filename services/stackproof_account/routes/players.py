"""Other players: finding, seeing and following them."""

from typing import Any

from stackproof_account import accounts, following, schemas, search, throttles
from stackproof_account.following import TOO_MANY_FOLLOWS
from stackproof_account.models import Player
from stackproof_account.tokens import gate
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, PageQuery, page_of
from stackproof_service.identity.auth import current_token
from stackproof_service.problems import INVALID

routes = Blueprint("Players", "Finding players, their profiles, and following them.")


@routes.get("/players")
@routes.arguments(schemas.SearchQuery, location="query")
@routes.response(200, page_of(schemas.ProfileSchema))
def find_players(query: dict[str, Any]) -> Page[Player]:
    """Search for players by part of their name.

    Names that start with `q` come first. Banned players are left out.
    """
    return search.find_players(**query, banned=False)


@routes.get("/players/<username>")
@routes.response(200, schemas.ProfileSchema)
def show_player(username: str) -> Player:
    """A player, by their name or by one that they once had."""
    return accounts.profile(username)


@routes.get("/accounts/me/following")
@gate(even_banned=True)
@routes.arguments(PageQuery, location="query")
@routes.response(200, page_of(schemas.ProfileSchema))
def list_followed(query: dict[str, Any]) -> Page[Player]:
    """The players whom the caller follows. Nobody else can see this."""
    return following.page_of_followed(current_token(), **query)


@routes.put("/accounts/me/following/<username>")
@gate()
@throttles.changes
@refuses(TOO_MANY_FOLLOWS, INVALID)
@routes.response(204)
def follow_player(username: str) -> None:
    """Follow a player, up to 200 of them."""
    following.set_following(current_token(), username, True)


@routes.delete("/accounts/me/following/<username>")
@gate(even_banned=True)
@throttles.changes
@routes.response(204)
def unfollow_player(username: str) -> None:
    """Stop following a player."""
    following.set_following(current_token(), username, False)
