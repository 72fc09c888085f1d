/** Undo in a puzzle. The rules have none: a client shortens its log and plays on from there. */

import { Game } from "./game.js";

/** @import { Stage } from "./game.js" */
/** @import { Input, Run } from "./index.js" */

/**
 * The game as it stood when its last locked piece spawned, and the log that leads there.
 * @param {Run} run
 * @param {Stage} [stage]
 * @param {number} [clock] the game's present time, as a piece can lock after the last input
 * @returns {{game: Game, inputs: Input[]}}
 */
export function undoPiece(run, stage, clock = 0) {
  const now = Math.max(clock, run.inputs.at(-1)?.[0] ?? 0);
  const locked = playUntil(run, stage, now, Infinity).game.pieces;
  const { game, inputs } = playUntil(run, stage, now, Math.max(locked - 1, 0));
  if (game.softDrop) {
    game.apply("soft_off");
    inputs.push([game.clock, "soft_off"]);
  }
  return { game, inputs };
}

/**
 * Play until the clock reads `time`, or so many pieces have locked.
 * @param {Run} run @param {Stage | undefined} stage @param {number} time @param {number} pieces
 */
function playUntil(run, stage, time, pieces) {
  const game = new Game(run, stage);
  /** @type {Input[]} */
  const inputs = [];
  while (!game.end && game.pieces < pieces) {
    const next = run.inputs[inputs.length];
    if (next?.[0] === game.clock) {
      game.apply(next[1]);
      inputs.push(next);
    } else if (game.clock < time) game.advance(game.clock + 1);
    else break;
  }
  return { game, inputs };
}
