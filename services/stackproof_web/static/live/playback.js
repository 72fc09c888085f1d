/** A broadcast's game. Inputs come about once a second, and it plays them at an even pace. */

import { Game } from "../engine/index.js";

/** @import { Input } from "../engine/index.js" */
/** @import { Part } from "./following.js" */

/** How far it stays behind the newest input, on average, so that it seldom runs out. */
const BUFFER_MS = 900;
/** Further behind than this, it jumps. */
const LONGEST_LAG_MS = 4000;
const SLOWEST = 0.75;

export class Playback {
  /** @type {Input[]} */
  #inputs = [];
  #applied = 0;
  #available = 0;
  #time = 0;
  #isWhole = false;

  /** @param {Part} part the first that has a seed */
  constructor(part) {
    this.game = new Game(part);
  }

  /** A server that lost the broadcast gives the same inputs again. @param {Part} part */
  add({ from, inputs, clock, ended }) {
    this.#inputs = this.#inputs.concat(inputs.slice(this.#inputs.length - from));
    this.#available = Math.max(this.#available, clock);
    this.#isWhole ||= ended;
  }

  get isFarBehind() {
    return this.#available - this.#time > LONGEST_LAG_MS;
  }

  catchUp() {
    this.#playTo(Math.max(this.#time, this.#available - (this.#isWhole ? 0 : BUFFER_MS)));
  }

  /** @param {number} elapsed ms of real time */
  advance(elapsed) {
    const excess = this.#available - this.#time - BUFFER_MS;
    const speed = Math.max(this.#isWhole ? 1 : SLOWEST, 1 + excess / LONGEST_LAG_MS);
    this.#playTo(Math.min(this.#available, this.#time + elapsed * speed));
  }

  /** @param {number} time */
  #playTo(time) {
    const { game } = this;
    for (const [stamp, action] of this.#inputs.slice(this.#applied)) {
      if (stamp > time) break;
      game.advance(stamp);
      game.apply(action);
      this.#applied++;
    }
    game.advance(Math.floor(time));
    this.#time = time;
  }
}
