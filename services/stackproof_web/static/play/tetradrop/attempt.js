/** One go at a Tetradrop stage. The server referees each step; undo needs no request. */

import { ApiError, post, sleep } from "../../api.js";
import { CLIENT } from "../round.js";

/** @import { Step } from "./steps.js" */

/**
 * @typedef {object} Position
 * @property {[number, string][]} inputs
 * @property {{end: string, moves: number, steps: number}} result
 * @property {import("./scene.js").State} state
 * @property {Step[]} legal
 */

/** Stamps only pace the replay, so time spent thinking is cut short. */
const STEP_MS = { least: 120, most: 700 };
const PATIENCE_S = 5;

export class Attempt {
  /** The positions at which the player chose, and lastly the present one. @type {Position[]} */
  #history = [];
  #header;
  #signal;
  #lastStepAt = performance.now();

  /** @param {import("../../catalog.js").Mode} mode @param {string} stage @param {AbortSignal} signal */
  constructor(mode, stage, signal) {
    this.#header = { mode: mode.id, rules: mode.rules, stage };
    this.#signal = signal;
  }

  get position() {
    return this.#history[this.#history.length - 1];
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  async begin() {
    this.#history = [await this.#simulate([])];
  }

  /**
   * Take a step, and then any fall that leaves no choice.
   * @param {string} action
   * @param {() => void} onStep
   * @param {{toTheGround?: boolean}} [options] keep falling even where one could steer
   */
  async take(action, onStep, { toTheGround = false } = {}) {
    this.#history.push(await this.#after(action));
    onStep();
    for (;;) {
      const { legal } = this.position;
      if (!legal.some((step) => step.action === "fall")) return;
      if (legal.length > 1 && !toTheGround) return;
      const [next] = await Promise.all([this.#after("fall"), sleep(60, this.#signal)]);
      this.#history[this.#history.length - 1] = next;
      onStep();
    }
  }

  undo() {
    if (this.canUndo) this.#history.pop();
  }

  restart() {
    this.#history.length = 1;
  }

  run() {
    const { inputs, result } = this.position;
    return { ...this.#header, inputs, claim: result, client: CLIENT };
  }

  /** @param {string} action */
  #after(action) {
    const { inputs } = this.position;
    const thought = Math.round(performance.now() - this.#lastStepAt);
    this.#lastStepAt = performance.now();
    const gap = Math.max(STEP_MS.least, Math.min(STEP_MS.most, thought));
    return this.#simulate([...inputs, [(inputs.at(-1)?.[0] ?? 0) + gap, action]]);
  }

  /** @param {Position["inputs"]} inputs @returns {Promise<Position>} */
  async #simulate(inputs) {
    const options = { signal: this.#signal, token: null, timeoutMs: 10_000 };
    for (;;) {
      try {
        return { ...(await post("/simulations", { ...this.#header, inputs }, options)), inputs };
      } catch (error) {
        const wait = error instanceof ApiError && error.status === 429 && error.retryAfter;
        if (!wait || wait > PATIENCE_S) throw error;
        await sleep(1000 * wait, this.#signal);
      }
    }
  }
}
