"""The live/offline rule: how a run's own length compares with the server's stopwatch."""

from dataclasses import dataclass, replace

from stackproof.catalog import MODES
from stackproof.runs import Inputs
from stackproof.runs.limits import RECEIPT_EVERY_MS
from stackproof_service.messaging.messages import KNOWN_SEED, Log

LINK_ALLOWANCE_MS = 500
RECEIPT_TOLERANCE_MS = 2000


@dataclass(frozen=True)
class Timing:
    offline_because: str | None = None
    lag_ms: int | None = None
    ranked_ms: int | None = None

    @property
    def is_live(self) -> bool:
        return self.offline_because is None


def time_run(log: Log, inputs: Inputs, time_ms: int) -> Timing:
    timing = _by_stopwatch(log, inputs, time_ms)
    # A game on a seed that was known beforehand could have been prepared at leisure.
    if timing.is_live and log.seed_was_known:
        return replace(timing, offline_because=KNOWN_SEED)
    return timing


def _by_stopwatch(log: Log, inputs: Inputs, time_ms: int) -> Timing:
    if log.ticket_issued_at is None or log.ticket_expires_at is None:
        return Timing("imported" if log.source else "no_ticket")
    submission = log.submission
    measure = MODES[submission.mode].ranked_by
    lag_ms = submission.received_at - log.ticket_issued_at - time_ms
    if submission.received_at > log.ticket_expires_at:
        return Timing("ticket_expired", lag_ms)
    if lag_ms < -(250 + time_ms / 500):
        return Timing("too_early", lag_ms)
    allowed_ms = 2000 + time_ms / 100
    if measure == "score" and lag_ms > allowed_ms:
        completed_at = _proven_complete_at(log, inputs, time_ms) or submission.received_at
        proven_lag_ms = max(0, completed_at - log.ticket_issued_at - time_ms)
        if proven_lag_ms > allowed_ms:
            return Timing("too_late", lag_ms)
        lag_ms = proven_lag_ms
    if measure != "time":
        return Timing(None, lag_ms)
    # A bot could think during the allowance or the countdown, and claim a log that took no time.
    allowance = -log.countdown_ms if submission.division == "bot" else LINK_ALLOWANCE_MS
    return Timing(None, lag_ms, time_ms + max(0, lag_ms - allowance))


def is_paced(log: Log, inputs: Inputs, time_ms: int) -> bool:
    """Whether the server saw the hash of these very inputs, on time, for every full 10 s."""
    started = log.ticket_issued_at
    timely = {
        (at_ms, digest)
        for at_ms, digest, issued_at in log.receipts
        if started is not None and abs(issued_at - started - at_ms) <= RECEIPT_TOLERANCE_MS
    }
    return timely.issuperset(inputs.pace_hashes(time_ms).items())


def _proven_complete_at(log: Log, inputs: Inputs, time_ms: int) -> int | None:
    """When the server first signed a hash of the whole game. Nothing was played after that."""
    if not log.receipts:
        return None
    last_move = max((stamp for stamp, action in inputs if action != "quit"), default=0)
    whole = {
        (at_ms, digest)
        for at_ms, digest in inputs.pace_hashes(time_ms + RECEIPT_EVERY_MS).items()
        if at_ms >= time_ms and at_ms > last_move
    }
    issued = [issued_at for at_ms, digest, issued_at in log.receipts if (at_ms, digest) in whole]
    return min(issued, default=None)
