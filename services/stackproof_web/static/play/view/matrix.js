/** The playfield: the stack, the falling piece and its ghost, and what a lock sets off. */

import { h } from "../../dom.js";
import { cellsOf, lockDelay, VISIBLE_ROWS, WIDTH } from "../../engine/index.js";
import { preferences } from "../preferences.js";
import { colourOf } from "./blocks.js";
import { Cascade } from "./cascade.js";
import { Effects } from "./effects.js";
import { Surface } from "./surface.js";

/** @import { Game, GameEvent } from "../../engine/game.js" */
/** @import { Step } from "./cascade.js" */

/** Pieces enter in the two rows above the frame. */
const ENTRY_ROWS = 2;
const DANGER_ROW = 16;

export class Matrix {
  /** Told of each merge or clear at the moment that it is seen. @type {(step: Step) => void} */
  onImpact = () => {};
  #surface;
  #effects;
  /** @type {Cascade | null} */
  #cascade = null;
  /** @type {unknown[]} */
  #drawn = [];

  /** @param {number} rows how many to frame; a tutorial shows fewer than all */
  constructor(rows = VISIBLE_ROWS) {
    this.#surface = new Surface(WIDTH, rows + ENTRY_ROWS, "The matrix");
    const style = { "--rows": rows };
    this.element = h("div", { class: "matrix", style }, this.#surface.canvas);
    this.#effects = new Effects(this.element);
  }

  get isAnimating() {
    return this.#cascade !== null;
  }

  /** Drop whatever is being animated, as after a jump in time. */
  reset() {
    this.#cascade = null;
    this.#effects.clear();
  }

  /** @param {GameEvent} event */
  notice(event) {
    if (event.type === "drop") this.#effects.trail(event.from, event.to);
    if (event.type !== "lock") return;
    const { steps } = event.outcome;
    this.#cascade?.advance(Infinity);
    this.#cascade = null;
    if (steps.length === 0) this.#effects.flash(event.piece);
    else if (event.piece.values) this.#cascade = new Cascade(steps, (step) => this.#impact(step));
    // A Zone player is already placing the next piece, so the board must be true at once.
    else this.#impact(steps[0]);
  }

  /**
   * @param {Game} game
   * @param {number} elapsed ms since the last frame
   * @param {{dealt?: boolean, still?: boolean}} [moment] `dealt` is false before the seed is known;
   *   a `still` picture marks the piece that locked last
   */
  draw(game, elapsed, { dealt = true, still = false } = {}) {
    const surface = this.#surface;
    const moving = this.#cascade !== null || !this.#effects.isIdle;
    // Most frames are the same as the last, and painting them would only drain a battery.
    const { piece, lockTimer, pieces, end } = game;
    const picture = [piece, lockTimer, pieces, end, dealt, still, moving, surface.wantedSize];
    if (!moving && picture.every((part, index) => part === this.#drawn[index])) return;
    this.#drawn = picture;
    this.#cascade?.advance(elapsed);
    if (this.#cascade?.finished) this.#cascade = null;
    if (!surface.begin()) return;
    if (this.#cascade) this.#cascade.draw(surface);
    else this.#drawStack(game, still);
    if (dealt && !end) this.#drawPiece(game);
    if (end === "topped_out" && !game.lastLock?.outcome.lockOut) surface.piece(piece);
    this.#effects.draw(surface, elapsed);
    this.element.classList.toggle("danger", game.board.rows[DANGER_ROW].some(Boolean));
  }

  /** @param {Game} game @param {boolean} still */
  #drawStack({ board, end, lastLock, rules, stage }, still) {
    const surface = this.#surface;
    // The winning piece of a Sprint clears itself away, so the last picture is the one just before.
    const [last] = lastLock?.outcome.steps ?? [];
    const frozen = end === "completed" && rules.targetLines && last?.kind === "clear" ? last : null;
    surface.board(frozen?.before ?? board);
    for (const y of frozen?.rows ?? []) surface.wash("#fff", 0.35, 0, y, WIDTH);
    if (lastLock && (frozen || (!last && (still || end)))) {
      for (const [x, y] of cellsOf(lastLock.piece)) surface.outline("#fff", x, y);
    }
    if (stage?.goal.kind !== "clear") return;
    board.rows.forEach((row, y) => {
      for (const [x, block] of row.entries()) if (block?.original) surface.outline("#fff", x, y);
    });
  }

  /** @param {Game} game */
  #drawPiece({ board, piece, lockTimer, rules, level }) {
    const landing = board.landing(piece);
    if (preferences().ghost) this.#surface.piece(landing, { ghost: true });
    this.#surface.piece(piece);
    if (landing.y < piece.y) return;
    const locking = lockTimer / lockDelay(rules, level);
    for (const [x, y] of cellsOf(piece)) this.#surface.wash("#fff", 0.4 * locking, x, y);
  }

  /** @param {Step} step */
  #impact(step) {
    const effects = this.#effects;
    if (step.kind === "clear") {
      effects.sweep(step);
    } else {
      for (const { to, value } of step.merges) {
        effects.sparks(...to, colourOf({ value }), 2 * Math.log2(value));
        if (value >= 128) effects.shake(Math.log2(value) / 8);
      }
      for (const centre of step.blasts) effects.blast(...centre);
    }
    this.onImpact(step);
  }
}
