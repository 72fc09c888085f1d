"""The fields of an account: its name, password and country."""

from typing import Any

from marshmallow import ValidationError, fields, validate

from stackproof_service.http.fields import ExactText
from stackproof_service.problems import quoted

EXAMPLE_PASSWORD = "correct horse battery"
LONGEST_PASSWORD = 256
# ISO 3166 has no code for Kosovo. This is the one that the EU and the Unicode CLDR use.
KOSOVO = "XK"


class Username(ExactText):
    def __init__(self, **options: Any) -> None:
        # `$` alone would let a final newline through.
        shape = validate.Regexp(
            r"^[A-Za-z0-9_][A-Za-z0-9_.-]*$(?!\n)",
            error='Use A to Z in either case, digits and "_"; after the first, also "-" and ".".',
        )
        super().__init__(40, validate=shape, metadata={"example": "stacker"}, **options)


class Password(ExactText):
    """A new one has 8 characters at least. Any text may be tried as an existing one."""

    def __init__(self, *, new: bool = False) -> None:
        example = {"example": EXAMPLE_PASSWORD, "format": "password"}
        super().__init__(LONGEST_PASSWORD, least=8 if new else 1, required=True, metadata=example)


class Country(fields.String):
    def __init__(self, **options: Any) -> None:
        about = {
            "description": "An ISO 3166-1 alpha-2 code, XK for Kosovo, or null.",
            "example": "NZ",
        }
        super().__init__(allow_none=True, metadata=about, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        import pycountry  # Slow to load, and most processes never need it.

        text = super()._deserialize(value, *args, **kwargs)
        code = text.strip().upper()
        if not (text.isascii() and (code == KOSOVO or pycountry.countries.get(alpha_2=code))):
            raise ValidationError(f'{quoted(text)} is not a two-letter ISO 3166 code, like "GB".')
        return code


class Flag(fields.Boolean):
    """JSON's true or false, and no stand-in for them."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value
