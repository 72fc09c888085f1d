"""The API's JSON as types. Answers stay plain dicts, so a newer server's fields are kept."""

from typing import Any, Literal, TypedDict

Status = Literal["pending", "verified", "rejected", "held", "removed"]
Timing = Literal["live", "offline"]
Result = dict[str, Any]


class Player(TypedDict):
    id: str
    username: str


class Entrant(Player):
    bot: bool


class Profile(Entrant):
    country: str | None
    created_at: str
    banned: bool


class Account(Profile):
    roles: list[str]
    ban_reason: str | None


class Ticket(TypedDict):
    ticket: str
    mode: str
    rules: int
    seed: str
    expires_at: str
    starts_in_ms: int | None


class AcceptedPart(TypedDict):
    id: str
    next: int
    clock: int
    later_inputs: list[list[Any]]


class Broadcast(TypedDict):
    """It also has `from`, the index of the first of `inputs`."""

    id: str
    player: Player
    mode: str
    rules: int
    started_at: str
    tournament: str | None
    match: str | None
    seed: str | None
    inputs: list[list[Any]]
    next: int
    clock: int
    ended: bool
    guarded: bool


class Reason(TypedDict):
    code: str
    detail: str


class Timed(TypedDict):
    result: Result | None
    timing: Timing | None
    ranked_ms: int | None
    paced: bool


class RunTournament(TypedDict):
    id: str
    match_id: str | None


class Record(Timed):
    """A submitted run and its verdict."""

    id: str
    status: Status
    mode: str
    rules: int
    stage: str | None
    player: Player
    received_at: str
    timing_reason: str | None
    countdown_ms: int
    lag_ms: int | None
    reason: Reason | None
    rank: int | None
    personal_best: bool
    client: str | None
    revision: int
    division: Literal["human", "bot"]
    unfinished: bool
    reportable: bool
    tournament: RunTournament | None
    challenge: str | None
    concealed: bool


class BoardEntry(Timed):
    rank: int
    player: Player
    run_id: str
    received_at: str
    country: str | None


class Best(Timed):
    mode: str
    stage: str | None
    board: Literal["live", "any"]
    rank: int
    run_id: str
    received_at: str


class BoardFilters(TypedDict, total=False):
    period: Literal["all", "day", "week", "month"] | None
    date: str | None
    timing: Literal["live", "any"] | None
    division: Literal["human", "bot"] | None
    stage: str | None
    country: str | None
    around: str | None
    following: bool | None
    rules: int | None


class BoardPage(TypedDict):
    entries: list[BoardEntry]
    next: str | None
    previous: str | None
    total: int


class TournamentRun(Timed):
    player: Entrant
    run_id: str
    status: Status
    counts: bool
    not_counted: Reason | None


class Standing(TypedDict):
    place: int | None
    player: Entrant
    seed: int
    group: int | None
    qualified: bool
    left_out: bool
    status: Literal["active", "eliminated", "withdrawn", "disqualified", "banned", "deleted"]
    checked_in: bool
    flag: str | None
    wins: int
    losses: int
    byes: int
    points: int
    tie_breaks: dict[str, int]
    attempts_used: int
    best: TournamentRun | None


_Seeded = TypedDict("_Seeded", {"from": dict[str, Any] | None})


class TournamentSummary(_Seeded):
    id: str
    name: str
    mode: str
    format: str
    status: Literal["registration", "running", "finished", "cancelled"]
    description: str | None
    organiser: Player
    co_organisers: list[Player]
    season: str | None
    season_name: str | None
    division: Literal["open", "human", "bot"]
    best_of: int | None
    best_of_by_round: dict[str, int] | None
    groups: int | None
    attempts: int | None
    rounds: int | None
    seeds: Literal["shared", "per_player"]
    starts_at: str | None
    start_problem: str | None
    closes_at: str | None
    repeat: str | None
    time_zone: str | None
    next: str | None
    match_minutes: float | None
    show_up_minutes: float | None
    third_place: bool
    grand_final_reset: bool
    require_paced: bool
    open_registration: bool
    allow_bots: bool
    late_entry: bool
    accepts_entries: bool
    check_in: bool
    check_in_minutes: int | None
    check_in_opens_at: str | None
    rated: bool
    editable: list[str]
    max_entrants: int
    entrant_count: int
    created_at: str
    started_at: str | None
    finished_at: str | None


class Tournament(TournamentSummary):
    standings: list[Standing]
    tie_breaks: list[str]
    cursor: str


class Season(TypedDict):
    id: str
    name: str
    description: str | None
    points: list[int]
    organiser: Player
    tournament_count: int
    created_at: str


class SeasonStanding(TypedDict):
    place: int
    player: Entrant
    points: int
    played: int
    results: list[dict[str, Any]]


class TournamentTicket(Ticket):
    issued_at: str
    tournament: str
    match: str | None
    game: int
    require_paced: bool


class Side(TypedDict):
    player: Entrant | None
    seed: int | None
    wins: int
    ready: bool
    show_up_by: str | None
    source: dict[str, Any] | None


class MatchGame(TypedDict):
    number: int
    status: Literal["playing", "held", "finished", "tied", "void"]
    winner: Entrant | None
    void_cause: str | None
    began_at: str
    runs: list[TournamentRun]


class Match(TypedDict):
    id: str
    number: int
    bracket: str
    round: int
    position: int
    group: int | None
    version: str
    status: Literal["waiting", "open", "finished", "cancelled"]
    players: list[Entrant]
    winner: Entrant | None
    sides: list[Side]
    games: list[MatchGame]
    best_of: int
    deadline: str | None
    opened_at: str | None
    finished_at: str | None
    decided_by: str | None
    flag: str | None


class ChallengeSide(TypedDict):
    player: Entrant
    state: Literal["to_play", "playing", "played", "missed"]
    banned: bool
    run: TournamentRun | None


class Challenge(TypedDict):
    id: str
    mode: str
    rules: int
    status: Literal["open", "held", "finished", "expired"]
    created_at: str
    closes_at: str
    sides: list[ChallengeSide]
    winner: Entrant | None


class Event(TypedDict):
    id: str
    at: str
    type: str
    match: str | None
    match_number: int | None
    game: int | None
    player: Entrant | None
    deadline: str | None
    cause: str | None
    changes: dict[str, Any] | None


class Participation(TypedDict):
    tournament: dict[str, Any]
    phase: str
    message: str
    can_play: bool
    match: Match | None
    last_match: Match | None
    opponent: Entrant | None
    place: int | None
    attempts_left: int | None
    ticket: TournamentTicket | None
    last_run: TournamentRun | None


class Notice(TypedDict):
    id: str
    at: str
    type: str
    tournament: dict[str, str]
    match: str | None
    game: int | None
    cause: str | None
    reason: str | None
    message: str


class OwnState(TypedDict):
    entries: list[Participation]
    notices: list[Notice]
    cursor: str
    now: str


class Rating(TypedDict):
    rank: int
    player: Entrant
    rating: float
    mu: float
    sigma: float
    matches: int
    wins: int
