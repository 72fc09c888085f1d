"""The account service's JSON."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from stackproof_account.models import LiveToken
from stackproof_service.http.fields import Choice, Instant, Text
from stackproof_service.http.schemas import LogEntrySchema, OptionalReasonSchema, PlayerSchema
from stackproof_service.identity.auth import ROLES, current_token
from stackproof_service.problems import quoted

EXAMPLE_ID = "065d1c0a3b2f1e9c41d07a55"
EXAMPLE_PASSWORD = "correct horse battery"
LONGEST_PASSWORD = 256


class Username(Text):
    def __init__(self, **options: Any) -> None:
        # `$` alone would let a final newline through.
        shape = validate.Regexp(
            r"^[A-Za-z0-9_][A-Za-z0-9_.-]*$(?!\n)",
            error='Use A to Z in either case, digits and "_"; after the first, also "-" and ".".',
        )
        super().__init__(40, validate=shape, metadata={"example": "stacker"}, **options)


class Password(Text):
    """A new one has 8 characters at least. Any text may be tried as an existing one."""

    def __init__(self, *, new: bool = False) -> None:
        example = {"example": EXAMPLE_PASSWORD, "format": "password"}
        super().__init__(LONGEST_PASSWORD, least=8 if new else 1, required=True, metadata=example)


class Country(fields.String):
    def __init__(self, **options: Any) -> None:
        about = {"description": "An ISO 3166-1 alpha-2 code, or null.", "example": "NZ"}
        super().__init__(allow_none=True, metadata=about, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        import pycountry  # Slow to load, and most processes never need it.

        text = super()._deserialize(value, *args, **kwargs)
        country = pycountry.countries.get(alpha_2=text.strip()) if text.isascii() else None
        if country is None:
            raise ValidationError(f'{quoted(text)} is not a two-letter ISO 3166 code, like "GB".')
        return str(country.alpha_2)


class Flag(fields.Boolean):
    """JSON's true or false, and no stand-in for them."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


def _token_text() -> fields.String:
    about = {"description": "Shown this once. Send it as a bearer token.", "example": "sp_WyIwNjVk"}
    return fields.String(required=True, metadata=about)


class SignUpSchema(Schema):
    username = Username(required=True)
    password = Password(new=True)
    bot = Flag(load_default=False, metadata={"description": "The division; it never changes."})
    country = Country(load_default=None)


class LogInSchema(Schema):
    username = Text(required=True, metadata={"example": "stacker"})
    password = Password()


class SessionSchema(Schema):
    id = fields.String(required=True, attribute="player.id", metadata={"example": EXAMPLE_ID})
    username = Username(required=True, attribute="player.username")
    token = _token_text()


class ProfileSchema(PlayerSchema):
    bot = fields.Boolean(required=True)
    country = Country(required=True)
    created_at = Instant(required=True)


class AccountSchema(ProfileSchema):
    roles = fields.List(Choice(ROLES), required=True)
    banned = fields.Boolean(required=True)


class AccountChangesSchema(Schema):
    username = Username()
    country = Country()


class PasswordChangeSchema(Schema):
    current_password = Password()
    password = Password(new=True)


class DeletionSchema(Schema):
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
    log = fields.List(
        fields.Nested(LogEntrySchema),
        required=True,
        metadata={"description": "What moderators and admins have done to this account."},
    )
