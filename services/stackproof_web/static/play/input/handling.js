/**
 * From presses and releases to a game's inputs, and the log of them.
 *
 * Auto-repeat runs on the game's own millisecond clock, so how often `advance` is called (the
 * screen's frame rate) cannot change the game.
 */

/** @import { Game, Input } from "../../engine/index.js" */
/** @import { Action } from "../../engine/game.js" */
/** @import { Command } from "./bindings.js" */

const MAX_INPUTS = 250_000;

export class Handling {
  /** @type {Input[]} */
  inputs = [];
  #game;
  #das;
  #arr;
  /**
   * The held directions, latest last. That one repeats; the other keeps its charge.
   * @type {{side: "left" | "right", repeatAt: number}[]}
   */
  #held = [];

  /** @param {Game} game @param {{das: number, arr: number}} timing in ms; ARR 0 slides to the wall */
  constructor(game, { das, arr }) {
    this.#game = game;
    this.#das = das;
    this.#arr = arr;
  }

  /** @param {number} time */
  advance(time) {
    const game = this.#game;
    while (game.clock < time && !game.end) {
      game.advance(this.#held.length > 0 ? game.clock + 1 : time);
      this.#repeat();
    }
  }

  /** @param {Command} command @param {number} chargedMs how long it has been down already */
  press(command, chargedMs = 0) {
    if (command === "left" || command === "right") {
      this.#letGo(command);
      this.#held.push({ side: command, repeatAt: this.#game.clock + this.#das - chargedMs });
      this.#apply(command);
    } else if (command === "soft") {
      if (!this.#game.softDrop) this.#apply("soft_on");
    } else if (command === "cw" || command === "ccw" || command === "hard" || command === "hold") {
      this.#apply(command);
    }
    this.#repeat();
  }

  /** @param {Command} command */
  release(command) {
    if (command === "soft" && this.#game.softDrop) this.#apply("soft_off");
    this.#letGo(command);
    this.#repeat();
  }

  releaseAll() {
    this.#held = [];
    this.release("soft");
  }

  quit() {
    this.#apply("quit");
  }

  /** @param {Command} command */
  #letGo(command) {
    this.#held = this.#held.filter(({ side }) => side !== command);
  }

  /** A blocked repeat is not logged and stays due, so the piece moves as soon as it has room. */
  #repeat() {
    const held = this.#held.at(-1);
    const game = this.#game;
    while (held && game.clock >= held.repeatAt && game.canShift(held.side === "left" ? -1 : 1)) {
      this.#apply(`auto_${held.side}`);
      held.repeatAt = game.clock + this.#arr;
    }
  }

  /** @param {Action} wanted */
  #apply(wanted) {
    if (this.#game.end) return;
    // The server refuses a longer log, and a game cut short is better than one lost.
    const action = this.inputs.length === MAX_INPUTS - 1 ? "quit" : wanted;
    this.inputs.push([this.#game.clock, action]);
    this.#game.apply(action);
  }
}
