"""A player's own account."""

from typing import Any

from stackproof_account import accounts, devices, player_settings, schemas, throttles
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
@routes.response(201, schemas.SessionWithCodesSchema)
def sign_up(body: dict[str, Any]) -> Grant:
    """Sign up: make an account, and log in to it.

    Show the player their `recovery_codes`: each replaces a forgotten password once.
    """
    grant = accounts.sign_up(**body, device=devices.name())
    devices.remember(grant.player)
    return grant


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


@routes.get("/accounts/me/settings")
@gate(even_banned=True)
@routes.response(200, schemas.SettingsSchema)
def show_settings() -> dict[str, Any]:
    """The settings that the caller's clients have stored, such as keys and handling."""
    return {"settings": player_settings.own(current_token())}


@routes.patch("/accounts/me/settings")
@gate(even_banned=True)
@throttles.settings_changes
@routes.arguments(schemas.SettingsSchema)
@routes.response(200, schemas.SettingsSchema)
def update_settings(body: dict[str, Any]) -> dict[str, Any]:
    """Store settings, up to 32 KiB in all.

    Each key given replaces the stored one, null removes it, and the other keys stay.
    """
    return {"settings": player_settings.update(current_token(), body["settings"])}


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
@routes.arguments(schemas.ConfirmationSchema)
@routes.response(204)
def delete_account(body: dict[str, str]) -> None:
    """Delete the caller's account, with its runs and scores, for good."""
    accounts.delete(current_token(), **body)
    devices.forget()


@routes.get("/exports/account")
@gate(even_banned=True)
@routes.response(200, schemas.AccountExportSchema)
def export_account() -> accounts.Export:
    """What this service holds on the caller.

    The rest is at `/exports/runs`, `/exports/scores`, `/exports/reports`, `/exports/ratings`,
    `/exports/tournaments` and `/exports/challenges`.
    """
    return accounts.export(current_token())
