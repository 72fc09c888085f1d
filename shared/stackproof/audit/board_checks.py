"""Whether entries stand where they should, on one board and across a contest's boards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Final

from stackproof.audit.boards import Board, Entry, Page
from stackproof.audit.evidence import Evidence, Gathered
from stackproof.audit.findings import Finding, Weight

Readings = Mapping[Board, Sequence[Page]]

FEWEST_PIECES_IN_A_COPY: Final = 20


def entries_on(pages: Sequence[Page]) -> list[Entry]:
    return [entry for page in pages for entry in page.entries]


def check_order(board: Board, pages: Sequence[Page]) -> Iterator[Finding]:
    """One page is one moment. Between two, entries may have come and gone above."""
    placed = [(number, entry) for number, page in enumerate(pages) for entry in page.entries]

    def finding(entry: Entry, same_page: bool, text: str) -> Finding:
        return Finding(Weight.FIRM if same_page else Weight.DOUBT, board, entry.run_id, text)

    if placed and (top := placed[0][1]).rank != 1:
        yield finding(top, True, f"it comes first, with rank {top.rank}")
    for (upper_page, upper), (page, entry) in pairwise(placed):
        if board.standing(entry) < board.standing(upper):
            yield finding(entry, page == upper_page, f"it beats run {upper.run_id}, above it")
        if entry.rank != upper.rank + 1:
            yield finding(entry, page == upper_page, f"rank {entry.rank} follows {upper.rank}")

    first_seen: dict[str, tuple[int, Entry]] = {}
    for page, entry in placed:
        first_page, first = first_seen.setdefault(entry.player_id, (page, entry))
        if first is not entry:
            text = f"{entry.username} is on the board already, with run {first.run_id}"
            yield finding(entry, page == first_page, text)

    last_rank = placed[-1][1].rank if placed else 0
    if pages[-1].total != last_rank:
        weight = Weight.FIRM if len(pages) == 1 else Weight.DOUBT
        text = f"its total is {pages[-1].total}, but its last rank is {last_rank}"
        yield Finding(weight, board, None, text)


def check_bests(readings: Readings) -> Iterator[Finding]:
    """A run seen on any board must be matched or beaten by its player on all that admit it."""
    known = {
        (board.division, entry.run_id): entry
        for board, pages in readings.items()
        for entry in entries_on(pages)
    }
    for board, pages in readings.items():
        listed = {entry.player_id: entry for entry in reversed(entries_on(pages))}
        for (division, run_id), entry in known.items():
            if division != board.division or not board.admits(entry):
                continue
            best = listed.get(entry.player_id)
            if best is None:
                text = f"it belongs here, but {entry.username} is missing"
                yield Finding(Weight.DOUBT, board, run_id, text)
            elif best.run_id != run_id and board.standing(entry) < board.standing(best):
                text = f"it beats {best.run_id}, which is shown as {entry.username}'s best"
                yield Finding(Weight.DOUBT, board, run_id, text)


def check_copies(readings: Readings, gathered: Mapping[str, Gathered]) -> Iterator[Finding]:
    """No run without a ticket may repeat another player's earlier game."""
    placed = [(board, entry) for board, pages in readings.items() for entry in entries_on(pages)]
    originals: dict[object, Entry] = {}
    for board, entry in sorted(placed, key=lambda pair: (pair[1].received_at, pair[1].run_id)):
        evidence = gathered[entry.run_id]
        if board.contest.stage or not isinstance(evidence, Evidence):
            continue
        original = originals.setdefault(evidence.replayed.game, entry)
        if (
            original.player_id != entry.player_id
            and evidence.record.get("timing_reason") in ("no_ticket", "imported")
            and evidence.replayed.result.get("pieces", 0) >= FEWEST_PIECES_IN_A_COPY
        ):
            text = f"it is a copy of {original.username}'s earlier run {original.run_id}"
            yield Finding(Weight.DOUBT, board, entry.run_id, text)
