/** A few scripted moves on a small board, played by the real engine. */

import { Game } from "../../engine/index.js";

/** @import { Action } from "../../engine/game.js" */

/**
 * @typedef {object} Script
 * @property {string} mode
 * @property {string} board rows from the top; "." is empty, and a letter is a block of that shape
 * @property {string} queue pieces such as "T", or "O:2,4,8,16" with their tiles
 * @property {string} moves actions, and "down" to let the piece fall until it rests
 */

export const DEMO_ROWS = 10;

/** Yields the game before the first move and after each. @param {Script} script */
export function* perform({ mode, board, queue, moves }) {
  const rows = board
    .trim()
    .split(/\s*\n\s*/)
    .map((row) => (row.includes(" ") ? row.split(/ +/) : [...row]));
  const setup = {
    board: rows.map((row) => row.map((mark) => (mark === "." ? 0 : Number(mark) || -1))),
    queue: queue.split(" ").map((piece) => {
      const [shape, values] = /** @type {[any, string?]} */ (piece.split(":"));
      return { shape, values: values?.split(",").map(Number) };
    }),
  };
  const game = new Game({ mode, seed: "1".repeat(32), setup });
  // A setup's blocks are grey; a picture for people should look played.
  rows.toReversed().forEach((row, y) => {
    for (const [x, mark] of row.entries()) {
      if (/[A-Z]/.test(mark)) game.board.put(x, y, { shape: /** @type {any} */ (mark) });
    }
  });
  /** @param {number} y */
  const fallTo = (y) => {
    while (game.piece.y > y) game.advance(game.clock + 1);
  };

  fallTo(DEMO_ROWS - 2);
  yield { game, action: null };
  const actions = /** @type {(Action | "down")[]} */ (moves.split(/\s+/));
  for (const [index, action] of actions.entries()) {
    if (action === "down") {
      while (game.piece.y > game.board.landing(game.piece).y) {
        fallTo(game.piece.y - 1);
        yield { game, action: null };
      }
      continue;
    }
    game.apply(action);
    if (action === "hard" || action === "hold") {
      yield { game, action };
      if (index === actions.length - 1) return;
      fallTo(DEMO_ROWS - 2);
      yield { game, action: null };
    } else {
      yield { game, action };
    }
  }
}
