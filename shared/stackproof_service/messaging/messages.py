"""What the services say to one another.

A message may be lost, repeated or late. A message only gains fields, each with a default, so that
an upgrade can replace workers one by one. Times are milliseconds since 1970.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from stackproof.fairplay import Flag

Division = Literal["human", "bot"]
Status = Literal["pending", "verified", "rejected", "held", "removed"]

PLACEMENT_BYTES = 3
KNOWN_SEED = "known_seed"  # Why a run that kept to the stopwatch is offline all the same.
CONTRADICTS_BROADCAST = "contradicts_broadcast"  # The code of a reason.


@dataclass(frozen=True, kw_only=True)
class PlayerState:
    """All that the other services know of a player. The highest version wins."""

    id: str
    username: str
    division: Division
    version: int = 0
    former_names: list[str] = field(default_factory=list)
    country: str | None = None
    roles: list[str] = field(default_factory=list)
    banned: bool = False
    ban_reason: str | None = None
    deleted: bool = False
    following: list[str] = field(default_factory=list)  # Ids; some may be of deleted players.
    # Tokens are numbered. Listing the live ones, not the revoked, keeps this message small.
    last_token: int = 0
    live_tokens: list[int] = field(default_factory=list)

    def has_role(self, role: str) -> bool:
        return role in self.roles or "admin" in self.roles

    def honours(self, token_number: int) -> bool:
        """A token newer than this state is good: the news of it is still on its way."""
        live = token_number in self.live_tokens or token_number > self.last_token
        return live and not self.deleted


@dataclass(frozen=True, kw_only=True)
class PlayerChanged:
    """Account to replay and to scoring; and to game-logic if it is about a ban or staff."""

    players: list[PlayerState]


@dataclass(frozen=True, kw_only=True)
class BanListWanted:
    """Game-logic to account: Redis has lost the list of bans."""


@dataclass(frozen=True, kw_only=True)
class BanList:
    """Account to game-logic: every banned player, and all staff."""

    players: list[PlayerState]


@dataclass(frozen=True, kw_only=True)
class PlayerConfirmed:
    """To account: a service's copies have reached these versions, by player id."""

    service: str
    versions: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Submission:
    """Whose run this is and what stands about it. It travels with the run as far as scoring."""

    run_id: str
    revision: int
    player_id: str
    username: str
    division: Division
    mode: str
    rules: int
    stage: str | None
    received_at: int
    ticketed: bool
    game: str | None
    approved: bool
    removed: bool
    seed_was_public: bool = False  # It has a tournament's ticket, and came after the game's end.


@dataclass(frozen=True, kw_only=True)
class Log:
    submission: Submission
    seed: str | None
    inputs: str  # Packed, in base 64.
    claim: dict[str, Any] | None
    ticket_issued_at: int | None
    ticket_expires_at: int | None
    # Each is the game time vouched for, the hash of the inputs before it, and when it was issued.
    receipts: list[tuple[int, str, int]]
    source: dict[str, Any] | None = None  # Of an imported run.
    ticket_id: str | None = None
    countdown_ms: int = 0
    seed_was_known: bool = False


@dataclass(frozen=True, kw_only=True)
class Verify:
    """Replay to game-logic."""

    logs: list[Log]
    resent: bool = False


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What re-simulation found, in the words of a run's record."""

    result: dict[str, Any] | None = None
    timing: str | None = None
    timing_reason: str | None = None
    lag_ms: int | None = None
    ranked_ms: int | None = None
    paced: bool = False
    reason: dict[str, str] | None = None


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """A lower key is a better run. `live_key` is set if the run belongs on the live boards."""

    submission: Submission
    outcome: Outcome
    key: int | None = None
    live_key: int | None = None
    fingerprint: str | None = None  # Equal for equal games, and set if one is long enough to copy.
    implausible: str | None = None
    seed: str | None = None
    # In base 64: each piece's cells and column, or else a digest of a puzzle's solution.
    placements: str | None = None
    flags: list[Flag] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Rank:
    """Game-logic to scoring."""

    simulations: list[Simulation]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    run_id: str
    revision: int
    status: Status
    outcome: Outcome
    rank: int | None
    personal_best: bool
    flags: list[Flag] = field(default_factory=list)  # For moderators alone, so not in the outcome.


@dataclass(frozen=True, kw_only=True)
class GameStatus:
    decided: bool
    tournament_id: str | None = None
    match_id: str | None = None
    opponent_id: str | None = None  # While the game is undecided.
    challenge_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class AskGames:
    """Replay to scoring, which answers with a `Settle`."""

    games: list[str]


@dataclass(frozen=True, kw_only=True)
class AskBroadcastFacts:
    """Game-logic to scoring, which answers with `BroadcastFacts`."""

    games: list[str]  # Those whose broadcasts are guarded.
    players: list[str]  # Those who have just begun a broadcast.


@dataclass(frozen=True, kw_only=True)
class BroadcastFacts:
    """Scoring to game-logic."""

    decided: list[str]  # Nobody is playing for a result on these games' seeds any more.
    co_organisers: dict[str, list[str]]  # Of the other games' tournaments.
    players: list[PlayerState]  # Those asked about, and those co-organisers.


@dataclass(frozen=True, kw_only=True)
class Settle:
    """Scoring to replay."""

    verdicts: list[Verdict]
    # Runs, with their revision, that may have become duplicates or ceased to be.
    reopen: dict[str, int] = field(default_factory=dict)
    # Runs that have no verdict yet, each with the older runs to send along with it.
    wanted: dict[str, list[str]] = field(default_factory=dict)
    games: dict[str, GameStatus] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class SettledThrough:
    """Replay to scoring: every tournament run received before this time has been judged."""

    time: int


@dataclass(frozen=True, kw_only=True)
class Gap:
    """A time in which the platform was down or behind."""

    start: int
    end: int
    clock_stepped: bool = False  # Which spoils every stopwatch that was running.


@dataclass(frozen=True, kw_only=True)
class Served:
    """A serving process to scoring: its latest gaps, of which none before `through` is missing."""

    services: list[str]
    started: int
    through: int
    gaps: list[Gap]


@dataclass(frozen=True, kw_only=True)
class DeliverWebhooks:
    """Scoring to itself: these webhooks have deliveries due."""

    webhooks: list[str]
