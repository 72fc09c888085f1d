/** One game against the wall clock: it keeps the engine up to time and writes the run. */

import { currentVersion, Game } from "../engine/index.js";
import { Handling } from "./input/handling.js";
import { preferences } from "./preferences.js";
import { Receipts } from "./upload/receipts.js";

/** @import { Command } from "./input/bindings.js" */
/** @typedef {{seed?: string, ticket?: string}} Deal */
/** @typedef {import("../catalog.js").Stage & import("../engine/game.js").Stage} Stage */

export const CLIENT = "stackproof-web/1";

export class Round {
  #startedAt = performance.now();
  #earlierPausesMs = 0;
  /** @type {number | null} */
  #pausedAt = null;
  #header;
  #handling;

  /** The clock starts now. @param {string} mode @param {Deal} deal @param {Stage} [stage] */
  constructor(mode, { seed, ticket }, stage) {
    const { das, arr } = preferences();
    const meta = { das, arr };
    this.#header = { mode, rules: currentVersion(mode), seed, stage: stage?.id, ticket, meta };
    this.game = new Game({ mode, seed }, stage);
    this.#handling = new Handling(this.game, meta);
    this.receipts = ticket ? new Receipts(ticket) : null;
  }

  get isLive() {
    return Boolean(this.#header.ticket);
  }

  /** All pauses so far, the present one included. */
  get pausedMs() {
    const present = this.#pausedAt === null ? 0 : performance.now() - this.#pausedAt;
    return this.#earlierPausesMs + present;
  }

  catchUp() {
    if (this.#pausedAt !== null) return;
    this.#handling.advance(Math.floor(performance.now() - this.#startedAt - this.pausedMs));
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
    this.#pausedAt ??= performance.now();
  }

  resume() {
    this.#earlierPausesMs = this.pausedMs;
    this.#pausedAt = null;
  }

  quit() {
    this.catchUp();
    this.#handling.quit();
  }

  /** The claim makes the server reject a game that it replays differently from what was seen. */
  run() {
    const { inputs } = this.#handling;
    return { ...this.#header, inputs, claim: this.game.result(), client: CLIENT, ...this.proof() };
  }

  /** @returns {{receipts?: string[]}} */
  proof() {
    return this.receipts?.signed.length ? { receipts: [...this.receipts.signed] } : {};
  }
}
