/**
 * A place in a recorded run. Going back replays from the start, and nothing is ever skipped, so no
 * order of seeks can change the outcome.
 */

import { Game } from "../engine/index.js";

/** @import { Run } from "../engine/index.js" */
/** @import { Stage } from "../engine/game.js" */

export class Playhead {
  #run;
  #stage;
  #applied = 0;

  /** @param {Run} run @param {Stage} [stage] */
  constructor(run, stage) {
    this.#run = run;
    this.#stage = stage;
    /** Going back replaces it. */
    this.game = new Game(run, stage);
  }

  /** To just after everything stamped `time` or earlier. @param {number} time */
  seek(time) {
    if (time < this.game.clock) this.#rewind();
    while (this.#next(time, time));
  }

  /** To the instant that a piece locked, though more may follow in the same ms. @param {number} count */
  seekPiece(count) {
    if (count <= this.game.pieces) this.#rewind();
    while (this.game.pieces < count && this.#next(Infinity, this.game.clock + 1));
  }

  #rewind() {
    this.game = new Game(this.#run, this.#stage);
    this.#applied = 0;
  }

  /**
   * Apply one input that is due, or else let time pass.
   * @param {number} end @param {number} tickTo @returns whether there may be more to do
   */
  #next(end, tickTo) {
    const { game } = this;
    const [stamp = Infinity, action] = this.#run.inputs[this.#applied] ?? [];
    if (game.end) return false;
    if (stamp <= game.clock) {
      this.#applied++;
      game.apply(action);
      return true;
    }
    if (game.clock >= end) return false;
    game.advance(Math.min(stamp, tickTo));
    return true;
  }
}
