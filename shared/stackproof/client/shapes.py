"""The API's JSON as types. Answers stay plain dicts, so a newer server's fields are kept."""

from typing import Any, Literal, NotRequired, TypedDict

Status = Literal["pending", "verified", "rejected", "held", "removed"]
Timing = Literal["live", "offline"]
Result = dict[str, Any]


class Player(TypedDict):
    id: str
    username: str


class Profile(Player):
    bot: bool
    country: str | None
    created_at: str


class Account(Profile):
    roles: list[str]
    banned: bool


class Ticket(TypedDict):
    ticket: str
    mode: str
    rules: int
    seed: str
    expires_at: str


class Reason(TypedDict):
    code: str
    detail: str


class Timed(TypedDict):
    result: Result | None
    timing: Timing | None
    ranked_ms: int | None
    paced: bool
    received_at: str


class Record(Timed):
    """A submitted run and its verdict."""

    id: str
    status: Status
    mode: str
    rules: int
    stage: str | None
    player: Player
    timing_reason: str | None
    lag_ms: int | None
    reason: Reason | None
    rank: int | None
    personal_best: bool | None
    client: str | None
    revision: int


class BoardEntry(Timed):
    rank: int
    player: Player
    run_id: str
    country: str | None


class Best(Timed):
    mode: str
    stage: str | None
    board: Literal["live", "any"]
    rank: int
    run_id: str


class BoardFilters(TypedDict, total=False):
    period: Literal["all", "day", "week", "month"] | None
    date: str | None
    timing: Literal["live", "any"] | None
    division: Literal["human", "bot"] | None
    stage: str | None
    country: str | None
    around: str | None


class BoardPage(TypedDict):
    entries: list[BoardEntry]
    next: str | None
    total: int


class Standing(TypedDict):
    place: int | None
    player: Player
    seed: int
    status: str
    wins: int
    losses: int


class Tournament(TypedDict):
    id: str
    name: str
    mode: str
    format: str
    status: Literal["registration", "running", "finished", "cancelled"]
    organiser: Player
    entrant_count: int
    standings: NotRequired[list[Standing]]
    cursor: NotRequired[str]


class Match(TypedDict):
    id: str
    number: int
    bracket: str
    round: int
    status: Literal["waiting", "open", "finished"]
    players: list[Player]
    winner: Player | None
    games: list[dict[str, Any]]
    deadline: str | None


class Event(TypedDict):
    id: str
    at: str
    type: str
    match: str | None
    player: Player | None
    game: int | None


class Rating(TypedDict):
    rank: int
    player: Player
    rating: float
    matches: int
    wins: int
