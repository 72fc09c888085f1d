"""Which runs count, who wins a game, and who wins a match that ran out of time."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal

from stackproof.catalog import MODES, Mode
from stackproof_scoring.tournaments.models import Attempt, Match

# The greater merit wins a game.
Merit = tuple[int, int]

# A run that is missing or does not count loses to every run that does.
NO_MERIT: Final[Merit] = (0, 0)
# What a run that never came might have been.
ANY_MERIT: Final[Merit] = (3, 0)
# A run that lags no more than this was not held up by the server.
USUAL_LAG_MS: Final = 500

Fault = Literal["removed", "rejected", "late", "void", "held", "offline", "unpaced"]

_FAULTS: Final[dict[Fault, str]] = {
    "removed": "A moderator removed it.",
    "rejected": "It was rejected: {reason}.",
    "late": "It arrived after its game was over or its deadline had passed.",
    "void": "Its game was voided, or its match ended without it.",
    "held": "It is waiting for a moderator.",
    "offline": "It was not live: {timing}.",
    "unpaced": "This tournament needs a timely pace receipt for every 10 s, and one was missing.",
}
_OFFLINE: Final = {
    "too_late": "it arrived too long after its own clock ended, as after a pause",
    "too_early": "it arrived before it could have been played",
    "ticket_expired": "its ticket had expired",
}


def fault_of(attempt: Attempt) -> Fault | None:
    """Why a judged run does not count. An unfinished race does: it beats a lesser one."""
    outcome = attempt.outcome or {}
    if attempt.status == "removed":
        return "removed"
    if attempt.status == "rejected" and outcome["reason"]["code"] != "not_completed":
        return "rejected"
    if attempt.late:
        return "late"
    if attempt.game and attempt.game.status == "void":
        return "void"
    if attempt.status == "held":
        return "held"
    if outcome["timing"] != "live":
        return "offline"
    return "unpaced" if attempt.entrant.tournament.require_paced and not outcome["paced"] else None


def explain(fault: Fault, outcome: Mapping[str, Any]) -> str:
    return _FAULTS[fault].format(
        reason=(outcome["reason"] or {}).get("detail"),
        timing=_OFFLINE.get(outcome["timing_reason"], "it did not keep to the server's stopwatch"),
    )


def merit(mode: Mode, result: Mapping[str, Any], ranked_ms: int | None) -> Merit:
    if mode.ranked_by == "score":
        return (1, result["score"])
    if result["end"] == "completed":
        return (2, -(result["time_ms"] if ranked_ms is None else ranked_ms))
    return (1, result[mode.rule_set().progress_field])


def merit_of(attempt: Attempt) -> Merit:
    if not attempt.counts or attempt.outcome is None:
        return NO_MERIT
    return merit(_mode(attempt), attempt.outcome["result"], attempt.outcome["ranked_ms"])


def may_win(attempt: Attempt, outcome: Mapping[str, Any], received_at: int) -> bool:
    """Whether a live run on this attempt is in time, and not already beaten by its opponent's."""
    game, deadline = attempt.game, attempt.deadline
    is_new = attempt.revision is None
    is_overdue = attempt.status == "missing" or (deadline is not None and received_at > deadline)
    if (is_overdue if is_new else attempt.late) or (game and game.status == "void"):
        return False
    own = merit(_mode(attempt), outcome["result"], outcome["ranked_ms"])
    return game is None or all(own >= merit_of(one) for one in game.attempts if one is not attempt)


def best_case(attempt: Attempt) -> Merit:
    """The merit that an attempt would have, had its ticket, receipts and run all been on time."""
    outcome, fault = attempt.outcome, fault_of(attempt) if attempt.outcome else None
    if outcome is None:
        return NO_MERIT if attempt.collected_at is None else ANY_MERIT
    is_mistimed = (outcome["lag_ms"] or 0) > USUAL_LAG_MS or came_too_early(attempt)
    if fault in ("late", "unpaced") or (fault in (None, "offline") and is_mistimed):
        return merit(_mode(attempt), outcome["result"], None)
    return merit_of(attempt)


def came_too_early(attempt: Attempt) -> bool:
    """An honest run does, if the server's clock steps back while it is played."""
    return attempt.outcome is not None and attempt.outcome["timing_reason"] == "too_early"


def may_have_lost_by_delay(own: Attempt, other: Attempt) -> bool:
    actual, at_best = merit_of(own), best_case(own)
    return actual < at_best and actual <= merit_of(other) <= at_best


def race_time(attempt: Attempt) -> int | None:
    """The time to beat, if this run counts and finished a race."""
    kind, value = merit_of(attempt)
    return -value if kind == 2 else None


def wins_needed(match: Match) -> int:
    return match.best_of // 2 + 1


def better_side(pair: Sequence[Any]) -> int | None:
    """Which of two values is greater, 0 or 1; None for a tie."""
    first, second = pair
    return None if first == second else int(second > first)


def deadline_winner(
    wins: Sequence[int], played: Sequence[bool], was_ready: Sequence[bool]
) -> int | None:
    """The leader in games, or else the only side that played, or else the only one ready."""
    if any(played) or any(wins):
        return better_side(list(zip(wins, played, strict=True)))
    return better_side(was_ready)


def _mode(attempt: Attempt) -> Mode:
    return MODES[attempt.entrant.tournament.mode]
