"""The JSON that gives a tournament's settings."""

import re
from functools import cache
from typing import Any, Final, cast
from zoneinfo import available_timezones

from marshmallow import Schema, ValidationError, fields, post_load, validate

from stackproof.catalog import MODES
from stackproof_scoring.tournaments.api.request_schemas import NoteSchema
from stackproof_scoring.tournaments.formats import FORMATS
from stackproof_scoring.tournaments.formats.base import LATE_ROUNDS, MOST_ENTRANTS
from stackproof_scoring.tournaments.options import SHOW_UP_MINUTES
from stackproof_scoring.tournaments.schedule import INTERVALS
from stackproof_service.http.fields import Choice, Instant, Text, Whole, about, unknown

RACED_MODES: Final = [mode.id for mode in MODES.values() if mode.is_raced]
DIVISIONS: Final = ("open", "human", "bot")
SEEDS: Final = ("shared", "per_player")
MOST_CO_ORGANISERS: Final = 20
A_YEAR_IN_MINUTES: Final = 365 * 24 * 60


_time_zones = cache(available_timezones)


def _optional(description: str, example: object = None) -> dict[str, Any]:
    return {"allow_none": True, "metadata": about(description, example)}


def _option(name: str, description: str) -> dict[str, Any]:
    having = ", ".join(f"`{one.name}`" for one in FORMATS.values() if name in one.options)
    return _optional(f"In {having}. {description}")


def _odd(number: int) -> None:
    if number % 2 == 0:
        raise ValidationError("Must be odd, so that a match cannot be drawn.")


def _names_rounds(by_round: dict[str, int]) -> None:
    for name in by_round:
        if name not in LATE_ROUNDS and not re.fullmatch("[1-9][0-9]?", name):
            raise ValidationError(f"{unknown('round', name, LATE_ROUNDS)} or a round's number.")


def _is_time_zone(name: str) -> None:
    if name not in _time_zones():
        raise ValidationError("Use a name like Europe/Lisbon or America/New_York.")


