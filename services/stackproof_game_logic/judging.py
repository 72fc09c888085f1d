"""Re-simulates one log and says all that can be known from the log alone."""

import base64
from typing import Any

from stackproof import engine, fairplay
from stackproof.catalog import MODES, Mode, stage_ids
from stackproof.engine.errors import IllegalStep
from stackproof.runs import Inputs, Run, claim_mismatch
from stackproof_game_logic.broadcasts import fairness
from stackproof_game_logic.broadcasts.broadcast import Broadcast
from stackproof_game_logic.plausibility import SAMPLE, implausibility, short_run_implausibility
from stackproof_game_logic.timing import is_paced, time_run
from stackproof_service.messaging.messages import (
    CONTRADICTS_BROADCAST,
    Log,
    Outcome,
    Simulation,
    Submission,
)
from stackproof_service.settings import settings

STEP_BITS = 20
# A game that is its player's own for this many pieces is no copy.
MOST_PLACEMENTS = 1_000


def can_judge(submission: Submission) -> bool:
    """During an upgrade, a run may need a mode, rules or a stage that this worker lacks."""
    mode = MODES.get(submission.mode)
    return (
        mode is not None
        and submission.rules in mode.rule_sets
        and submission.stage in (None, *stage_ids(mode.id))
    )


def judge(log: Log, broadcast: Broadcast | None = None) -> Simulation:
    submission = log.submission
    mode = MODES[submission.mode]
    inputs = Inputs.unpack(base64.b64decode(log.inputs))
    run = Run(
        mode=mode.id,
        rules=submission.rules,
        seed=log.seed,
        stage=submission.stage,
        inputs=inputs,
        source=log.source,
    )
    try:
        playback = engine.replay(run)
    except IllegalStep as error:
        return refuse(submission, "illegal_step", error.detail)

    result: dict[str, Any] = playback.result.as_dict()
    time_ms = result.get("time_ms", 0)
    timing = time_run(log, inputs, time_ms)
    raced = not mode.is_puzzle
    reason = playback.fault._asdict() if playback.fault else _fault(mode, result, log.claim or {})
    if broadcast and (departure := fairness.contradiction(broadcast, inputs)):
        reason = {"code": CONTRADICTS_BROADCAST, "detail": departure}
    outcome = Outcome(
        result=result,
        timing="live" if timing.is_live else "offline",
        timing_reason=timing.offline_because,
        lag_ms=timing.lag_ms,
        ranked_ms=timing.ranked_ms,
        paced=raced and timing.is_live and is_paced(log, inputs, time_ms),
        reason=reason,
    )
    key = sort_key(mode, result)
    if playback.fault:  # An altered file must not make the true one look like its copy.
        return Simulation(submission=submission, outcome=outcome, key=key)
    if not raced:
        return Simulation(
            submission=submission, outcome=outcome, key=key, placements=_solution(playback)
        )

    live_key = key if timing.ranked_ms is None else timing.ranked_ms
    long_enough = result["pieces"] >= SAMPLE
    return Simulation(
        submission=submission,
        outcome=outcome,
        key=key,
        live_key=live_key if timing.is_live else None,
        fingerprint=f"{mode.id}/{log.seed}/{playback.fingerprint}" if long_enough else None,
        seed=log.seed,
        placements=_placements(playback),
        implausible=_implausibility(submission, playback, result),
        flags=_flags(submission, run, outcome),
    )


def refuse(submission: Submission, code: str, detail: str) -> Simulation:
    """The simulation of a log that has no result."""
    return Simulation(
        submission=submission, outcome=Outcome(reason={"code": code, "detail": detail})
    )


def sort_key(mode: Mode, result: dict[str, int]) -> int:
    """One integer that is lower for a better result."""
    match mode.ranked_by:
        case "time":
            return result["time_ms"]
        case "score":
            return -result["score"]
        case "pieces":
            return result["pieces"]
        case "moves":  # Of equal moves, fewer steps win.
            return result["moves"] << STEP_BITS | result["steps"]


def _implausibility(
    submission: Submission, playback: engine.Playback, result: dict[str, Any]
) -> str | None:
    if submission.division != "human":
        return None
    if submission.game and result["pieces"] < SAMPLE:
        return short_run_implausibility(playback.lock_times, result.get("lines", 0), settings())
    return implausibility(playback.lock_times, playback.dropped, result["time_ms"], settings())


def _flags(submission: Submission, run: Run, outcome: Outcome) -> list[fairplay.Flag]:
    """Only of a person's game that was played here and can count."""
    can_count = outcome.reason is None or submission.game is not None
    if submission.division != "human" or run.source or not can_count:
        return []
    return fairplay.examine(fairplay.presses_of(run.inputs)).flags


def _placements(playback: engine.Playback) -> str:
    """Without their rows, so that changing one piece does not change all that land on it."""
    placements = bytearray(playback.placements[: 4 * MOST_PLACEMENTS])
    del placements[3::4]
    return base64.b64encode(placements).decode()


def _solution(playback: engine.Playback) -> str:
    return base64.b64encode(bytes.fromhex(playback.fingerprint or "")).decode()


def _fault(mode: Mode, result: dict[str, Any], claim: dict[str, Any]) -> dict[str, str] | None:
    if difference := claim_mismatch(claim, result):
        return {"code": "claim_mismatch", "detail": difference}
    if mode.must_complete and result["end"] != "completed":
        detail = f'{mode.name} ranks completed runs only, and this one ended "{result["end"]}"'
        return {"code": "not_completed", "detail": detail}
    return None
