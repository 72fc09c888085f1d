"""Plays a broadcast's new inputs, to learn which pieces its player has committed."""

import threading
from dataclasses import replace
from typing import Final

from stackproof.catalog import MODES
from stackproof.engine.falling.game import start
from stackproof.engine.falling.locks import LockLog
from stackproof_game_logic.broadcasts.broadcast import LOCK, Broadcast, codes

GAMES_KEPT: Final = 512


class _Game:
    """The engine at the end of a broadcast, kept so that a part costs only its own inputs."""

    def __init__(self, broadcast: Broadcast) -> None:
        ticket = broadcast.ticket
        self._record = LockLog()
        rules = MODES[ticket.mode].rule_sets[ticket.rules]
        self._machine = start(rules, ticket.seed, log=self._record)
        self._log, self._locks = b"", bytearray()
        self._played = 0
        self._first_hold: int | None = None

    def leads_to(self, broadcast: Broadcast) -> bool:
        """Another process may have added parts, or Redis may have lost those that we played."""
        if not broadcast.log.startswith(self._log):
            return False
        next_stamp, _ = next(codes(broadcast.log, self._played), (broadcast.clock, 0))
        return self._machine.clock <= next_stamp

    def play(self, broadcast: Broadcast) -> Broadcast:
        machine = self._machine
        for stamp, code in codes(broadcast.log, self._played):
            self._advance(stamp)
            if machine.end is not None:
                break
            machine.press(code)
            self._played += 1
            if self._first_hold is None and machine.held is not None:
                self._first_hold = len(self._locks) // LOCK.size
            self._note_locks()
        self._advance(max(broadcast.clock, machine.clock))
        self._log = broadcast.log
        return replace(
            broadcast,
            locks=bytes(self._locks),
            clock=machine.clock,
            played=self._played,
            has_ended=machine.end is not None,
            first_hold=self._first_hold,
        )

    def _advance(self, until: int) -> None:
        self._machine.advance(until)
        self._note_locks()

    def _note_locks(self) -> None:
        for clock in self._record.times[len(self._locks) // LOCK.size :]:
            self._locks += LOCK.pack(self._played, clock)


_games: dict[str, _Game] = {}  # The least recently used comes first.
_games_lock = threading.Lock()


def played_through(broadcast: Broadcast) -> Broadcast:
    """The broadcast, with all that follows from its log and its clock brought up to date."""
    with _games_lock:
        game = _games.pop(broadcast.id, None)
    if game is None or not game.leads_to(broadcast):
        game = _Game(broadcast)
    broadcast = game.play(broadcast)
    with _games_lock:
        if not broadcast.has_ended:
            _games[broadcast.id] = game
        if len(_games) > GAMES_KEPT:
            del _games[next(iter(_games))]
    return broadcast
