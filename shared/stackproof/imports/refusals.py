"""Saying what a file is, and finding the parts that it must have."""

from typing import Any, Final

from stackproof.runs.errors import Code, RunError, invalid, quote

ACCEPTED: Final = "TETR.IO 40 LINES replays (.ttr) and Jstris 40-line Sprint replays"


def unsupported(found: str, code: Code = "invalid") -> RunError:
    return RunError(code, f"this is {found}; only {ACCEPTED} can be imported")


def required(parent: dict[str, Any], name: str, place: str = "") -> Any:
    if parent.get(name) is None:
        raise invalid(place, f'missing field "{name}"')
    return parent[name]


def object_at(parent: dict[str, Any], path: str, place: str = "") -> dict[str, Any]:
    """The object at a dotted path, every step of which must be there."""
    for name in path.split("."):
        value = required(parent, name, place)
        place = f"{place}.{name}" if place else name
        if not isinstance(value, dict):
            raise invalid(place, f"expected an object, got {quote(value)}")
        parent = value
    return parent


def optional(value: object, path: str) -> Any:
    """The value at a dotted path, or None if a step of it is absent."""
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value
