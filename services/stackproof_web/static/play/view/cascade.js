/**
 * A 1024 lock, shown one step at a time.
 *
 * The rules resolve a cascade at once and the next piece is already falling, so this only trails
 * the real board for a moment. It never holds up the game.
 */

import { WIDTH } from "../../engine/index.js";

/** @import { Outcome } from "../../engine/game.js" */
/** @import { MergeStep } from "../../engine/merge.js" */
/** @import { Cell } from "../../engine/pieces.js" */
/** @import { Surface } from "./surface.js" */
/** @typedef {Outcome["steps"][number]} Step */

/** The share of a step spent sliding together; in the rest, tiles swell and fall. */
const SLIDE = 0.45;

export class Cascade {
  #steps;
  #onImpact;
  #stepMs;
  #age = 0;
  #impacts = 0;

  /** @param {Step[]} steps @param {(step: Step) => void} onImpact called as each takes effect */
  constructor(steps, onImpact) {
    this.#steps = steps;
    this.#onImpact = onImpact;
    this.#stepMs = Math.max(150, Math.min(280, 1100 / steps.length));
  }

  get finished() {
    return this.#age >= this.#stepMs * this.#steps.length;
  }

  /** @param {number} elapsed ms */
  advance(elapsed) {
    this.#age += elapsed;
    const due = Math.min(this.#steps.length, Math.floor(this.#age / this.#stepMs + 1 - SLIDE));
    while (this.#impacts < due) this.#onImpact(this.#steps[this.#impacts++]);
  }

  /** @param {Surface} surface */
  draw(surface) {
    const position = this.#age / this.#stepMs;
    const step = this.#steps[Math.floor(position)];
    const progress = position % 1;
    if (step.kind === "clear") {
      surface.board(step.before);
      for (const y of step.rows) surface.wash("#fff", progress, 0, y, WIDTH);
    } else if (progress < SLIDE) {
      drawMoving(surface, step.before, step.merges, progress / SLIDE);
    } else {
      drawSettling(surface, step, (progress - SLIDE) / (1 - SLIDE));
    }
  }
}

/**
 * @param {Surface} surface @param {MergeStep["before"]} board
 * @param {{from: Cell, to: Cell}[]} moves @param {number} progress @param {number[]} [scales]
 */
function drawMoving(surface, board, moves, progress, scales = []) {
  const blocks = moves.map(({ from }) => board.at(...from));
  surface.board(board, new Set(blocks));
  const eased = progress ** 2;
  moves.forEach(({ from: [x, y], to }, index) => {
    const [block, scale] = [blocks[index], scales[index]];
    if (block) surface.block(block, x + (to[0] - x) * eased, y + (to[1] - y) * eased, { scale });
  });
}

/** @param {Surface} surface @param {MergeStep} step @param {number} progress */
function drawSettling(surface, { merged, merges, falls }, progress) {
  const same = (/** @type {Cell} */ a, /** @type {Cell} */ b) => a[0] === b[0] && a[1] === b[1];
  const staying = merges
    .filter(({ to }) => !falls.some(({ from }) => same(from, to)))
    .map(({ to }) => ({ from: to, to }));
  const moves = [...falls, ...staying];
  const swell = 1 + 0.3 * Math.sin(progress * Math.PI);
  const scales = moves.map(({ from }) => (merges.some(({ to }) => same(to, from)) ? swell : 1));
  drawMoving(surface, merged, moves, progress, scales);
}
