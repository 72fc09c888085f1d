"""Why a run was refused, and the small checks that say so in the same words everywhere."""

import json
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any, Final, Literal

Code = Literal["malformed", "too_large", "invalid"]

LONGEST_QUOTE: Final = 40
# Control characters, and surrogates, which no encoding can write alone.
UNPRINTABLE: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class RunError(ValueError):
    """A run that cannot be read. `detail` names the place and the cause, in printable ASCII."""

    def __init__(self, code: Code, detail: str) -> None:
        super().__init__(code, detail)
        self.code: Code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


def invalid(place: str, cause: str) -> RunError:
    return RunError("invalid", f"{place}: {cause}" if place else cause)


def quote(value: object) -> str:
    """Somebody's value, short and escaped enough for any terminal, header or log."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, str) and len(value) > LONGEST_QUOTE:
        value = value[:LONGEST_QUOTE] + "..."
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value)
    return f"a value of type {type(value).__name__}"


def unknown_name(kind: str, name: object, valid: Collection[str]) -> str:
    """The cause for a name that is not in `valid`, with the nearest one that is."""
    by_spelling = {candidate.lower(): candidate for candidate in valid}
    typed = name[:LONGEST_QUOTE].lower() if isinstance(name, str) else ""
    if nearest := get_close_matches(typed, by_spelling, n=1, cutoff=0.5):
        return f'unknown {kind} {quote(name)}; did you mean "{by_spelling[nearest[0]]}"?'
    return f"unknown {kind} {quote(name)}; expected one of {', '.join(valid)}"


def known_name(value: object, place: str, kind: str, valid: Collection[str]) -> str:
    """One of the lower-case names in `valid`, however it was capitalised."""
    if isinstance(value, str) and (name := value.strip().lower()) in valid:
        return name
    raise invalid(place, unknown_name(kind, value, valid))


def whole_number(value: object, place: str) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    advice = "; remove the quotes" if isinstance(value, str) and value.isdecimal() else ""
    raise invalid(place, f"expected a whole number, got {quote(value)}{advice}")


def fields_of(value: object, place: str, valid: Collection[str]) -> dict[str, Any]:
    """An object that has no field outside `valid`."""
    if not isinstance(value, dict):
        raise invalid(place, f"expected an object, got {quote(value)}")
    for name in value:
        if name not in valid:
            raise invalid(place, unknown_name("field", name, valid))
    return value


def items_of(value: object, place: str, most: int) -> list[Any]:
    """A list of at most `most` items."""
    if not isinstance(value, list | tuple):
        raise invalid(place, f"expected a list, got {quote(value)}")
    if len(value) > most:
        raise invalid(place, f"has {len(value):,} items; the most allowed is {most:,}")
    return list(value)
