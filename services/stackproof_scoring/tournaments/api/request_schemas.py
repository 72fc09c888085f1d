"""The JSON and the query strings that the tournament routes read."""

from typing import Any, Final

from marshmallow import Schema, ValidationError, fields, post_load, validate

from stackproof.catalog import MODES
from stackproof_scoring.tournaments.formats import BRACKETS, FORMATS
from stackproof_scoring.tournaments.formats.base import MOST_ENTRANTS
from stackproof_scoring.tournaments.models import MATCH_STATUSES, STATUSES
from stackproof_service.http.fields import Choice, Instant, Text, Whole
from stackproof_service.http.paging import PageQuery
from stackproof_service.http.schemas import ReasonSchema

RACED_MODES: Final = [mode.id for mode in MODES.values() if mode.is_raced]
DIVISIONS: Final = ("open", "human", "bot")
SEEDS: Final = ("shared", "per_player")
SHOW_UP_MINUTES: Final = 10


def about(description: str, example: object = None) -> dict[str, Any]:
    return {"description": description} | ({} if example is None else {"example": example})


def _option(name: str, description: str) -> dict[str, Any]:
    having = ", ".join(f"`{one.name}`" for one in FORMATS.values() if name in one.options)
    return about(f"In {having}. {description}")


def _odd(number: int) -> None:
    if number % 2 == 0:
        raise ValidationError("Must be odd, so that a match cannot be drawn.")


def _not_blank(text: str) -> None:
    if text.isspace():
        raise ValidationError("Cannot be blank.")


class RacedMode(Choice):
    def __init__(self, **options: Any) -> None:
        super().__init__(RACED_MODES, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        mode = MODES.get(str(value).strip().lower())
        if mode and not mode.is_raced:
            kind = "A puzzle" if mode.is_puzzle else "An imported game"
            raise ValidationError(f"{kind} has no tournaments; use {', '.join(RACED_MODES)}.")
        return super()._deserialize(value, *args, **kwargs)


class SourceSchema(Schema):
    tournament = Text(required=True, metadata=about("Its id.", "065d1c0a3b2f1e9c41d07a55"))
    top = Whole(2, MOST_ENTRANTS, required=True, metadata=about("How many go through.", 16))


class NewTournamentSchema(Schema):
    name = Text(100, required=True, validate=_not_blank, metadata={"example": "Spring Cup"})
    mode = RacedMode(required=True, metadata={"example": "sprint"})
    format = Choice(FORMATS, required=True, metadata={"example": list(FORMATS)[-1]})
    best_of = Whole(1, 99, allow_none=True, validate=_odd, metadata=about("Odd; by default 1.", 3))
    attempts = Whole(1, 100, allow_none=True, metadata=_option("attempts", "By default 3."))
    rounds = Whole(1, 64, allow_none=True, metadata=_option("rounds", "By default log2(entrants)."))
    seeds = Choice(SEEDS, allow_none=True, metadata=about("By default `shared` in matches."))
    closes_at = Instant(allow_none=True, metadata=about("No run received later counts."))
    match_minutes = fields.Float(
        allow_none=True,
        validate=validate.Range(0, 365 * 24 * 60, min_inclusive=False),
        metadata=about("From a match's opening to its deadline.", 20),
    )
    show_up_minutes = fields.Float(
        allow_none=True,
        validate=validate.Range(0, 365 * 24 * 60),
        metadata=about(
            "Once one player is ready, how long the other has to come before forfeiting."
            f" By default {SHOW_UP_MINUTES} with shared seeds; 0 is no limit.",
            5,
        ),
    )
    source = fields.Nested(SourceSchema, data_key="from", allow_none=True)
    third_place = fields.Boolean(
        allow_none=True, metadata=_option("third_place", "Off by default.")
    )
    grand_final_reset = fields.Boolean(
        allow_none=True, metadata=_option("grand_final_reset", "On by default.")
    )
    require_paced = fields.Boolean(load_default=False, metadata=about("Only paced runs count."))
    open_registration = fields.Boolean(
        load_default=False, metadata=about("Players may enter themselves.")
    )
    allow_bots = fields.Boolean(
        load_default=False, metadata=about("Bots may enter themselves, as in the `bot` division.")
    )
    check_in = fields.Boolean(load_default=False, metadata=about("Only those checked in start."))
    max_entrants = Whole(2, MOST_ENTRANTS, allow_none=True)
    division = Choice(DIVISIONS, load_default="open", metadata=about("Who may enter."))

    @post_load
    def fit_to_format(self, loaded: dict[str, Any], **_: Any) -> dict[str, Any]:
        given = {name: value for name, value in loaded.items() if value is not None}
        format_ = FORMATS[given["format"]]
        for other in FORMATS.values():
            for name in other.options.keys() - format_.options.keys():
                if given.get(name):
                    raise ValidationError(f"The {format_.name} format has no such option.", name)
        given = {**format_.options, **given}
        if given["seeds"] == "shared" and given.get("show_up_minutes") is None:
            given["show_up_minutes"] = SHOW_UP_MINUTES
        given["allow_bots"] |= given["division"] == "bot"
        for name, objection in format_.objections(given).items():
            raise ValidationError(objection, name)
        room = format_.most_entrants(given)
        if given.setdefault("max_entrants", room) > room:
            raise ValidationError(
                f"The {format_.name} format takes at most {room}.", "max_entrants"
            )
        if given.get("source", {}).get("top", 0) > given["max_entrants"]:
            raise ValidationError(f"There is room for only {given['max_entrants']}.", "from")
        return given


def _usernames(**options: Any) -> fields.List[str]:
    return fields.List(
        Text(),
        validate=validate.Length(1, MOST_ENTRANTS),
        metadata=about("In seed order.", ["stacker", "spinner"]),
        **options,
    )


class EntrantsSchema(Schema):
    usernames = _usernames(required=True)


class SeedingSchema(Schema):
    by = Choice(("hand", "leaderboard", "rating"), required=True, metadata={"example": "hand"})
    usernames = _usernames(load_default=None)

    @post_load
    def names_go_with_hand(self, loaded: dict[str, Any], **_: Any) -> dict[str, Any]:
        if (loaded["by"] == "hand") != bool(loaded["usernames"]):
            raise ValidationError('Give them when seeding by "hand", and only then.', "usernames")
        return loaded


class NoteSchema(Schema):
    reason = Text(500, load_default=None, metadata=about("For the audit log.", "Power cut"))


class MatchResultSchema(ReasonSchema):
    winner = Text(required=True, allow_none=True, metadata=about("Null forfeits both.", "stacker"))


class MatchDeadlineSchema(NoteSchema):
    deadline = Instant(required=True, metadata={"example": "2040-01-31T18:00:00Z"})


class ClosingTimeSchema(NoteSchema):
    closes_at = Instant(required=True, metadata={"example": "2040-01-31T18:00:00Z"})


class CascadeQuery(Schema):
    cascade = fields.Boolean(
        load_default=False, metadata=about("Also undo the later matches that depend on this one.")
    )


class UndoQuery(CascadeQuery, NoteSchema):
    pass


class TournamentsQuery(PageQuery):
    status = Choice(STATUSES)
    mode = Choice(MODES)
    player = Text(metadata=about("Only those that this username has entered."))


class MatchesQuery(PageQuery):
    status = Choice(MATCH_STATUSES)
    bracket = Choice(BRACKETS)
    round = Whole(1, 1024)
    number = Whole(1, 10**6)
    player = Text(metadata=about("Only this username's."))
    flagged = fields.Boolean(metadata=about("Only those that do, or do not, need the organiser."))
