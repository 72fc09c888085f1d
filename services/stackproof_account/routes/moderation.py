"""Bans, renames, roles and password resets."""

from typing import Any

from stackproof_account import accounts, moderation, schemas, search, staff_log
from stackproof_account.models import LogEntry, Player
from stackproof_account.moderation import LAST_ADMIN
from stackproof_account.names import NAME_TAKEN
from stackproof_account.tokens import gate
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.paging import Page, page_of
from stackproof_service.http.schemas import LogEntrySchema, OptionalReasonSchema, ReasonSchema
from stackproof_service.http.traffic import costly
from stackproof_service.identity.auth import current_token
from stackproof_service.problems import NOT_FOUND

routes = Blueprint("Player moderation", "Bans, renames, roles, password resets, and their log.")


@routes.get("/admin/players")
@gate(role="moderator")
@routes.arguments(schemas.StaffSearchQuery, location="query")
@routes.response(200, page_of(schemas.AccountSchema))
def find_accounts(query: dict[str, Any]) -> Page[Player]:
    """Search for players by part of their name, by role, or by whether they are banned."""
    return search.find_players(**query)


@routes.get("/admin/players/<username>")
@gate(role="moderator")
@routes.response(200, schemas.AccountSchema)
def inspect_player(username: str) -> Player:
    """A player, with their roles and whether they are banned."""
    return accounts.profile(username)


@routes.patch("/admin/players/<username>")
@gate(role="moderator")
@refuses(NAME_TAKEN)
@routes.arguments(schemas.RenameSchema)
@routes.response(200, schemas.AccountSchema)
def rename_player(body: dict[str, str], username: str) -> Player:
    """Rename a player.

    The old name then leads nowhere, and nobody can take it. Only an admin can rename an admin.
    """
    return moderation.rename(current_token(), username, body["username"], body["reason"])


@routes.post("/admin/players/<username>/ban")
@gate(role="moderator")
@refuses(LAST_ADMIN)
@routes.arguments(ReasonSchema)
@routes.response(200, schemas.AccountSchema)
def ban_player(body: dict[str, str], username: str) -> Player:
    """Ban a player.

    They leave every board and can neither get tickets nor submit. They are shown the reason.
    Only an admin can ban an admin.
    """
    return moderation.set_banned(current_token(), username, True, body["reason"])


@routes.delete("/admin/players/<username>/ban")
@gate(role="moderator")
@routes.arguments(OptionalReasonSchema, required=False)
@routes.response(200, schemas.AccountSchema)
def unban_player(body: dict[str, Any], username: str) -> Player:
    """Lift a ban, which puts all of the player's runs back on the boards."""
    return moderation.set_banned(current_token(), username, False, body["reason"])


@routes.put("/admin/players/<username>/roles")
@gate(role="admin")
@refuses(LAST_ADMIN)
@routes.arguments(schemas.RolesSchema)
@routes.response(200, schemas.AccountSchema)
def set_roles(body: dict[str, Any], username: str) -> Player:
    """Set a player's roles."""
    return moderation.set_roles(current_token(), username, **body)


@routes.post("/admin/players/<username>/password-reset")
@costly
@gate(role="admin")
@routes.arguments(OptionalReasonSchema, required=False)
@routes.response(200, schemas.NewPasswordSchema)
def reset_password(body: dict[str, Any], username: str) -> dict[str, Any]:
    """Give a player a new, random password.

    Their recovery codes and tokens end, play tokens too; the one that makes this request does not.
    With a recovery link instead, you never learn the password.
    """
    player, password = moderation.reset_password(current_token(), username, **body)
    return {"player": player, "password": password}


@routes.get("/admin/logs/accounts")
@gate(role="moderator")
@refuses(NOT_FOUND)
@routes.arguments(schemas.LogQuery, location="query")
@routes.response(200, page_of(LogEntrySchema))
def list_account_log(query: dict[str, Any]) -> Page[LogEntry]:
    """Bans, renames, changes of role, recovery links and password resets, newest first."""
    return staff_log.newest_first(**query)
