"""Examines the key timing of the runs where a flag could matter, and says which to hold.

Examining costs ten times as much as re-simulating, so a new run that reaches no board and plays no
tournament game is passed over.
"""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy.orm import Session

from stackproof.fairplay import Report, examine, presses_of
from stackproof.runs import Inputs
from stackproof_scoring.boards import bests, ranks
from stackproof_scoring.boards.board import Board, positions
from stackproof_scoring.models import Result
from stackproof_service.messaging.messages import PlayerState, Simulation

TOP_PLACES = 10
# A top place is also in the best tenth of its board. Being first of three is no feat.
ENTRIES_PER_TOP_PLACE = 10


class Examiner:
    """For one batch, before any of it is on the boards."""

    def __init__(
        self,
        session: Session,
        batch: Sequence[tuple[Simulation, Result]],
        owners: Mapping[str, PlayerState],
        judged_before: Mapping[str, Result],
    ) -> None:
        self._session = session
        batch = [(simulation, result) for simulation, result in batch if simulation.inputs]
        places = {r.run_id: dict(positions(r, owners[r.player_id])) for _, r in batch}
        held = bests.entries_of(
            session,
            {result.player_id for _, result in batch},
            {board for own in places.values() for board in own},
        )
        self._reports: dict[str, Report] = {}
        self._places: dict[str, dict[str, bytes]] = {}
        for simulation, result in batch:
            self._places[result.run_id] = taken = {
                board: position
                for board, position in places[result.run_id].items()
                if (best := held.get((result.player_id, board))) is None
                or position <= best.position
            }
            reaches_a_board = taken and not simulation.outcome.reason
            if reaches_a_board or result.game or result.run_id in judged_before:
                inputs = Inputs.unpack(base64.b64decode(simulation.inputs or ""))
                self._reports[result.run_id] = examine(presses_of(inputs))

    def flags_on(self, run_id: str) -> list[dict[str, Any]]:
        report = self._reports.get(run_id)
        return [asdict(flag) for flag in report.flags] if report else []

    def must_hold(self, result: Result) -> bool:
        report = self._reports.get(result.run_id)
        if report is None or not report.strong:
            return False
        places = self._places[result.run_id].items()
        return result.game is not None or any(self._is_top(*place) for place in places)

    def _is_top(self, name: str, position: bytes) -> bool:
        board = Board.named(name)
        if board.period != "all" or board.country:
            return False
        places = min(TOP_PLACES, ranks.total(self._session, name) // ENTRIES_PER_TOP_PLACE)
        return ranks.rank_of(self._session, name, position) <= places
