"""The account service's JSON."""

from marshmallow import Schema, fields, validate

from stackproof_account.fields import Country, Flag, Password, Username
from stackproof_account.models import LiveToken
from stackproof_service.http.fields import Choice, ExactText, Instant, Text
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import (
    LogEntrySchema,
    OptionalReasonSchema,
    PlayerSchema,
    ReasonSchema,
)
from stackproof_service.identity.auth import ROLES, current_token

EXAMPLE_ID = "065d1c0a3b2f1e9c41d07a55"
EXAMPLE_CODE = "7k2m-x9qd-04tw-hb5e"


def _token_text() -> fields.String:
    about = {"description": "Shown this once. Send it as a bearer token.", "example": "sp_WyIwNjVk"}
    return fields.String(required=True, metadata=about)


class SignUpSchema(Schema):
    username = Username(required=True)
    password = Password(new=True)
    bot = Flag(load_default=False, metadata={"description": "The division; it never changes."})
    country = Country(load_default=None)


class LogInSchema(Schema):
    username = ExactText(required=True, metadata={"example": "stacker"})
    password = Password()


class SessionSchema(Schema):
    id = fields.String(required=True, attribute="player.id", metadata={"example": EXAMPLE_ID})
    username = Username(required=True, attribute="player.username")
    token = _token_text()
    banned = fields.Boolean(required=True, attribute="player.banned")
    ban_reason = fields.String(required=True, allow_none=True, attribute="player.ban_reason")


class RecoveryCodesSchema(Schema):
    recovery_codes = fields.List(
        fields.String(),
        required=True,
        metadata={"description": "Shown this once. Each works once.", "example": [EXAMPLE_CODE]},
    )


class SessionWithCodesSchema(SessionSchema, RecoveryCodesSchema):
    pass


class CodesLeftSchema(Schema):
    left = fields.Integer(required=True, metadata={"example": 8})


class CodeSchema(Schema):
    code = Text(required=True, metadata={"example": EXAMPLE_CODE})


class RecoverySchema(CodeSchema):
    username = ExactText(required=True, metadata={"example": "stacker"})
    password = Password(new=True)


class RecoveryLinkSchema(CodeSchema):
    player = fields.Nested(PlayerSchema, required=True)
    path = fields.String(
        required=True,
        metadata={
            "description": "The link, without the server's address.",
            "example": f"/recover#name=stacker&code={EXAMPLE_CODE}",
        },
    )
    expires_at = Instant(required=True)


class ProfileSchema(PlayerSchema):
    bot = fields.Boolean(required=True)
    country = Country(required=True)
    created_at = Instant(required=True)
    banned = fields.Boolean(required=True)


class AccountSchema(ProfileSchema):
    roles = fields.List(Choice(ROLES), required=True)
    ban_reason = fields.String(required=True, allow_none=True)


class SearchQuery(PageQuery):
    q = Text(least=0, load_default="", metadata={"description": "Part of a name, in any case."})


class StaffSearchQuery(SearchQuery):
    role = Choice(ROLES)
    banned = fields.Boolean()


class LogQuery(PageQuery):
    player = Text(load_default=None, metadata={"description": "Only what was done to this player."})


class RenameSchema(ReasonSchema):
    username = Username(required=True)


class SettingsSchema(Schema):
    settings = fields.Dict(required=True, metadata={"example": {"handling": {"das": 100}}})


class AccountChangesSchema(Schema):
    username = Username()
    country = Country()


class PasswordChangeSchema(Schema):
    current_password = Password()
    password = Password(new=True)


class ConfirmationSchema(Schema):
    password = Password()


class TokenRequestSchema(Schema):
    name = Text(100, required=True, metadata={"example": "my bot"})
    scope = Choice(("play",), load_default="play")


class TokenSchema(Schema):
    id = fields.String(required=True, metadata={"example": EXAMPLE_ID})
    name = fields.String(required=True, metadata={"example": "my bot"})
    scope = Choice(("all", "play"), required=True, metadata={"description": "`all` is a log-in."})
    created_at = Instant(required=True)
    current = fields.Method(
        "is_current",
        required=True,
        metadata={"type": "boolean", "description": "This request was made with it."},
    )

    def is_current(self, token: LiveToken) -> bool:
        return token.number == current_token().number


class NewTokenSchema(Schema):
    id = fields.String(required=True, attribute="record.id", metadata={"example": EXAMPLE_ID})
    name = fields.String(required=True, attribute="record.name", metadata={"example": "my bot"})
    scope = Choice(("play",), required=True, attribute="record.scope")
    created_at = Instant(required=True, attribute="record.created_at")
    token = _token_text()


class RolesSchema(OptionalReasonSchema):
    roles = fields.List(
        Choice(ROLES),
        required=True,
        validate=validate.Length(max=10),
        metadata={"description": "All that the player is to have.", "example": ["moderator"]},
    )


class NewPasswordSchema(Schema):
    player = fields.Nested(PlayerSchema, required=True)
    password = fields.String(
        required=True,
        metadata={"description": "Shown this once.", "example": "3fa1c2-90be4d-7c11e0-5d28ab"},
    )


class AccountExportSchema(Schema):
    account = fields.Nested(AccountSchema, required=True, attribute="player")
    former_names = fields.List(fields.String(), required=True, attribute="player.former_names")
    tokens = fields.List(fields.Nested(TokenSchema), required=True, attribute="player.tokens")
    settings = fields.Dict(required=True)
    following = fields.List(fields.Nested(PlayerSchema), required=True)
    log = fields.List(
        fields.Nested(LogEntrySchema),
        required=True,
        metadata={"description": "What moderators and admins have done to this account."},
    )
