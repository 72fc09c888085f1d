"""Plays a live Sprint with the Python client:  STACKPROOF_TOKEN=... python examples/bot.py"""

import os
import sys
from itertools import pairwise

from stackproof import Game
from stackproof.client import DEFAULT_URL, Client, ClientError, LiveGame

MS_PER_PIECE = 20
TURNS = [["cw"] * n for n in range(3)] + [["ccw"]]
SHIFTS = [["left"] * n for n in range(6)] + [["right"] * n for n in range(1, 6)]


def roughness(board: tuple[tuple[int, ...], ...]) -> int:
    """Edges between filled and empty cells make a stack hard to clear."""
    rows = [row for row in board if any(row)]
    across = sum(a != b for row in rows for a, b in pairwise((1, *row, 1)))
    stack = [(1,) * 10, *rows, (0,) * 10]
    upward = sum(a != b for low, high in pairwise(stack) for a, b in zip(low, high, strict=True))
    return across - 2 * len(rows) + 3 * upward


def cost(game: Game, keys: list[str]) -> float:
    """Try the keys and a hard drop on a copy of the game."""
    trial = game.copy()
    for key in keys:
        trial.press(key)
    assert trial.ghost
    height = sum(y for _, y in trial.ghost.cells) / 4
    trial.press("hard")
    return roughness(trial.board) + 2 * height


def play(game: LiveGame) -> None:
    while game.end is None:
        routes = [turn + shift for turn in TURNS for shift in SHIFTS]
        for key in [*min(routes, key=lambda keys: cost(game, keys)), "hard"]:
            game.press(key)
        game.advance(game.clock + MS_PER_PIECE)  # A LiveGame sleeps until the real clock agrees.
        game.catch_up()  # Thinking may have taken longer than that.


def main() -> None:
    client = Client(os.environ.get("STACKPROOF_URL", DEFAULT_URL), os.getenv("STACKPROOF_TOKEN"))
    try:
        game = LiveGame(client, client.ticket("sprint"))
        play(game)
        record = game.submit(client_name="bot.py")
    except ClientError as error:
        sys.exit(str(error))
    print(record["status"], record["timing"], f"{client.url}/watch/{record['id']}")
    sys.exit(record["status"] != "verified")


if __name__ == "__main__":
    main()
