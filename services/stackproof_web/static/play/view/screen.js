/** Everything a falling-piece game shows and sounds, for playing and for watching alike. */

import { h } from "../../dom.js";
import { sounds } from "../audio/sounds.js";
import { preferences } from "../preferences.js";
import { Callouts } from "./callouts.js";
import { Matrix } from "./matrix.js";
import { read, readingsFor, readProgress, readTimer } from "./readings.js";
import { Tray } from "./tray.js";

/** @import { Game, GameEvent } from "../../engine/game.js" */
/** @import { Reading } from "./readings.js" */

export class Screen {
  muted = false;
  matrix = new Matrix();
  #game;
  #hold = new Tray("Hold", 1);
  #next = new Tray("Next", preferences().previews);
  #callouts = new Callouts();
  #timer = h("p", { class: "screen-timer figure", role: "timer", "aria-label": "Game time" });
  #progress = h("i");
  /** @type {Map<Reading, HTMLElement>} */
  #figures = new Map();
  #lastShiftSound = 0;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    const { left, right } = readingsFor(game);
    this.matrix.element.append(h("div", { class: "matrix-progress" }, this.#progress));
    this.matrix.onImpact = (step) => this.#soundImpact(step);
    this.element = h(
      "div",
      { class: "screen", "data-family": game.rules.family },
      h(
        "div",
        { class: "screen-side left" },
        this.#hold.element,
        this.#callouts.element,
        this.#list(left),
      ),
      h("div", null, this.matrix.element, this.#timer),
      h("div", { class: "screen-side" }, this.#next.element, this.#list(right)),
    );
    this.show(game);
  }

  /** Follow this game from its present state. @param {Game} game */
  show(game) {
    this.#game = game;
    game.onEvent = (event) => this.#notice(event);
    this.matrix.reset();
    this.#callouts.element.replaceChildren();
  }

  /** @param {number} elapsed @param {Parameters<Matrix["draw"]>[2]} [moment] */
  draw(elapsed, moment) {
    const game = this.#game;
    this.matrix.draw(game, elapsed, moment);
    this.#hold.draw(game.held ? [game.held] : []);
    this.#hold.element.classList.toggle("spent", game.holdUsed);
    this.#next.draw(moment?.dealt === false ? [] : game.upcoming(this.#next.slots));
    this.#progress.style.scale = `1 ${readProgress(game)}`;
    write(this.#timer, readTimer(game));
    for (const [name, figure] of this.#figures) write(figure, read(name, game));
  }

  /** @param {Reading[]} names */
  #list(names) {
    const items = names.map((name) => {
      const figure = h("dd", { class: "figure", "data-reading": name });
      this.#figures.set(name, figure);
      return h("div", null, h("dt", { class: "eyebrow" }, name), figure);
    });
    return h("dl", { class: "readings" }, items);
  }

  /** @param {GameEvent} event */
  #notice(event) {
    this.matrix.notice(event);
    if (event.type === "lock") this.#callouts.announceLock(event.outcome);
    if (event.type === "level") this.#callouts.announce(`Level ${this.#game.level}`);
    if (event.type === "goal_reset") this.#callouts.announce("Too slow", "The goal starts again");
    if (!this.muted) this.#sound(event);
  }

  /** @param {GameEvent} event */
  #sound(event) {
    if (event.type === "shift") {
      // At ARR 0 a whole slide is one instant, and should be one click.
      if (performance.now() - this.#lastShiftSound > 15) sounds.shift();
      this.#lastShiftSound = performance.now();
    } else if (event.type === "end") {
      sounds[this.#game.end === "completed" ? "won" : "lost"]();
    } else {
      sounds[event.type === "goal_reset" ? "setback" : event.type]();
    }
    if (event.type === "lock" && (event.outcome.spin ?? "none") !== "none") sounds.spin();
  }

  /** @param {import("./cascade.js").Step} step */
  #soundImpact(step) {
    if (this.muted) return;
    if (step.kind === "clear") {
      sounds.clear(step.rows.length, this.#game.lastLock?.outcome.combo ?? 0);
    } else {
      sounds.merge(Math.log2(step.multiplier));
      if (step.blasts.length > 0) sounds.blast();
    }
  }
}

/** Writing the same text again would still cost a layout. @param {HTMLElement} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
