"""From what re-simulation found to a run's status."""

import base64
from dataclasses import replace

from stackproof.fairplay import Flag
from stackproof_scoring.models import Result
from stackproof_service.messaging.messages import (
    CONTRADICTS_BROADCAST,
    Outcome,
    Simulation,
    Status,
    Verdict,
)

Reason = dict[str, str]

# Reasons are public, so this one says nothing of what was found.
UNDER_REVIEW = {
    "code": "under_review",
    "detail": "it could take a top place or decide a game, so a moderator sees it first",
}


def unjudged(simulation: Simulation) -> Result:
    run, placements = simulation.submission, simulation.placements
    return Result(
        run_id=run.run_id,
        revision=run.revision,
        player_id=run.player_id,
        mode=run.mode,
        rules=run.rules,
        stage=run.stage,
        received_at=run.received_at,
        ticketed=run.ticketed and not run.seed_was_public,
        game=run.game,
        status="pending",
        outcome=vars(simulation.outcome),
        key=simulation.key,
        live_key=simulation.live_key,
        seed=simulation.seed,
        fingerprint=simulation.fingerprint,
        placements=None if placements is None else base64.b64decode(placements),
        indexed=False,
        in_doubt=False,
        rank=None,
        personal_best=False,
    )


def after(earlier: Result | None, simulation: Simulation) -> Simulation:
    """A run is compared with its broadcast once, since that expires. What was found then stands."""
    reason = earlier and earlier.outcome["reason"]
    if not reason or reason["code"] != CONTRADICTS_BROADCAST:
        return simulation
    return replace(simulation, outcome=replace(simulation.outcome, reason=reason))


def status_of(
    simulation: Simulation, duplicate: str | None, needs_review: bool
) -> tuple[Status, Reason | None]:
    """`duplicate` says which game the run repeats, if it does."""
    run, fault = simulation.submission, simulation.outcome.reason
    if run.removed:
        return "removed", {"code": "removed", "detail": "a moderator took it off the boards"}
    # An unfinished race is on no board, but it can win a tournament game, so the checks go on.
    if fault and not (run.game and fault["code"] == "not_completed"):
        return "rejected", fault
    if duplicate:
        return "rejected", {"code": "duplicate", "detail": duplicate}
    if simulation.implausible and not run.approved:
        return "held", {"code": "implausible", "detail": simulation.implausible}
    if needs_review and not run.approved:
        return "held", UNDER_REVIEW
    return ("rejected", fault) if fault else ("verified", None)


def as_verdict(result: Result, flags: list[Flag]) -> Verdict:
    return Verdict(
        run_id=result.run_id,
        revision=result.revision,
        status=result.status,
        outcome=Outcome(**result.outcome),
        rank=result.rank,
        personal_best=result.personal_best,
        flags=flags,
    )
