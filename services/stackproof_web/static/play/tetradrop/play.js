/** Playing a Tetradrop stage by click, key or gamepad. */

import { url } from "../../api.js";
import { fill, h, svg } from "../../dom.js";
import { formatCount } from "../../format.js";
import { currentSession } from "../../session.js";
import { closeButton, openDialog } from "../../ui/forms.js";
import { explain } from "../../ui/states.js";
import { html, show } from "../../view.js";
import { Music } from "../audio/music.js";
import { sounds } from "../audio/sounds.js";
import { stageGoal } from "../blurbs.js";
import {
  actions,
  button,
  card,
  figureList,
  leaderboardLink,
  linkButton,
  pressPrimary,
} from "../cards.js";
import { everyFrame } from "../frames.js";
import { icon } from "../icons.js";
import { commandFor } from "../input/bindings.js";
import { Controls, pressesAControl } from "../input/controls.js";
import { keyName } from "../input/key-names.js";
import { preferences } from "../preferences.js";
import { openSettings } from "../settings/dialog.js";
import { Verdict } from "../upload/verdict.js";
import { Attempt } from "./attempt.js";
import { legend, placed, Scene } from "./scene.js";
import { path } from "./sprites.js";
import { clickTargets, describeStep, keysForStep, stepFor } from "./steps.js";

/** @import { Mode, Stage } from "../../catalog.js" */
/** @import { StepCommand } from "../input/step-bindings.js" */
/** @import { Step } from "./steps.js" */
/** @typedef {{mode: Mode, stage: Stage, nextStagePath?: string, signal: AbortSignal}} Options */

export class TetradropPlay {
  #options;
  #attempt;
  #scene;
  #music;
  #figures = h("div", { "aria-live": "polite" });
  #steps = h("div", { class: "drop-steps", role: "group", "aria-label": "Legal steps" });
  #trouble = h("p", { class: "notice bad", role: "alert" });
  #overlay = h("div", { class: "game-overlay" });
  #buttons = h("div", { class: "drop-buttons" });
  /** @type {Controls<StepCommand>} */
  #controls;
  /** Keys pressed while a step is with the server wait their turn. @type {Promise<unknown>} */
  #turn = Promise.resolve();
  #showCard = () => {};

