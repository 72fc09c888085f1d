"""Lets a tournament's staff see its broadcasts whole."""

from marshmallow import Schema, fields

from stackproof_scoring.models import db, signed_in
from stackproof_scoring.tournaments import lookup
from stackproof_service.clock import now_ms
from stackproof_service.http.blueprint import Blueprint
from stackproof_service.http.fields import Instant
from stackproof_service.identity.auth import current_player, current_token
from stackproof_service.identity.staff_keys import LIFETIME_MS, StaffKey
from stackproof_service.problems import FORBIDDEN

staff_keys = Blueprint("casting", "See a tournament's games as they are played.")


class StaffKeySchema(Schema):
    key = fields.String(required=True, attribute="sealed")
    expires_at = Instant(required=True)


@staff_keys.post("/admin/tournaments/<tournament_id>/broadcast-keys")
@signed_in()
@staff_keys.response(201, StaffKeySchema)
def issue_broadcast_key(tournament_id: str) -> StaffKey:
    """A `key` that shows this tournament's broadcasts whole for 12 hours, except your opponent's.

    For its organisers, and moderators. Players could copy from a stream that uses it, so delay one.
    It stops working when you log out, or cease to be staff.
    """
    caller = current_player()
    with db.read() as session:
        tournament = lookup.tournament(session, tournament_id)
        if not (tournament.is_run_by(caller) or caller.has_role("moderator")):
            raise FORBIDDEN("only this tournament's organisers, and moderators, get a key")
        return StaffKey(caller.id, tournament.id, now_ms() + LIFETIME_MS, current_token().number)
