/** Playing a Tetradrop stage by click or by key. */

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
import { actions, button, card, figureList, leaderboardLink, linkButton } from "../cards.js";
import { icon } from "../icons.js";
import { keyName, learnKeyName } from "../input/key-names.js";
import { Verdict } from "../upload/verdict.js";
import { Attempt } from "./attempt.js";
import { legend, placed, Scene } from "./scene.js";
import { path } from "./sprites.js";
import { clickTargets, describeStep, isStepKey, keyForStep, stepForKey } from "./steps.js";

/** @import { Mode, Stage } from "../../catalog.js" */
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
  #undo = this.#keyButton([icon("undo"), "Undo"], "KeyZ");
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
        this.#undo,
        this.#keyButton("Restart", "KeyR"),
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
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
  }

  async begin() {
    await this.#attempt.begin();
    this.#draw();
  }

  /** @param {import("../../view.js").Child} label @param {string} key */
  #keyButton(label, key) {
    const attributes = { type: "button", class: "small", onclick: () => this.#pressKey(key) };
    return h("button", attributes, label, h("kbd", null, keyName(key)));
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    learnKeyName(event);
    const key = (event.shiftKey ? "Shift+" : "") + event.code;
    const onControl = event.target instanceof Element && event.target.matches("a, button");
    const isOurs =
      isStepKey(key) ||
      ["KeyZ", "Backspace", "KeyR"].includes(key) ||
      (key === "Space" && !onControl);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A held key would queue up steps faster than the server answers them.
    if (!event.repeat) this.#pressKey(key);
  }

  /** @param {string} key */
  #pressKey(key) {
    this.#inTurn(async () => {
      if (key === "KeyR") await this.#attempt.restart();
      else if (key === "KeyZ" || key === "Backspace") await this.#attempt.undo();
      const step = stepForKey(key === "Space" ? "ArrowDown" : key, this.#attempt.position.legal);
      if (step) await this.#take(step, key === "Space" && step.action === "fall");
      else if (!this.#attempt.position.state.won) this.#draw();
    });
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
    const hadFocus = this.#steps.contains(document.activeElement);
    this.#scene.show(
      state,
      targets.map(({ at }) => at),
    );
    fill(
      this.#scene.marks,
      targets.map(({ at, steps }) => placed(at, this.#mark(steps))),
    );
    fill(
      this.#steps,
      legal.map((step) => this.#stepButton(step, keyForStep(step, legal))),
      legal.length === 0 && !state.won && h("p", { class: "muted" }, "You are stuck. Undo a step."),
    );
    if (hadFocus) this.#steps.querySelector("button")?.focus({ preventScroll: true });
    const { par } = this.#options.stage;
    fill(this.#figures, figureList({ Moves: result.moves, Par: par, "Keys left": state.keys }));
    this.#undo.ariaDisabled = String(!this.#attempt.canUndo);
    this.element.dataset.stepsTaken = String(result.steps);
    fill(this.#trouble);
    this.#showCard = () => {};
    show(this.#overlay, null);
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

  /** @param {Step} step @param {string} [key] */
  #stepButton(step, key) {
    const keys = key?.split("+").map(keyName).join(" ");
    return h(
      "button",
      { type: "button", "data-step": step.action, onclick: () => this.#choose(step) },
      describeStep(step.action),
      step.cost === 0 && h("span", { class: "badge" }, "free"),
      keys && h("kbd", null, keys),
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
          button("Play again", () => this.#pressKey("KeyR"), next ? "" : "primary"),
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

/** A clicked button that kept the focus would take the next Space for itself. @param {MouseEvent} event */
function keepFocusOffButtons(event) {
  if (!(event.target instanceof Element && event.target.closest("button"))) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
