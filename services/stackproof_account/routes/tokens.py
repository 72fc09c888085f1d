"""Logging in and out, and play tokens."""

from typing import Any

from stackproof_account import devices, schemas, throttles, tokens
from stackproof_account.accounts import BAD_CREDENTIALS
from stackproof_account.models import LiveToken
from stackproof_account.tokens import TOO_MANY_TOKENS, Grant, gate
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, PageQuery, page_after, page_of
from stackproof_service.http.traffic import costly
from stackproof_service.identity.auth import current_token
from stackproof_service.problems import RATE_LIMITED

routes = Blueprint("Tokens", "Logging in and out, and tokens that can only play.")


@routes.post("/sessions")
@costly
@refuses(BAD_CREDENTIALS, RATE_LIMITED)
@routes.arguments(schemas.LogInSchema)
@routes.response(201, schemas.SessionSchema)
def log_in(body: dict[str, str]) -> Grant:
    """Log in.

    The token lasts until it is revoked. A player has at most 50 log-ins; one more ends the oldest.
    A banned player can log in, to export or delete their data; the answer says why they are banned.
    """
    grant = throttles.log_in(**body)
    devices.remember(grant.player)
    return grant


@routes.delete("/sessions/current")
@gate(even_banned=True)
@routes.response(204)
def log_out() -> None:
    """Log out: revoke the token of this request."""
    tokens.log_out(current_token())


@routes.post("/tokens")
@gate()
@throttles.changes
@refuses(TOO_MANY_TOKENS)
@routes.arguments(schemas.TokenRequestSchema)
@routes.response(201, schemas.NewTokenSchema)
def create_token(body: dict[str, str]) -> Grant:
    """Make a token that can get tickets and submit runs, and nothing else."""
    return tokens.create_play_token(current_token(), body["name"])


@routes.get("/tokens")
@gate(even_banned=True)
@routes.arguments(PageQuery, location="query")
@routes.response(200, page_of(schemas.TokenSchema))
def list_tokens(query: dict[str, Any]) -> Page[LiveToken]:
    """The caller's log-ins and play tokens, newest first."""
    live = tokens.live_tokens(current_token())
    return page_after(live, **query, position_of=lambda token: (-token.number,))


@routes.delete("/tokens/<token_id>")
@gate(even_banned=True)
@routes.response(204)
def revoke_token(token_id: str) -> None:
    """Revoke one of the caller's log-ins or play tokens."""
    tokens.revoke(current_token(), token_id)
