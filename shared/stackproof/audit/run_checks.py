"""Whether one entry is what its replay and its record say it is."""

from collections.abc import Iterator, Mapping
from typing import Any, Final

from stackproof.audit.boards import Board, Entry, Garbled, take, time_of_receipt
from stackproof.audit.evidence import Evidence, Gathered, Missing, Pending, Replayed, Unplayable
from stackproof.audit.findings import Finding, Weight
from stackproof.catalog import MODES
from stackproof.runs import claim_mismatch

LINK_ALLOWANCE_MS: Final = {"human": 500, "bot": 0}
TICKET_LIFETIME_MS: Final = 3 * 60 * 60 * 1000


def check_entry(board: Board, entry: Entry, gathered: Gathered) -> Iterator[Finding]:
    for weight, text in _faults(board, entry, gathered):
        yield Finding(weight, board, entry.run_id, text)


def _faults(board: Board, entry: Entry, gathered: Gathered) -> Iterator[tuple[Weight, str]]:
    if not board.admits(entry):
        day = entry.received_at.date()
        yield Weight.FIRM, f"it does not belong here: it is {entry.timing}, and of {day}"
    match gathered:
        case Pending(cause):
            yield Weight.GAP, f"{cause}, and its replay is private until then"
        case Unplayable(cause):
            yield Weight.FIRM, f"its replay cannot be played: {cause}"
        case Missing(cause):  # Perhaps its player has just deleted their account.
            yield Weight.DOUBT, f"nothing proves it: {cause}"
            yield Weight.GAP, f"nothing proves it: {cause}"
        case Evidence():
            for text in _against_replay(board, entry, gathered.replayed):
                yield Weight.FIRM, text
            if gathered.bot != (board.division == "bot"):
                yield Weight.FIRM, f"{entry.username} is not in the {board.division} division"
            try:
                yield from ((Weight.DOUBT, text) for text in _against_record(entry, gathered))
                yield from ((Weight.FIRM, text) for text in _arithmetic(board, gathered))
            except Garbled as error:
                yield Weight.FIRM, f"its record cannot be read: {error}"


def _against_replay(board: Board, entry: Entry, replayed: Replayed) -> Iterator[str]:
    if replayed.contest != board.contest:
        yield f"its replay is of {replayed.contest}"
        return
    result = replayed.result
    if differences := _differences(entry.result, result):
        yield f"the board and the replay differ: {differences}"
    if MODES[board.contest.mode].must_complete and result["end"] != "completed":
        yield f"only completed runs rank here, and its replay ends {result['end']}"
    if mismatch := replayed.fault or claim_mismatch(replayed.claim, result):
        yield f"it should have been rejected: {mismatch}"


def _against_record(entry: Entry, evidence: Evidence) -> Iterator[str]:
    record = evidence.record
    # With the revision in its text, a run that is removed twice is not one lasting doubt.
    source = f"its record (revision {take(record, 'revision', int)})"
    if record["status"] != "verified":
        yield f"it is on the board, but {source} says {record['status']}"
        return
    shown = {name: getattr(entry, name) for name in ("timing", "ranked_ms", "paced")}
    kept = {name: record.get(name) for name in shown}
    shown |= {"player": entry.player_id, "received_at": entry.received_at, **entry.result}
    kept |= {
        "player": take(take(record, "player", dict), "id", str),
        "received_at": time_of_receipt(record),
        **take(record, "result", dict),
    }
    # A result that its replay contradicts has been reported already.
    ignored = entry.result.keys() if entry.result != evidence.replayed.result else set()
    if differences := _differences(shown, kept | {name: shown[name] for name in ignored}):
        yield f"the board and {source} differ: {differences}"


def _arithmetic(board: Board, evidence: Evidence) -> Iterator[str]:
    """What follows from `lag_ms` and `countdown_ms`, which have to be taken from the server."""
    record, time_ms = evidence.record, evidence.replayed.result.get("time_ms", 0)
    measure = MODES[board.contest.mode].ranked_by
    expected = None
    is_live = record.get("timing") == "live"
    if is_live or record.get("timing_reason") == "known_seed":
        lag_ms = take(record, "lag_ms", int)
        too_early = lag_ms < -(250 + time_ms / 500)
        too_late = measure == "score" and lag_ms > 2000 + time_ms / 100
        if too_early or too_late or time_ms + lag_ms > TICKET_LIFETIME_MS:
            yield f"it is called live, but a lag of {lag_ms} ms on {time_ms} ms is offline"
        if measure == "time":
            if board.division == "bot" and "countdown_ms" in record:
                lag_ms += take(record, "countdown_ms", int)
            expected = time_ms + max(0, lag_ms - LINK_ALLOWANCE_MS[board.division])
    if record.get("paced") and not is_live:
        yield "it is called paced, which only a live run can be"
    if record["status"] == "verified" and record.get("ranked_ms") != expected:
        yield f"ranked_ms is {record.get('ranked_ms')}, but its replay and lag give {expected}"


def _differences(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> str:
    return "; ".join(
        f"{name} {ours.get(name)} against {theirs.get(name)}"
        for name in {**ours, **theirs}
        if ours.get(name) != theirs.get(name)
    )