  /** @param {Options} options */
  constructor(options) {
    const { mode, stage, signal } = options;
    this.#options = options;
    this.#attempt = new Attempt(mode, stage.id, signal);
    this.#scene = new Scene(stage.layout);
    this.#music = new Music("tetradrop", signal);
    this.element = h(
      "div",
      { class: "drop stack", "data-family": "tetradrop", onmousedown: keepFocusOffButtons },
      h(
        "header",
        { class: "game-bar" },
        h(
          "a",
          { class: "button small quiet", href: url`/play/${mode.id}` },
          icon("left"),
          "Stages",
        ),
        h("h1", null, stage.name),
        this.#buttons,
      ),
      h(
        "div",
        { class: "row spread" },
        h("p", { class: "muted" }, stage.hint || stageGoal(stage)),
        this.#figures,
      ),
      h("div", { class: "game-stage" }, this.#scene.element, this.#overlay),
      this.#trouble,
      this.#steps,
      legend(stage.layout),
    );
    const press = (/** @type {StepCommand} */ command) => this.#carryOut(command);
    this.#controls = new Controls("tetradrop", { press, takesKey }, signal);
  }

  async begin() {
    this.#turn = this.#attempt.begin();
    await this.#turn;
    this.#draw();
    everyFrame(() => this.#controls.pollGamepads(), this.#options.signal);
  }

  #drawButtons() {
    /** @param {import("../../view.js").Child} label @param {"undo" | "restart"} command */
    const commandButton = (label, command) => {
      const key = preferences().keys.tetradrop[command][0];
      const isIdle = command === "undo" && !this.#attempt.canUndo;
      const onclick = () => this.#carryOut(command);
      return html`<button type="button" class="small" aria-disabled=${isIdle} onClick=${onclick}>
        ${label}${key && html`<kbd class="wide-only">${keyName(key)}</kbd>`}
      </button>`;
    };
    const settings = () => openSettings("tetradrop", () => this.#drawSteps());
    show(this.#buttons, [
      commandButton([icon("undo"), "Undo"], "undo"),
      commandButton([icon("ccw"), "Restart"], "restart"),
      button([icon("settings"), "Settings"], settings, "small"),
    ]);
  }

  /** @param {StepCommand} command */
  #carryOut(command) {
    if (command === "previous" || command === "next") return this.#moveChoice(command);
    if (command === "take") return this.#takeChoice();
    const isAltered = this.#controls.held().some((held) => held.command === "alter");
    this.#inTurn(async () => {
      if (command === "restart" || command === "undo") {
        await this.#attempt[command]();
        return this.#draw();
      }
      const step = stepFor(isAltered ? `alter+${command}` : command, this.#attempt.position.legal);
      if (step) await this.#take(step, command === "ground" && step.action === "fall");
    });
  }

  /** @param {"previous" | "next"} way */
  #moveChoice(way) {
    const buttons = [...this.#steps.querySelectorAll("button")];
    const at = buttons.findIndex((each) => each.matches(":focus"));
    buttons.at(way === "next" ? (at + 1) % buttons.length : Math.max(at, 0) - 1)?.focus();
  }

  #takeChoice() {
    pressPrimary(this.#overlay);
    /** @type {HTMLElement | null} */ (this.#steps.querySelector(":focus"))?.click();
  }

  /** A click means the step as it was shown, so it lapses if the position has changed. @param {Step} step */
  #choose(step) {
    this.#inTurn(async () => this.#attempt.position.legal.includes(step) && this.#take(step));
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    this.#turn = this.#turn.then(work).catch((error) => {
      if (this.#options.signal.aborted) return;
      fill(this.#trouble, `That step was not taken. ${explain(error)}`);
    });
  }

  /** @param {Step} step */
  async #take(step, toTheGround = false) {
    this.#music.play();
    const [verb] = step.action.split(" ");
    if (verb === "drop" || verb === "detonate") sounds.clear(1, 0);
    else sounds[step.target ? "lock" : step.standing ? "shift" : "turn"]();
    await this.#attempt.take(step.action, () => this.#draw(), { toTheGround });
    if (this.#attempt.position.state.won) this.#finish();
  }

  #draw() {
    const { state, legal, result } = this.#attempt.position;
    const targets = clickTargets(legal);
    this.#scene.show(
      state,
      targets.map(({ at }) => at),
    );
    fill(
      this.#scene.marks,
      targets.map(({ at, steps }) => placed(at, this.#mark(steps))),
    );
    this.#drawSteps();
    const { par } = this.#options.stage;
    fill(this.#figures, figureList({ Moves: result.moves, Par: par, "Keys left": state.keys }));
    this.element.dataset.stepsTaken = String(result.steps);
    fill(this.#trouble);
    this.#showCard = () => {};
    show(this.#overlay, null);
  }

  #drawSteps() {
    const { state, legal } = this.#attempt.position;
    const bindings = preferences().keys.tetradrop;
    const hadFocus = this.#steps.contains(document.activeElement);
    fill(
      this.#steps,
      legal.map((step) => this.#stepButton(step, keysForStep(step, legal, bindings))),
      legal.length === 0 && !state.won && h("p", { class: "muted" }, "You are stuck. Undo a step."),
    );
    if (hadFocus) this.#steps.querySelector("button")?.focus({ preventScroll: true });
    this.#drawButtons();
  }

  /** @param {Step[]} steps all at one place */
  #mark(steps) {
    const [first] = steps;
    const kind = steps.some(({ wins }) => wins) ? "wins" : first.target ? "acts" : "";
    const onclick = () => (steps.length === 1 ? this.#choose(first) : this.#ask(steps));
    return svg(
      "g",
      { class: `drop-mark ${kind}`, "data-steps": steps.map(({ action }) => action), onclick },
      svg("title", null, steps.map(({ action }) => describeStep(action)).join(", or ")),
      // Narrower than a cell, so that marks half a cell apart can each be hit.
      path("reach", "M2.5 0h5v10h-5z"),
      path("sign", first.target ? "M1 1h8v8H1z" : "M5 3.4a1.6 1.6 0 1 0 .01 0z"),
    );
  }

  /** @param {Step[]} steps */
  #ask(steps) {
    openDialog("Which step?", (close) =>
      h(
        "div",
        { class: "drop-steps", onclick: close },
        steps.map((step) => this.#stepButton(step)),
        closeButton(close),
      ),
    );
  }

  /** @param {Step} step @param {string[]} [keys] */
  #stepButton(step, keys) {
    return h(
      "button",
      { type: "button", "data-step": step.action, onclick: () => this.#choose(step) },
      describeStep(step.action),
      step.cost === 0 && h("span", { class: "badge" }, "free"),
      keys && h("kbd", null, keys.map(keyName).join(" ")),
    );
  }

  #finish() {
    const { mode, stage, nextStagePath: next, signal } = this.#options;
    const { moves, steps } = this.#attempt.position.result;
    const verdict = new Verdict(mode, this.#attempt.run(), currentSession()?.id, () =>
      this.#showCard(),
    );
    const ending = () =>
      card(
        moves <= stage.par ? "Complete, at par" : "Complete",
        html`<p class="game-result figure">${formatCount(moves, "move")}</p>`,
        figureList({ Par: stage.par, Steps: steps }),
        verdict.view(),
        actions(
          next && linkButton("Next stage", next, "primary"),
          button("Play again", () => this.#carryOut("restart"), next ? "" : "primary"),
          linkButton("Watch", verdict.watchPath),
          leaderboardLink(mode, stage.id, verdict.record),
        ),
      );
    this.#showCard = () => show(this.#overlay, ending());
    verdict.upload(signal);
    sounds.won();
    this.#showCard();
  }
}

/** The browser keeps its shortcuts, unless the player has bound their modifier. @param {KeyboardEvent} event */
function takesKey(event) {
  /** @param {string} key */
  const isFree = (key) =>
    event.getModifierState(key) && !commandFor(preferences().keys.tetradrop, key);
  return !pressesAControl(event) && !["Control", "Alt"].some(isFree);
}

/** A clicked button that kept the focus would take the next Space for itself. @param {MouseEvent} event */
function keepFocusOffButtons(event) {
  if (!(event.target instanceof Element && event.target.closest("button"))) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
