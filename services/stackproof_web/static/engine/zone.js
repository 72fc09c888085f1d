/** Locking in Tetris Zone: spins, line clears, back-to-backs and combos. */

import { HEIGHT, VISIBLE_ROWS } from "./board.js";
import { bottomOf } from "./pieces.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./pieces.js").Placement} Placement */
/** @typedef {import("./game.js").Outcome} Outcome */
/** @typedef {"none" | "ez" | "full"} Spin */

/** Points and awarded lines, by spin and rows cleared. */
const AWARDS = {
  none: { points: [0, 100, 300, 500, 800], lines: [0, 1, 3, 5, 8] },
  ez: { points: [100, 200], lines: [1, 2] },
  full: { points: [400, 800, 1200], lines: [4, 8, 12] },
};

/** Awarded lines by the length of a combo, which counts up to 20. */
const COMBO_LINES = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5];

/** Clockwise from the top left, so that a T in orientation n points between corners n and n + 1. */
const CORNERS = [
  [0, 2],
  [2, 2],
  [2, 0],
  [0, 0],
];

/** @param {Board} board @param {Placement} piece @param {number} kick @returns {Spin} */
function findSpin(board, { shape, x, y, orientation }, kick) {
  if (shape !== "T" || kick === 0) return "none";
  const blocked = CORNERS.map(([dx, dy]) => board.isBlocked(x + dx, y + dy));
  if (blocked.filter(Boolean).length < 3) return "none";
  return kick === 5 || (blocked[orientation] && blocked[(orientation + 1) % 4]) ? "full" : "ez";
}

export class ZoneRules {
  counts = { tetrises: 0, t_spins: 0, combos: 0 };
  #lastClearWasDifficult = false;
  #clearsInARow = 0;
  #lockOutRow;
  #keptRows;

  /** @param {import("./rule-sets.js").RuleSet} rules */
  constructor({ lockOutRow = VISIBLE_ROWS, keptRows = HEIGHT }) {
    this.#lockOutRow = lockOutRow;
    this.#keptRows = keptRows;
  }

  /**
   * @param {Board} board
   * @param {Placement} piece
   * @param {number} level
   * @param {number} kick the offset (1 to 5) of the turn that put the piece here, or 0
   * @returns {Outcome}
   */
  lock(board, piece, level, kick) {
    let spin = findSpin(board, piece, kick);
    board.place(piece);
    if (bottomOf(piece) >= this.#lockOutRow)
      return { points: 0, lines: 0, steps: [], lockOut: true };
    for (const row of board.rows.slice(this.#keptRows)) row.fill(null);

    const rows = board.fullRows();
    const lines = rows.length;
    /** @type {Outcome["steps"]} */
    const steps = lines > 0 ? [{ kind: "clear", before: board.clone(), rows }] : [];
    board.removeRows(rows);
    if (lines === 2 && spin === "ez") spin = "full";
    if (lines === 3) spin = "none";
    if (lines === 4) this.counts.tetrises++;
    if (spin !== "none") this.counts.t_spins++;

    const difficult = lines === 4 || spin !== "none";
    const backToBack = lines > 0 && difficult && this.#lastClearWasDifficult;
    if (lines > 0) this.#lastClearWasDifficult = difficult;
    const factor = backToBack ? 1.5 : 1;

    const combo = lines > 0 ? this.#clearsInARow : 0;
    this.#clearsInARow = lines > 0 ? combo + 1 : 0;
    if (combo > 0) this.counts.combos++;
    const paidCombo = Math.min(combo, COMBO_LINES.length - 1);

    return {
      points: (AWARDS[spin].points[lines] * factor + 50 * paidCombo) * level,
      awardedLines: AWARDS[spin].lines[lines] * factor + COMBO_LINES[paidCombo],
      lines,
      steps,
      spin,
      backToBack,
      combo,
    };
  }
}
