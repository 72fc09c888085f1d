"""Where a challenge stands, and who has won it. Runs compare as in a tournament game."""

from typing import Literal

from stackproof.catalog import MODES
from stackproof_scoring.challenges.models import Challenge, ChallengeSide
from stackproof_scoring.models import Result
from stackproof_scoring.tournaments import games
from stackproof_service.identity.tickets import LIFETIME_MS
from stackproof_service.messaging.messages import KNOWN_SEED

Status = Literal["open", "held", "finished", "expired"]
SideState = Literal["to_play", "playing", "played", "missed"]


def state_of(challenge: Challenge, side: ChallengeSide, now: int) -> SideState:
    if side.run_id:
        return "played"
    if side.issued_at is None:
        return "to_play" if now < challenge.closes_at else "missed"
    return "playing" if now <= side.issued_at + LIFETIME_MS else "missed"


def status_of(challenge: Challenge, now: int) -> Status:
    """It is open for exactly as long as someone may still play its seed."""
    if any(state_of(challenge, side, now) in ("to_play", "playing") for side in challenge.sides):
        return "open"
    if not challenge.is_accepted:
        return "open" if now < challenge.closes_at else "expired"
    is_held = any(side.run and side.run.status == "held" for side in challenge.sides)
    return "held" if is_held else "finished"


def fault_of(run: Result) -> games.Fault | None:
    """Why a run does not count. An unfinished race does: it beats a lesser one."""
    if run.status == "removed":
        return "removed"
    if run.status == "rejected" and run.outcome["reason"]["code"] != "not_completed":
        return "rejected"
    if run.status == "held":
        return "held"
    was_timed = run.outcome["timing"] == "live" or run.outcome["timing_reason"] == KNOWN_SEED
    return None if was_timed else "offline"


def winner_of(challenge: Challenge, now: int) -> ChallengeSide | None:
    """Once it is finished. A banned player cannot win."""
    if status_of(challenge, now) != "finished":
        return None
    better = games.better_side([_merit(side) for side in challenge.sides])
    return None if better is None else challenge.sides[better]


def _merit(side: ChallengeSide) -> games.Merit:
    run = side.run
    if run is None or side.is_banned or fault_of(run):
        return games.NO_MERIT
    return games.merit(MODES[run.mode], run.outcome["result"], run.outcome["ranked_ms"])
