/** One go at a Tetradrop stage. The server referees each step. The steps are saved, so a reload loses none. */

import { ApiError, post, sleep } from "../../api.js";
import { currentSession } from "../../session.js";
import { CLIENT } from "../client.js";
import { readStored, store } from "../storage.js";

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
  /** For each position at which the player chose, and lastly the present one, its number of steps. */
  #stops = [0];
  /** By number of steps. After a reload, an earlier one is asked for when undo reaches it. @type {Map<number, Position>} */
  #positions = new Map();
  #storageKey;
  #header;
  #signal;
  #lastStepAt = performance.now();

  /** @param {import("../../catalog.js").Mode} mode @param {string} stage @param {AbortSignal} signal */
  constructor(mode, stage, signal) {
    this.#header = { mode: mode.id, rules: mode.rules, stage };
    this.#signal = signal;
    this.#storageKey = `steps.${currentSession()?.id}.${stage}`;
  }

  get position() {
    return /** @type {Position} */ (this.#positions.get(this.#stops.at(-1) ?? 0));
  }

  get canUndo() {
    return this.#stops.length > 1;
  }

  async begin() {
    const saved = readStored(this.#storageKey);
    try {
      if (saved) return this.#arrive(await this.#simulate(saved.inputs), saved.stops);
    } catch (error) {
      // The stage has changed, or what was saved is damaged.
      if (!(error instanceof ApiError) || error.isTemporary) throw error;
    }
    this.#arrive(await this.#simulate([]), []);
  }

  /**
   * Take a step, and then any fall that leaves no choice.
   * @param {string} action
   * @param {() => void} onStep
   * @param {{toTheGround?: boolean}} [options] keep falling even where one could steer
   */
  async take(action, onStep, { toTheGround = false } = {}) {
    const stops = this.#stops;
    this.#arrive(await this.#after(action), stops);
    onStep();
    for (;;) {
      const { legal } = this.position;
      if (!legal.some((step) => step.action === "fall")) return;
      if (legal.length > 1 && !toTheGround) return;
      const [next] = await Promise.all([this.#after("fall"), sleep(60, this.#signal)]);
      this.#arrive(next, stops);
      onStep();
    }
  }

  async undo() {
    if (this.canUndo) await this.#goBackTo(this.#stops.length - 2);
  }

  async restart() {
    await this.#goBackTo(0);
  }

  run() {
    const { inputs, result } = this.position;
    return { ...this.#header, inputs, claim: result, client: CLIENT };
  }

  /** @param {number} stop */
  async #goBackTo(stop) {
    const steps = this.#stops[stop];
    const known = this.#positions.get(steps);
    const position = known ?? (await this.#simulate(this.position.inputs.slice(0, steps)));
    this.#arrive(position, this.#stops.slice(0, stop));
  }

  /** @param {Position} position @param {number[]} stops those before it */
  #arrive(position, stops) {
    const { inputs, state } = position;
    this.#stops = [...stops, inputs.length];
    this.#positions.set(inputs.length, position);
    store(this.#storageKey, inputs.length > 0 && !state.won ? { inputs, stops } : null);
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
