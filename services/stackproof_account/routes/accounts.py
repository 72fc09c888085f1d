"""A player's own account, and what anyone may see of it."""

from typing import Any

from stackproof_account import accounts, schemas, throttles
from stackproof_account.accounts import WRONG_PASSWORD
from stackproof_account.models import Player
from stackproof_account.moderation import LAST_ADMIN
from stackproof_account.names import NAME_TAKEN, TOO_MANY_NAMES
from stackproof_account.tokens import Grant, gate
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.traffic import costly
from stackproof_service.identity.auth import current_token

routes = Blueprint("Accounts", "Signing up, and a player's own account.")


@routes.post("/accounts")
@costly
@throttles.sign_ups
@refuses(NAME_TAKEN)
@routes.arguments(schemas.SignUpSchema)
@routes.response(201, schemas.SessionSchema)
def sign_up(body: dict[str, Any]) -> Grant:
    """Make an account, and log in to it."""
    return accounts.sign_up(**body)


@routes.get("/accounts/me")
@gate(even_banned=True)
@routes.response(200, schemas.AccountSchema)
def show_account() -> Player:
    """The caller's account."""
    return accounts.own(current_token())


@routes.patch("/accounts/me")
@gate()
@throttles.changes
@refuses(NAME_TAKEN, TOO_MANY_NAMES)
@routes.arguments(schemas.AccountChangesSchema, required=False)
@routes.response(200, schemas.AccountSchema)
def update_account(changes: dict[str, Any]) -> Player:
    """Change name or country.

    An old name stays the player's, and goes on working wherever a name is asked for.
    """
    return accounts.update(current_token(), changes)


@routes.put("/accounts/me/password")
@costly
@gate(even_banned=True)
@throttles.password_checks
@refuses(WRONG_PASSWORD)
@routes.arguments(schemas.PasswordChangeSchema)
@routes.response(204)
def change_password(body: dict[str, str]) -> None:
    """Change password.

    Every other log-in ends. Play tokens go on working.
    """
    accounts.change_password(current_token(), **body)


@routes.delete("/accounts/me")
@costly
@gate(even_banned=True)
@throttles.password_checks
@refuses(WRONG_PASSWORD, LAST_ADMIN)
@routes.arguments(schemas.DeletionSchema)
@routes.response(204)
def delete_account(body: dict[str, str]) -> None:
    """Delete the caller's account, with its runs and scores, for good."""
    accounts.delete(current_token(), **body)


@routes.get("/exports/account")
@gate(even_banned=True)
@routes.response(200, schemas.AccountExportSchema)
def export_account() -> accounts.Export:
    """What this service holds on the caller.

    The rest is at `/exports/runs` and `/exports/scores`.
    """
    return accounts.export(current_token())


@routes.get("/players/<username>")
@routes.response(200, schemas.ProfileSchema)
def show_player(username: str) -> Player:
    """A player, by their name or by one that they once had."""
    return accounts.profile(username)