class RacedMode(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(RACED_MODES, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        mode = MODES.get(str(value).strip().lower())
        if mode and not mode.is_raced:
            kind = "A puzzle" if mode.is_puzzle else "An imported game"
            raise ValidationError(f"{kind} has no tournaments; use {', '.join(RACED_MODES)}.")
        return super()._deserialize(value, *args, **kwargs)


def _length(value: Any) -> int:
    return cast(int, Whole(1, 99, validate=_odd).deserialize(value))


def _lengths_by_round(**options: Any) -> fields.Dict:
    lengths = Whole(1, 99, validate=_odd)
    return fields.Dict(fields.String(), lengths, validate=_names_rounds, **options)


class BestOf(fields.Field[int | dict[str, int]]):
    """One length for every match, or an object of lengths by round."""

    def __init__(self) -> None:
        length = {"type": "integer", "minimum": 1, "maximum": 99}
        shapes = [length, {"type": "object", "additionalProperties": length}, {"type": "null"}]
        words = "Odd; by default 1. An object is `best_of_by_round`, with `default` for the rest."
        super().__init__(allow_none=True, metadata={**about(words, 3), "anyOf": shapes})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int | dict[str, int]:
        if isinstance(value, list):
            raise ValidationError(
                'Give a number, or name rounds, as in {"default": 3, "final": 5}.'
            )
        if not isinstance(value, dict):
            return _length(value)
        rounds = {name: length for name, length in value.items() if name != "default"}
        lengths: dict[str, int] = _lengths_by_round().deserialize(rounds)
        if "default" in value:
            lengths["default"] = _length(value["default"])
        return lengths


class SourceSchema(Schema):
    tournament = Text(required=True, metadata=about("Its id.", "065d1c0a3b2f1e9c41d07a55"))
    top = Whole(
        1, MOST_ENTRANTS, required=True, metadata=about("How many go through from each group.", 16)
    )


class SettingsSchema(Schema):
    """Null stands for a setting's default."""

    name = Text(100, metadata={"example": "Spring Cup"})
    mode = RacedMode(metadata={"example": "sprint"})
    format = Choice(FORMATS, metadata={"example": list(FORMATS)[-1]})
    description = Text(4000, least=0, **_optional("Rules, prizes, where to chat."))

    best_of = BestOf()
    best_of_by_round = _lengths_by_round(
        **_optional(f"By a round's number, or by {', '.join(LATE_ROUNDS)}.", {"final": 5}),
    )
    attempts = Whole(1, 100, **_option("attempts", "By default 3."))
    rounds = Whole(1, 64, **_option("rounds", "By default log2(entrants)."))
    groups = Whole(1, 256, **_option("groups", "Seeds snake through them."))
    third_place = fields.Boolean(**_option("third_place", "Off by default."))
    grand_final_reset = fields.Boolean(**_option("grand_final_reset", "On by default."))
    seeds = Choice(SEEDS, **_optional("By default `shared` in matches."))
    require_paced = fields.Boolean(**_optional("Only paced runs count."))
    rated = fields.Boolean(**_optional("Its matches change the ratings, as by default."))

    starts_at = Instant(**_optional("It starts by itself then."))
    closes_at = Instant(**_optional("No run received later counts."))
    repeat = Choice(INTERVALS, **_optional("Once it starts, the next one is created."))
    time_zone = Text(validate=_is_time_zone, **_optional("Whose clocks a repeat keeps to.", "UTC"))
    match_minutes = fields.Float(
        validate=validate.Range(0, A_YEAR_IN_MINUTES, min_inclusive=False),
        **_optional("From a match's opening to its deadline.", 20),
    )
    show_up_minutes = fields.Float(
        validate=validate.Range(0, A_YEAR_IN_MINUTES),
        **_optional(
            "Once one player is ready, how long the other has to come before forfeiting."
            f" By default {SHOW_UP_MINUTES} with shared seeds; 0 is no limit.",
            5,
        ),
    )

    source = fields.Nested(SourceSchema, data_key="from", allow_none=True)
    open_registration = fields.Boolean(**_optional("Players may enter themselves."))
    late_entry = fields.Boolean(
        **_option("late_entry", "Registration stays open after the start. It opens it, too.")
    )
    allow_bots = fields.Boolean(**_optional("Bots may enter themselves, as in the `bot` division."))
    division = Choice(DIVISIONS, **_optional("Who may enter; by default `open`."))
    max_entrants = Whole(2, MOST_ENTRANTS, allow_none=True)
    check_in = fields.Boolean(**_optional("Only those checked in start."))
    check_in_minutes = Whole(
        1, A_YEAR_IN_MINUTES, **_optional("Check-in opens this long before `starts_at`.")
    )

    season_id = Text(data_key="season", **_optional("The id of a season that you run."))
    co_organisers = fields.List(
        Text(),
        validate=validate.Length(max=MOST_CO_ORGANISERS),
        **_optional("The usernames of players who may run it with you."),
    )

    @post_load
    def _split_best_of(self, form: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Answers keep `best_of` a number, so the rounds are stored apart from it."""
        if isinstance(form.get("best_of"), dict):
            if form.get("best_of_by_round"):
                raise ValidationError("Give the rounds here or in best_of_by_round.", "best_of")
            rounds = form.pop("best_of")
            if "default" in rounds:
                form["best_of"] = rounds.pop("default")
            form["best_of_by_round"] = rounds or None
        return form


class NewTournamentSchema(SettingsSchema):
    name = Text(100, required=True, metadata={"example": "Spring Cup"})
    mode = RacedMode(required=True, metadata={"example": "sprint"})
    format = Choice(FORMATS, required=True, metadata={"example": list(FORMATS)[-1]})


class TournamentChangesSchema(SettingsSchema, NoteSchema):
    pass


class TournamentCopySchema(SettingsSchema):
    with_entrants = fields.Boolean(load_default=False, metadata=about("Enter the same players."))


class PreviewSettingsSchema(SettingsSchema):
    format = Choice(FORMATS, required=True, metadata={"example": list(FORMATS)[-1]})
    entrants = Whole(2, MOST_ENTRANTS, required=True, metadata={"example": 8})
