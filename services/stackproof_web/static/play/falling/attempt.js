/** One game against the wall clock: it keeps the engine up to time and writes the run. */

import { Game, undoPiece } from "../../engine/index.js";
import { CLIENT } from "../client.js";
import { Handling } from "../input/handling.js";
import { preferences } from "../preferences.js";
import { Receipts } from "../upload/receipts.js";

/** @import { Input } from "../../engine/index.js" */
/** @import { Command } from "../input/bindings.js" */
/** @import { Signed } from "../upload/receipts.js" */
/** @typedef {import("../../catalog.js").Stage & import("../../engine/game.js").Stage} Stage */
/** @typedef {{mode: string, rules: number, seed?: string, stage?: string, ticket?: string}} Header */

/**
 * All that it takes to go on with a game in another page.
 * @typedef {object} Snapshot
 * @property {Header} header
 * @property {number} startedAt by `Date.now()`
 * @property {number} pausedMs the pauses that are over
 * @property {number} clock
 * @property {Input[]} inputs
 * @property {Signed} [signed]
 */

export class Attempt {
  #stage;
  #startsAt;
  #earlierPausesMs = 0;
  /** @type {number | null} */
  #pausedAt = null;
  #handling;

  /**
   * @param {Header} header
   * @param {Stage | undefined} stage
   * @param {number} startsAt when the clock reads 0, by `performance.now()`
   */
  constructor(header, stage, startsAt) {
    this.header = header;
    this.#stage = stage;
    this.#startsAt = startsAt;
    this.game = new Game(header, stage);
    this.#handling = new Handling(this.game, preferences());
    this.receipts = header.ticket ? new Receipts(header.ticket) : null;
  }

  /**
   * The game as it was saved, with its clock behind. Follow this with `catchUp` or `pauseAtClock`.
   * @param {Snapshot} snapshot @param {Stage | undefined} stage
   */
  static restore({ header, startedAt, pausedMs, clock, inputs, signed }, stage) {
    const attempt = new Attempt(header, stage, performance.now() - (Date.now() - startedAt));
    attempt.#earlierPausesMs = pausedMs;
    attempt.receipts = header.ticket ? new Receipts(header.ticket, signed) : null;
    attempt.#replay(inputs, clock);
    return attempt;
  }

  get isLive() {
    return Boolean(this.header.ticket);
  }

  get isPaused() {
    return this.#pausedAt !== null;
  }

  /** All pauses so far, the present one included. */
  get pausedMs() {
    const present = this.#pausedAt === null ? 0 : performance.now() - this.#pausedAt;
    return this.#earlierPausesMs + present;
  }

  /** How much longer than a score's own clock the server lets it take: see docs/api.md. */
  get allowedLagMs() {
    return 2000 + this.game.clock / 100;
  }

  /** How far the game is behind the wall clock. Negative during the countdown. */
  get behindMs() {
    return performance.now() - this.#startsAt - this.pausedMs - this.game.clock;
  }

  catchUp() {
    if (this.#pausedAt !== null) return;
    this.#handling.advance(this.game.clock + Math.floor(this.behindMs));
    this.receipts?.collect(this.game.clock, this.#handling.inputs);
  }

  /** @param {Command} command @param {number} [chargedMs] */
  press(command, chargedMs) {
    this.catchUp();
    this.#handling.press(command, chargedMs);
  }

  /** @param {Command} command */
  release(command) {
    this.catchUp();
    this.#handling.release(command);
  }

  releaseAll() {
    this.catchUp();
    this.#handling.releaseAll();
  }

  pause() {
    this.releaseAll();
    this.pauseAtClock();
  }

  /** Count the time that the game is behind as part of a pause, instead of playing it. */
  pauseAtClock() {
    this.#pausedAt ??= performance.now() - this.behindMs;
  }

  /** See `Receipts.askForFinal`. */
  proveEnd() {
    this.receipts?.askForFinal(this.game.clock, this.#handling.inputs);
  }

  resume() {
    this.#earlierPausesMs = this.pausedMs;
    this.#pausedAt = null;
    this.#handling.timing = preferences();
    this.receipts?.dropFinal();
  }

  quit() {
    this.catchUp();
    this.#handling.quit();
  }

  /** Take back the last piece of a puzzle. `game` is then a new object, and is paused. */
  undo() {
    const run = { ...this.header, inputs: this.#handling.inputs };
    const { game, inputs } = undoPiece(run, this.#stage, this.game.clock);
    this.game = game;
    this.#handling = new Handling(game, preferences(), inputs);
    this.#pausedAt = null;
    this.pauseAtClock();
  }

  /** Drop what was played from this time on. `game` is then a new object, and is paused. @param {number} clock */
  cutAt(clock) {
    this.pauseAtClock();
    this.#replay(
      this.#handling.inputs.filter(([stamp]) => stamp < clock),
      clock,
    );
  }

  /** The claim makes the server reject a game that it replays differently from what was seen. */
  run() {
    const { inputs, timing } = this.#handling;
    const meta = { das: timing.das, arr: timing.arr };
    const claim = this.game.result();
    return { ...this.header, meta, inputs, claim, client: CLIENT, ...this.proof() };
  }

  /** @returns {{receipts?: string[]}} */
  proof() {
    const receipts = this.receipts?.list() ?? [];
    return receipts.length > 0 ? { receipts } : {};
  }

  /** @returns {Snapshot} */
  snapshot() {
    return {
      header: this.header,
      startedAt: Date.now() - (performance.now() - this.#startsAt),
      pausedMs: this.#earlierPausesMs,
      clock: this.game.clock,
      inputs: this.#handling.inputs,
      signed: this.receipts?.signed,
    };
  }

  /** @param {Input[]} inputs @param {number} clock */
  #replay(inputs, clock) {
    this.game = new Game(this.header, this.#stage);
    for (const [stamp, action] of inputs) {
      this.game.advance(stamp);
      this.game.apply(action);
    }
    this.game.advance(clock);
    this.#handling = new Handling(this.game, preferences(), inputs);
    if (this.#pausedAt === null) this.#handling.releaseAll();
  }
}
