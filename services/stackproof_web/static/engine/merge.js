/** Locking in Tetris 1024: merges, blasts, merge gravity and line clears, until the board is still. */

import { HEIGHT, WIDTH } from "./board.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./pieces.js").Cell} Cell */
/** @typedef {import("./game.js").Outcome} Outcome */

/**
 * One step of a cascade, in enough detail to animate it.
 * @typedef {object} MergeStep
 * @property {"merge"} kind
 * @property {Board} before
 * @property {{from: Cell, to: Cell, value: number}[]} merges `value` is that of the tile made
 * @property {Cell[]} blasts where a 1024 was made
 * @property {Board} merged after the merges and blasts, before anything falls
 * @property {{from: Cell, to: Cell}[]} falls
 * @property {number} multiplier
 */

const BLAST_TILE = 1024;
const BLAST_POINTS = 5000;
const LINE_POINTS = [100, 300, 500, 800];
const MOST_DOUBLINGS = 20;
/** The left column of each horizontal pair, from the centre outward. */
const PAIR_COLUMNS = [4, 3, 5, 2, 6, 1, 7, 0, 8];

/** @param {Board} board @param {number[]} low per column, the lowest row disturbed */
function mergePairs(board, low) {
  /** @type {MergeStep["merges"]} */
  const merges = [];
  const made = new Set();
  /** @param {Cell} from @param {Cell} to */
  const mergeIfEqual = (from, to) => {
    const [gone, kept] = [board.at(...from), board.at(...to)];
    if (!gone?.value || gone.value !== kept?.value || made.has(gone) || made.has(kept)) return;
    const tile = { value: gone.value * 2 };
    board.put(...from, null);
    board.put(...to, tile);
    made.add(tile);
    merges.push({ from, to, value: tile.value });
    low[from[0]] = Math.min(low[from[0]], to[1]);
  };
  for (let x = 0; x < WIDTH; x++) {
    for (let y = 0; y < HEIGHT - 1; y++) mergeIfEqual([x, y + 1], [x, y]);
  }
  for (const x of PAIR_COLUMNS) {
    const [kept, gone] = x < 4 ? [x + 1, x] : [x, x + 1];
    for (let y = 0; y < HEIGHT; y++) mergeIfEqual([gone, y], [kept, y]);
  }
  return merges;
}

/** @param {Board} board @param {Cell} centre @param {number[]} low */
function blast(board, [centreX, centreY], low) {
  for (let x = centreX - 1; x <= centreX + 1; x++) {
    for (let y = centreY - 1; y <= centreY + 1; y++) {
      const block = board.at(x, y);
      if (!block || (block.value ?? 0) >= BLAST_TILE) continue;
      board.put(x, y, null);
      low[x] = Math.min(low[x], y);
    }
  }
}

/** @param {Board} board @param {number[]} low */
function letTilesFall(board, low) {
  /** @type {MergeStep["falls"]} */
  const falls = [];
  low.forEach((lowest, x) => {
    for (let y = lowest; y < HEIGHT; y++) {
      const tile = board.at(x, y);
      if (!tile?.value) continue;
      let rest = y;
      while (!board.isBlocked(x, rest - 1)) rest--;
      if (rest === y) continue;
      board.put(x, y, null);
      board.put(x, rest, tile);
      falls.push({ from: [x, y], to: [x, rest] });
    }
  });
  return falls;
}

export class MergeRules {
  counts = { max_tile: 0, merges: 0, best_cascade: 0 };

  /**
   * @param {Board} board
   * @param {import("./pieces.js").Placement} piece
   * @param {number} level
   * @returns {Outcome}
   */
  lock(board, piece, level) {
    board.place(piece);
    /** @type {Outcome["steps"]} */
    const steps = [];
    let [points, lines, cascade] = [0, 0, 0];
    for (;;) {
      const before = board.clone();
      const low = Array(WIDTH).fill(HEIGHT);
      const merges = mergePairs(board, low);
      if (merges.length > 0) {
        const multiplier = 2 ** Math.min(cascade++, MOST_DOUBLINGS);
        const blasts = merges.filter(({ value }) => value === BLAST_TILE).map(({ to }) => to);
        for (const centre of blasts) blast(board, centre, low);
        for (const { value } of merges) {
          points += value * multiplier;
          this.counts.max_tile = Math.max(this.counts.max_tile, value);
        }
        points += BLAST_POINTS * blasts.length;
        this.counts.merges += merges.length;
        const merged = board.clone();
        const falls = letTilesFall(board, low);
        steps.push({ kind: "merge", before, merges, blasts, merged, falls, multiplier });
        continue;
      }
      const rows = board.fullRows();
      if (rows.length === 0) break;
      board.removeRows(rows);
      lines += rows.length;
      points += level * LINE_POINTS[Math.min(rows.length, LINE_POINTS.length) - 1];
      steps.push({ kind: "clear", before, rows });
    }
    this.counts.best_cascade = Math.max(this.counts.best_cascade, cascade);
    return { points, lines, steps, cascade };
  }
}
