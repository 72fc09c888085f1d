"""The marshmallow fields that the services' schemas share."""

import re
from collections.abc import Iterable
from datetime import UTC
from difflib import get_close_matches
from typing import Any

from marshmallow import ValidationError, fields, validate

from stackproof_service.clock import rfc3339, to_ms
from stackproof_service.http.text_direction import without_direction_controls
from stackproof_service.problems import quoted

# PostgreSQL cannot store NUL, and UTF-8 cannot hold half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class ExactText(fields.String):
    """Text that any of the databases can store, taken as it is. For secrets and identifiers."""

    def __init__(self, most: int = 200, *, least: int = 1, **options: Any) -> None:
        super().__init__(**options)
        self.least = least
        self.validators.append(validate.Length(least, most))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        text = super()._deserialize(value, *args, **kwargs)
        if found := UNSTORABLE.search(text):
            raise ValidationError(f"Cannot hold the character U+{ord(found[0]):04X}.")
        return text


class Text(ExactText):
    """Text that people will read. It cannot be blank, or reverse the text beside it."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        text = without_direction_controls(super()._deserialize(value, *args, **kwargs))
        if self.least and not any(each.isprintable() and each != " " for each in text):
            raise ValidationError("Cannot be blank.")
        return text


class Choice(fields.String):
    """One of some lower-case words, in any letter case."""

    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__(**options)
        self.choices = tuple(choices)
        self.validators.append(validate.OneOf(self.choices))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        word = super()._deserialize(value, *args, **kwargs).strip().lower()
        if word not in self.choices:
            raise ValidationError(unknown("value", word, self.choices))
        return word


def unknown(what: str, word: str, choices: Iterable[str]) -> str:
    """Say that a word is none of the choices, and what may have been meant."""
    choices = list(choices)
    if not choices:
        return f"unknown {what} {quoted(word)}; there are none"
    nearest = get_close_matches(word[:60], choices, 1)
    hint = f'did you mean "{nearest[0]}"?' if nearest else f"use one of {', '.join(choices)}"
    return f"unknown {what} {quoted(word)}; {hint}"


class Whole(fields.Integer):
    """A whole number in a range. `120.0` is one, and `1.5` is not."""

    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.validators.append(validate.Range(least, most))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if isinstance(value, float) and not value.is_integer():
            raise ValidationError("Must be a whole number.")
        return super()._deserialize(value, *args, **kwargs)


class Instant(fields.String):
    """RFC 3339 in JSON, and milliseconds since 1970 inside the services."""

    _parser = fields.AwareDateTime(
        error_messages={
            "invalid": "Use a time like 2030-01-31T18:00:00Z.",
            "invalid_awareness": "Needs a time zone, as in 2030-01-31T18:00:00Z.",
        }
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {"format": "date-time", **self.metadata}

    def _serialize(self, value: Any, *args: Any, **kwargs: Any) -> str | None:
        return None if value is None else rfc3339(value)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        moment = self._parser.deserialize(super()._deserialize(value, *args, **kwargs))
        try:
            return to_ms(moment.astimezone(UTC))
        except OverflowError as error:
            raise ValidationError("Lies outside the years 1 to 9999.") from error


def about(description: str, example: object = None) -> dict[str, Any]:
    """A field's `metadata`, for the API reference."""
    return {"description": description} | ({} if example is None else {"example": example})
