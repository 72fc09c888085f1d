/**
 * From presses and releases to a game's inputs, and the log of them.
 *
 * Auto-repeat runs on the game's own millisecond clock, so how often `advance` is called (the
 * screen's frame rate) cannot change the game.
 */

/** @import { Game, Input } from "../../engine/index.js" */
/** @import { Command } from "./bindings.js" */
/** @typedef {Input[1]} Action */

/**
 * All in milliseconds.
 * @typedef {object} Timing
 * @property {number} das how long a direction is held before it repeats
 * @property {number} arr between repeats; 0 slides to the wall
 * @property {number} dasCut how long repeats wait after a turn or a new piece
 * @property {number} softDrop between rows, where the rules leave that to the player; 0 is instant
 * @property {number} dropGuard how long hard drop is ignored after a piece locked by itself
 */

const MAX_INPUTS = 250_000;
const TURNS = ["cw", "ccw", "flip"];

export class Handling {
  #game;
  /**
   * The held directions, latest last. That one repeats; the other keeps its charge.
   * @type {{side: "left" | "right", repeatAt: number}[]}
   */
  #held = [];
  #cutUntil = 0;
  #guardedUntil = 0;
  /** When a held soft drop next moves the piece. */
  #descendAt = Infinity;

  /** @param {Game} game @param {Timing} timing @param {Input[]} inputs the game's log so far */
  constructor(game, timing, inputs = []) {
    this.#game = game;
    this.timing = timing;
    this.inputs = inputs;
  }

  /** @param {number} time */
  advance(time) {
    const game = this.#game;
    while (game.clock < time && !game.end) {
      const { pieces } = game;
      game.advance(game.clock + 1);
      if (game.pieces > pieces) this.#afterSelfLock();
      this.#repeat();
    }
  }

  /** @param {Command} command @param {number} chargedMs how long it has been down already */
  press(command, chargedMs = 0) {
    const { clock } = this.#game;
    if (command === "left" || command === "right") {
      this.#letGo(command);
      this.#held.push({ side: command, repeatAt: clock + this.timing.das - chargedMs });
      this.#apply(command);
    } else if (command === "soft") {
      this.#startSoftDrop();
    } else if (this.#accepts(command) && (command !== "hard" || clock >= this.#guardedUntil)) {
      this.#apply(command);
    }
    this.#repeat();
  }

  /** @param {Command} command */
  release(command) {
    if (command === "soft") {
      this.#descendAt = Infinity;
      if (this.#game.softDrop) this.#apply("soft_off");
    }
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

  /** @param {string} action @returns {action is Action} */
  #accepts(action) {
    return this.#game.rules.actions.some((own) => own === action);
  }

  #startSoftDrop() {
    if (!this.#accepts("down")) {
      if (!this.#game.softDrop) this.#apply("soft_on");
    } else if (this.#descendAt === Infinity) {
      this.#descendAt = this.#game.clock + this.timing.softDrop;
      this.#apply("down");
    }
  }

  /** @param {Command} command */
  #letGo(command) {
    this.#held = this.#held.filter(({ side }) => side !== command);
  }

  /** Sideways comes first at every row, so that even an instant soft drop can slip into a gap. */
  #repeat() {
    while (this.#repeatShift() || this.#repeatDescent());
  }

  /** A blocked repeat is not logged and stays due, so the piece moves as soon as it has room. */
  #repeatShift() {
    const held = this.#held.at(-1);
    const game = this.#game;
    if (!held || game.clock < Math.max(held.repeatAt, this.#cutUntil)) return false;
    if (!game.canShift(held.side === "left" ? -1 : 1)) return false;
    held.repeatAt = game.clock + this.timing.arr;
    this.#apply(`auto_${held.side}`);
    return true;
  }

  #repeatDescent() {
    const game = this.#game;
    if (game.clock < this.#descendAt || !game.canDescend()) return false;
    this.#descendAt = game.clock + this.timing.softDrop;
    this.#apply("auto_down");
    return true;
  }

  /** @param {Action} wanted */
  #apply(wanted) {
    const game = this.#game;
    if (game.end) return;
    // The server refuses a longer log, and a game cut short is better than one lost.
    const action = this.inputs.length === MAX_INPUTS - 1 ? "quit" : wanted;
    const { pieces, piece } = game;
    this.inputs.push([game.clock, action]);
    game.apply(action);
    const turnedOrSwapped = (TURNS.includes(action) || action === "hold") && game.piece !== piece;
    if (action === "hard" || turnedOrSwapped) this.#cutDas();
    if (action !== "hard" && game.pieces > pieces) this.#afterSelfLock();
  }

  #cutDas() {
    this.#cutUntil = this.#game.clock + this.timing.dasCut;
  }

  #afterSelfLock() {
    this.#cutDas();
    this.#guardedUntil = this.#game.clock + this.timing.dropGuard;
  }
}
