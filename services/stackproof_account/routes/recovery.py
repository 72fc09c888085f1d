"""Recovery codes and one-time links."""

from typing import Any

from stackproof_account import accounts, bootstrap, devices, recovery, schemas, throttles
from stackproof_account.accounts import WRONG_PASSWORD
from stackproof_account.codes import BAD_CODE
from stackproof_account.models import Player
from stackproof_account.tokens import Grant, gate
from stackproof_service.http.blueprint import Blueprint, refuses
from stackproof_service.http.schemas import OptionalReasonSchema
from stackproof_service.http.traffic import costly
from stackproof_service.identity.auth import current_token

routes = Blueprint("Recovery", "Getting in without a password: recovery codes and one-time links.")


# A code cannot be guessed, and a limit would let a guesser at the same address block this too.
@routes.post("/sessions/recovery")
@costly
@refuses(BAD_CODE)
@routes.arguments(schemas.RecoverySchema)
@routes.response(201, schemas.SessionWithCodesSchema)
def recover_account(body: dict[str, str]) -> Grant:
    """Replace a forgotten password, with a recovery code or the code of an admin's link.

    It logs in, and ends every earlier token. A link, or the last code, brings new `recovery_codes`.
    """
    grant = recovery.recover(**body, device=devices.name())
    devices.remember(grant.player)
    return grant


@routes.get("/accounts/me/recovery-codes")
@gate(even_banned=True)
@routes.response(200, schemas.CodesLeftSchema)
def count_recovery_codes() -> dict[str, int]:
    """How many of the caller's recovery codes are unused."""
    return {"left": recovery.codes_left(current_token())}


@routes.post("/accounts/me/recovery-codes")
@costly
@gate(even_banned=True)
@throttles.password_checks
@refuses(WRONG_PASSWORD)
@routes.arguments(schemas.ConfirmationSchema)
@routes.response(201, schemas.RecoveryCodesSchema)
def replace_recovery_codes(body: dict[str, str]) -> dict[str, list[str]]:
    """Make a new set of recovery codes. The earlier ones stop working."""
    return {"recovery_codes": accounts.new_recovery_codes(current_token(), **body)}


@routes.post("/admin/players/<username>/recovery-link")
@gate(role="admin")
@routes.arguments(OptionalReasonSchema, required=False)
@routes.response(201, schemas.RecoveryLinkSchema)
def issue_recovery_link(body: dict[str, Any], username: str) -> dict[str, Any]:
    """Make a link with which a player sets a new password. It works once, for 24 hours."""
    player, link = recovery.issue_link(current_token(), username, **body)
    return {"player": player, **vars(link)}


@routes.post("/accounts/me/admin")
@gate()
@refuses(BAD_CODE)
@routes.arguments(schemas.CodeSchema)
@routes.response(200, schemas.AccountSchema)
def become_admin(body: dict[str, str]) -> Player:
    """Make the caller an admin, with the code of the link that `stackproof up` printed."""
    return bootstrap.become_admin(current_token(), **body)
