"""Runs an audit, and tells a lasting difference from a board that changed while it was read."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Final, Protocol, TypeVar

from stackproof.audit.board_checks import check_bests, check_copies, check_order, entries_on
from stackproof.audit.boards import Board, Contest, Garbled, Page, Scope, contests_of
from stackproof.audit.evidence import Archive, Evidence
from stackproof.audit.findings import Finding, Weight
from stackproof.audit.run_checks import check_entry
from stackproof.client import Client, ClientError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

LOOKS: Final = 3
DOWNLOADS_AT_ONCE: Final = 4


class Tracker(Protocol):
    """Passes items through while it shows progress, as `rich.progress.Progress.track` does."""

    def __call__(
        self, items: Iterable[Any], /, *, total: int, description: str
    ) -> Iterable[Any]: ...


@dataclass
class Report:
    boards: int = 0
    runs: int = 0
    differences: list[Finding] = field(default_factory=list)
    unchecked: list[Finding] = field(default_factory=list)
    unknown: list[Contest] = field(default_factory=list)
    """What the server has that this version cannot play."""
    changed: set[Board] = field(default_factory=set)
    """Boards on which a doubt did not last."""
    flagged: list[Finding] = field(default_factory=list)


def audit(
    client: Client,
    scope: Scope | None = None,
    *,
    patience: float = 30,
    pause: float = 1,
    fairplay: bool = False,
    track: Tracker = lambda items, **_: items,
) -> Report:
    """Check the boards in scope. A doubt is a difference if three looks, `pause` apart, share it.

    `patience` is how many seconds to wait, in all, for runs that are being judged again. With
    `fairplay`, the key timing of each run on a board of people is examined too.
    """
    scope = scope or Scope()
    contests = _contests(client, scope)
    boards = [board for each in contests if each.is_known for board in each.boards(scope)]
    report = Report(boards=len(boards), unknown=[each for each in contests if not each.is_known])
    archive = Archive(client, patience, fairplay)

    firm: dict[Finding, None] = {}
    flagged: dict[Finding, None] = {}
    doubts: list[Finding] | None = None
    for look in range(LOOKS):
        time.sleep(pause if look else 0)
        found = dict.fromkeys(_look(client, archive, boards, track))
        firm |= {each: None for each in found if each.weight is Weight.FIRM}
        flagged |= {each: None for each in found if each.weight is Weight.FLAG}
        if doubts is None:
            doubts = [each for each in found if each.weight is Weight.DOUBT]
        report.changed |= {each.board for each in doubts if each not in found}
        doubts = [each for each in doubts if each in found]
        report.unchecked = [each for each in found if each.weight is Weight.GAP]
        open_contests = {each.board.contest for each in (*doubts, *report.unchecked)}
        if not (boards := [board for board in boards if board.contest in open_contests]):
            break

    report.differences = [*firm, *(doubts or ())]
    wrong = {each.run_id for each in report.differences}
    report.unchecked = [each for each in report.unchecked if each.run_id not in wrong]
    report.flagged = list(flagged)
    report.runs = archive.runs_replayed
    return report


def _contests(client: Client, scope: Scope) -> list[Contest]:
    try:
        contests = list(contests_of(client))
    except Garbled as error:
        raise ClientError("bad_response", f"the list of modes cannot be read: {error}") from None
    modes = dict.fromkeys(contest.mode for contest in contests)
    if not modes:
        raise ClientError("bad_response", f"{client.url} lists no modes")
    if absent := [mode for mode in scope.modes if mode not in modes]:
        raise ClientError("not_found", f"no mode {absent[0]}; the server has {', '.join(modes)}")
    return [contest for contest in contests if contest.mode in (scope.modes or modes)]


def _look(
    client: Client, archive: Archive, boards: Sequence[Board], track: Tracker
) -> Iterator[Finding]:
    contests: dict[Contest, dict[Board, list[Page]]] = {}
    for board, pages in _each(lambda board: _read(client, board), boards, track, "Reading boards"):
        if isinstance(pages, Finding):
            yield pages
        else:
            contests.setdefault(board.contest, {})[board] = pages

    placed = [
        (board, entry)
        for readings in contests.values()
        for board, pages in readings.items()
        for entry in entries_on(pages)
    ]
    runs = list({entry.run_id: entry for _, entry in placed}.values())
    gathered = {
        entry.run_id: found for entry, found in _each(archive.gather, runs, track, "Replaying runs")
    }

    for board, entry in placed:
        evidence = gathered[entry.run_id]
        yield from check_entry(board, entry, evidence)
        if isinstance(evidence, Evidence) and not evidence.bot:
            for flag in evidence.replayed.flags:
                yield Finding(Weight.FLAG, board, entry.run_id, flag.text)
    for readings in contests.values():
        for board, pages in readings.items():
            yield from check_order(board, pages)
        yield from check_bests(readings)
        yield from check_copies(readings, gathered)


def _read(client: Client, board: Board) -> list[Page] | Finding:
    try:
        return board.read(client)
    except Garbled as error:
        return Finding(Weight.FIRM, board, None, f"it cannot be read: {error}")


def _each(
    work: Callable[[Item], Outcome], items: Sequence[Item], track: Tracker, description: str
) -> list[tuple[Item, Outcome]]:
    pool = ThreadPoolExecutor(DOWNLOADS_AT_ONCE)
    try:
        outcomes = track(pool.map(work, items), total=len(items), description=description)
        return list(zip(items, outcomes, strict=True))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
