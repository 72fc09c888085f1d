/** The page around a falling-piece game: its bar, the screen with a card over it, the touch buttons. */

import { fill, h } from "../../dom.js";
import { currentSession } from "../../session.js";
import { html, show } from "../../view.js";
import { button, linkButton, pressPrimary } from "../cards.js";
import { icon } from "../icons.js";
import { keyFamily } from "../input/controls.js";
import { touchpad, wantsTouchpad } from "../input/touchpad.js";
import { preferences } from "../preferences.js";
import { closeSettings, openSettings } from "../settings/dialog.js";
import { Screen } from "../view/screen.js";
import { keyGuide } from "./cards.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Game } from "../../engine/index.js" */
/** @import { Child } from "../../view.js" */
/** @import { Command } from "../input/bindings.js" */
/** @import { Controls } from "../input/controls.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Contest, Phase } from "./contest.js" */

/**
 * @typedef {object} Options
 * @property {Mode} mode
 * @property {Contest} contest
 * @property {Controls} controls
 * @property {Command[]} commands
 * @property {(command: Command) => void} press
 */

export class GameLayout {
  /** Holds the screen and the cards. Anything else that belongs beside the matrix goes in here. */
  stage = h("div", { class: "game-stage" });
  #options;
  #signal;
  #game;
  #isDealt = false;
  /** @type {() => Child} */
  #card = () => null;
  /** Whether the card waits until the last cascade has been seen. */
  #isCardDue = false;
  #status = h("span", { class: "badge" });
  #overlay = h("div", { class: "game-overlay" });
  #touch = h("div", { class: "contents" });

  /** @param {Options} options @param {Game} game @param {AbortSignal} signal */
  constructor(options, game, signal) {
    const { mode, contest, commands, press } = options;
    this.#options = options;
    this.#signal = signal;
    this.#game = game;
    this.screen = new Screen(game);
    /** @param {"undo" | "pause"} command @param {string} label */
    const barButton = (command, label) =>
      commands.includes(command) &&
      button([icon(command), label], () => press(command), "small quiet");
    const bar = html`<header class="game-bar">
      ${linkButton([icon("left"), "Back"], contest.exit.href, "small quiet")}
      <h1>${contest.title}</h1>
      ${this.#status}${barButton("undo", "Undo")}${barButton("pause", "Pause")}
    </header>`;
    const veil = h("button", { class: "game-veil", onclick: () => press("hide") }, "Show");
    this.element = h(
      "div",
      { class: "game", "data-family": mode.family, "data-puzzle": mode.puzzle },
      bar,
      this.stage,
      this.#touch,
      veil,
    );
    fill(this.stage, this.screen.element, this.#overlay);
    this.#drawTouchpad();
    signal.addEventListener("abort", () => show(this.#overlay, null));
  }

  /** @param {Game} game @param {Attempt} [attempt] none while the game is a placeholder */
  showGame(game, attempt) {
    this.#game = game;
    this.#isDealt = Boolean(attempt ?? game.stage);
    this.screen.show(game);
    if (!currentSession()) this.showStatus("Trial mode");
    else if (!attempt || game.stage) this.showStatus("");
    else this.showStatus(attempt.isLive ? "Live" : "Offline", attempt.isLive ? "good" : "warn");
  }

  /** @param {Phase} phase @param {() => Child} card */
  showPhase(phase, card) {
    this.element.dataset.phase = phase;
    this.element.classList.remove("hidden");
    if (phase === "over" && currentSession()) this.showStatus("");
    if (phase === "starting" || phase === "playing") closeSettings();
    const { activeElement } = document;
    // A button that kept the focus would take the next Space for itself.
    if (activeElement instanceof HTMLElement && !activeElement.closest("dialog"))
      activeElement.blur();
    this.#card = card;
    this.#isCardDue = phase === "over" && this.screen.matrix.isAnimating;
    show(this.#overlay, null);
    this.redrawCard();
    this.drawFrame(0);
  }

  get hasCard() {
    return this.#overlay.hasChildNodes();
  }

  redrawCard() {
    if (!this.#isCardDue && !this.#signal.aborted) show(this.#overlay, this.#card());
  }

  /** @param {number} elapsed */
  drawFrame(elapsed) {
    this.screen.draw(elapsed, { dealt: this.#isDealt });
    if (!this.#isCardDue || this.screen.matrix.isAnimating) return;
    this.#isCardDue = false;
    this.redrawCard();
  }

  /** @param {string} text @param {string} [tone] */
  showStatus(text, tone = "warn") {
    this.#status.className = `badge ${tone}`;
    fill(this.#status, text);
  }

  pressPrimary() {
    pressPrimary(this.#overlay);
  }

  toggleHidden() {
    this.element.classList.toggle("hidden");
  }

  keyGuide() {
    const { mode, commands, contest } = this.#options;
    const listed = commands.filter((each) => contest.canPause || !["pause", "hide"].includes(each));
    return !wantsTouchpad() && keyGuide(preferences().keys[keyFamily(mode.family)], listed);
  }

  settingsButton() {
    const family = keyFamily(this.#options.mode.family);
    return button("Settings", () => openSettings(family, () => this.#applySettings()));
  }

  /** Some settings are read only when the screen is built. */
  #applySettings() {
    const old = this.screen.element;
    this.screen = new Screen(this.#game);
    old.replaceWith(this.screen.element);
    this.#drawTouchpad();
    this.redrawCard();
    /** @type {HTMLElement | null} */ (this.#overlay.querySelector(".game-card"))?.focus();
  }

  #drawTouchpad() {
    const { controls, commands } = this.#options;
    fill(this.#touch, wantsTouchpad() && touchpad(controls, commands));
  }
}
