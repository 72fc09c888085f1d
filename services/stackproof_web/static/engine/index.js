/**
 * The falling-piece rules for browsers and Node. No DOM, no clock, no I/O.
 *
 *     const game = new Game({ mode: "sprint", seed });
 *     game.advance(310);
 *     game.apply("hard");
 *     game.result();
 *
 *     simulate(run).result;
 *
 * Scores are doubles. They are exact below 2^53, far above what dealt tiles can earn in a game.
 */

import { Game } from "./game.js";
import { cellsOf } from "./pieces.js";
import { LONGEST_GAME_MS } from "./rule-sets.js";

export { Board, HEIGHT, VISIBLE_ROWS, WIDTH } from "./board.js";
export { Game } from "./game.js";
export { atSpawn, cellsOf, SHAPES } from "./pieces.js";
export {
  currentVersion,
  knowsRules,
  LONGEST_GAME_MS,
  levelGoal,
  lockDelay,
  RULE_SETS,
  ruleSet,
} from "./rule-sets.js";
export { undoPiece } from "./undo.js";

/** @typedef {[stamp: number, action: import("./game.js").Action]} Input */

/**
 * A run in its canonical form, as `GET /runs/{id}/replay` gives it.
 * @typedef {object} Run
 * @property {string} mode
 * @property {number} rules
 * @property {string} [seed]
 * @property {string} [stage]
 * @property {import("./game.js").Setup} [setup]
 * @property {Input[]} inputs
 */

/**
 * @typedef {object} Lock
 * @property {number} t
 * @property {import("./pieces.js").Shape} shape
 * @property {import("./pieces.js").Cell[]} cells
 * @property {number} lines
 * @property {number} score
 */

/**
 * Play a whole run.
 * @param {Run} run
 * @param {import("./game.js").Stage} [stage] needed in a puzzle
 */
export function simulate(run, stage) {
  const game = new Game(run, stage);
  /** @type {Lock[]} */
  const locks = [];
  game.onEvent = (event) => {
    if (event.type !== "lock") return;
    const { clock: t, lines, score } = game;
    locks.push({ t, shape: event.piece.shape, cells: cellsOf(event.piece), lines, score });
  };
  for (const [stamp, action] of run.inputs) {
    game.advance(stamp);
    game.apply(action);
  }
  game.advance(LONGEST_GAME_MS);
  return { result: game.result(), locks };
}
