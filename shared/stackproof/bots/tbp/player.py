"""Plays a game with the placements that an outside engine suggests."""

import time
from typing import Final

from stackproof.bots.keys import Keys, find_keys
from stackproof.bots.player import MS_PER_PIECE, Bot
from stackproof.bots.tbp.messages import PREVIEWS, Move, pieces_dealt, start_fields
from stackproof.bots.tbp.process import EngineError, EngineProcess
from stackproof.engine import Game
from stackproof.runs.errors import quote

THINK_MS: Final = 10
MOST_MOVES_TRIED: Final = 50
# An engine that searches in the background suggests nothing until its search has begun.
SECONDS_BETWEEN_ASKS: Final = 0.01
SECONDS_OF_ASKING: Final = 2.0


class EngineBot(Bot):
    """A `Bot` whose engine gets at least `think_ms` of real time before each suggestion."""

    def __init__(
        self,
        game: Game,
        engine: EngineProcess,
        *,
        ms_per_piece: int = MS_PER_PIECE,
        think_ms: int = THINK_MS,
    ) -> None:
        super().__init__(game, ms_per_piece=ms_per_piece)
        self.engine = engine
        self.think_ms = think_ms
        self._pieces_told: int | None = None
        self._told_at = 0.0

    def play_game(self, max_pieces: int | None = None) -> None:
        """Afterwards the engine is idle, and can be given another game."""
        super().play_game(max_pieces)
        self._stop_search()

    def play_piece(self) -> None:
        """Place one piece, or raise `EngineError`."""
        game = self.game
        if game.end is not None:
            return
        if self._pieces_told != game.pieces:
            self._tell_position()
        due, dealt, pieces = game.clock + self.ms_per_piece, pieces_dealt(game), game.pieces
        moves = self._suggestions()
        game.catch_up()
        if game.end is not None or game.pieces != pieces:
            return  # In a live game, the piece locked while the engine thought.
        move, keys = self._first_reachable(moves, due)
        self.engine.send("play", move=move.as_json())
        self._pieces_told, self._told_at = pieces + 1, time.monotonic()
        for stamp, action in keys:
            game.press(action, at=stamp)
        for piece in game.previews(PREVIEWS)[PREVIEWS - (pieces_dealt(game) - dealt) :]:
            self.engine.send("new_piece", piece=piece.shape)

    def _stop_search(self) -> None:
        if self._pieces_told is not None:
            self.engine.send("stop")
        self._pieces_told = None

    def _tell_position(self) -> None:
        self._stop_search()
        self.engine.send("start", **start_fields(self.game))
        self._pieces_told, self._told_at = self.game.pieces, time.monotonic()

    def _suggestions(self) -> list[object]:
        time.sleep(max(0, self._told_at + self.think_ms / 1000 - time.monotonic()))
        deadline = time.monotonic() + min(SECONDS_OF_ASKING, self.engine.timeout)
        while True:
            self.engine.send("suggest")
            moves = self.engine.receive("suggestion").get("moves")
            if not isinstance(moves, list):
                raise EngineError(f'the engine sent {quote(moves)} as "moves", and not a list')
            if moves:
                return moves[:MOST_MOVES_TRIED]
            if time.monotonic() > deadline:
                raise EngineError(f"the engine suggests no move for piece {self.game.pieces + 1}")
            time.sleep(SECONDS_BETWEEN_ASKS)

    def _first_reachable(self, moves: list[object], due: int) -> tuple[Move, Keys]:
        for move in map(Move.read, moves):
            spin = move.spin != "none"
            if keys := find_keys(self.game, move.shape, move.cells, spin=spin, due=due):
                return move, keys
        best = Move.read(moves[0])
        others = f"; so are its {len(moves) - 1} other moves" if len(moves) > 1 else ""
        raise EngineError(
            f"the engine's move for piece {self.game.pieces + 1}, {best}, "
            f"is unreachable ({_obstacle(self.game, best)}){others}"
        )


def _obstacle(game: Game, move: Move) -> str:
    assert game.piece is not None
    board, other = game.board, game.held or game.previews(1)[0]

    def is_free(x: int, y: int) -> bool:
        return 0 <= y < len(board) and 0 <= x < len(board[y]) and not board[y][x]

    if move.shape not in (game.piece.shape, other.shape):
        return f"the piece in play is {game.piece.shape}, and hold gives {other.shape}"
    if not all(is_free(x, y) for x, y in move.cells):
        return "it overlaps the stack or leaves the board"
    if all(is_free(x, y - 1) for x, y in move.cells):
        return "it rests on nothing"
    return f"no keys take it there under the rules of {game.mode}"
