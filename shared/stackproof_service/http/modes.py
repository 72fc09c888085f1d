"""A mode as it is named in a path."""

from stackproof.catalog import MODES, Mode
from stackproof_service.http.fields import unknown
from stackproof_service.problems import NOT_FOUND


def mode_named(name: str) -> Mode:
    if name.lower() not in MODES:
        raise NOT_FOUND(unknown("mode", name.lower(), MODES))
    return MODES[name.lower()]
