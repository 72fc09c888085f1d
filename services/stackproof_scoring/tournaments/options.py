"""A tournament's settings: their defaults, and which of them go together."""

from collections.abc import Mapping
from typing import Any, Final

from stackproof_scoring.tournaments.formats import FORMATS, format_of
from stackproof_scoring.tournaments.models import Tournament
from stackproof_service.problems import INVALID

Settings = dict[str, Any]

SHOW_UP_MINUTES: Final = 10

# The settings that every format has.
DEFAULTS: Final[Mapping[str, Any]] = {
    "name": None,
    "mode": None,
    "format": None,
    "description": None,
    "starts_at": None,
    "closes_at": None,
    "repeat": None,
    "time_zone": None,
    "check_in": False,
    "check_in_minutes": None,
    "open_registration": False,
    "allow_bots": False,
    "division": "open",
    "max_entrants": None,
    "require_paced": False,
    "rated": True,
    "source": None,
    "season_id": None,
}
# What each of the others is in a format that does not have it.
UNSET: Final[Mapping[str, Any]] = {
    name: False if isinstance(default, bool) else None
    for one in FORMATS.values()
    for name, default in one.options.items()
}
_API_NAMES: Final = {"source": "from", "season_id": "season"}

_ALWAYS_EDITABLE: Final = ("name", "description", "season_id", "co_organisers")
_EDITABLE_WHILE_RUNNING: Final = (
    "closes_at",
    "match_minutes",
    "show_up_minutes",
    "late_entry",
    "open_registration",
    "allow_bots",
    "max_entrants",
)


def api_name(name: str) -> str:
    return _API_NAMES.get(name, name)


def resolve(given: Mapping[str, Any]) -> Settings:
    """Every setting, from those given. One that is missing or null gets its default."""
    given = {name: value for name, value in given.items() if value is not None}
    settings = _with_defaults(given)
    if objections := _objections(given, settings):
        raise INVALID.of_fields({api_name(name): text for name, text in objections.items()})
    return settings


def of(tournament: Tournament) -> Settings:
    return {name: getattr(tournament, name) for name in (*DEFAULTS, *UNSET)}


def amended(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """Resolve changes to settings. Those left at their defaults follow, as to a new format."""
    kept = FORMATS[changes.get("format", settings["format"])].options.keys() | DEFAULTS.keys()
    known = {name: value for name, value in settings.items() if value is not None}
    chosen = {
        name: value
        for name, value in known.items()
        if name == "format" or _with_defaults(_without(known, name))[name] != value
    }
    return resolve({name: chosen[name] for name in kept & chosen.keys()} | dict(changes))


def with_implied(form: Mapping[str, Any], current: Mapping[str, Any]) -> Settings:
    """Turning `late_entry` on opens registration, unless the same request says otherwise."""
    turns_on = form.get("late_entry") and not current["late_entry"]
    if turns_on and form.get("open_registration") is None:
        return {**form, "open_registration": True}
    return dict(form)


def editable(tournament: Tournament) -> list[str]:
    own = [*DEFAULTS, *format_of(tournament).options, "co_organisers"]
    if tournament.status == "registration":
        return own
    running = _EDITABLE_WHILE_RUNNING if tournament.status == "running" else ()
    return [name for name in own if name in _ALWAYS_EDITABLE or name in running]


def _without(settings: Settings, name: str) -> Settings:
    return {other: value for other, value in settings.items() if other != name}


def _with_defaults(given: Mapping[str, Any]) -> Settings:
    format_ = FORMATS[given["format"]]
    own = {**DEFAULTS, **format_.options}
    settings = {**UNSET, **own, **{name: given[name] for name in own.keys() & given.keys()}}
    if settings["seeds"] == "shared" and settings["show_up_minutes"] is None:
        settings["show_up_minutes"] = SHOW_UP_MINUTES
    settings["allow_bots"] |= settings["division"] == "bot"
    settings["check_in"] |= bool(settings["check_in_minutes"])
    settings["max_entrants"] = settings["max_entrants"] or format_.most_entrants(settings)
    return settings


def _objections(given: Settings, settings: Settings) -> dict[str, str]:
    format_ = FORMATS[settings["format"]]
    found = {
        name: f"the {format_.name} format has no such option"
        for name in UNSET
        if given.get(name) and name not in format_.options
    }
    if settings["max_entrants"] > (room := format_.most_entrants(settings)):
        found["max_entrants"] = f"with these settings, {format_.name} takes at most {room}"
    for name in ("check_in_minutes", "repeat"):
        if settings[name] and settings["starts_at"] is None:
            found[name] = "needs a start time (starts_at)"
    if settings["check_in_minutes"] and given.get("check_in") is False:
        found["check_in"] = "must be on while there is a check-in window (check_in_minutes)"
    if settings["repeat"] and settings["source"]:
        found["repeat"] = "a tournament that is seeded from another cannot repeat"
    return found | format_.objections(settings)
