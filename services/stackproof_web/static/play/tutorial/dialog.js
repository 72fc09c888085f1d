/** A game's tutorial, one lesson at a time. */

import { loadStage } from "../../catalog.js";
import { fill, h } from "../../dom.js";
import { controllerUnder } from "../../signals.js";
import { closeButton, openDialog } from "../../ui/forms.js";
import { loaded } from "../../ui/states.js";
import { button } from "../cards.js";
import { Scene } from "../tetradrop/scene.js";
import { demo } from "./demo.js";
import { LESSONS } from "./lessons.js";

/** @import { Mode } from "../../catalog.js" */

/** @param {Mode} mode any mode of the game @param {AbortSignal} signal */
export function tutorialButton(mode, signal) {
  const element = button("How to play", () => openTutorial(mode, signal), "small");
  element.ariaLabel = `How to play ${mode.game}`;
  return element;
}

/** @param {Mode} mode @param {AbortSignal} pageSignal */
function openTutorial(mode, pageSignal) {
  const lessons = LESSONS[mode.family];
  const body = h("div", { class: "stack lesson", "aria-live": "polite" });
  const back = button("Back", () => show(index - 1));
  const next = button("Next", () => show(index + 1), "primary");
  let index = 0;
  let showing = new AbortController();

  /** @param {number} wanted */
  function show(wanted) {
    if (wanted === lessons.length) return dialog.close();
    index = Math.max(0, wanted);
    showing.abort();
    showing = controllerUnder(pageSignal);
    const lesson = lessons[index];
    fill(
      body,
      h("div", { class: "lesson-picture" }, picture(lesson, showing.signal)),
      h("p", { class: "eyebrow" }, `${index + 1} of ${lessons.length}`),
      h("h3", null, lesson.title),
      h("p", { class: "muted" }, lesson.text),
    );
    back.ariaDisabled = String(index === 0);
    fill(next, index === lessons.length - 1 ? "Done" : "Next");
  }

  const dialog = openDialog(`How to play ${mode.game}`, (close) => [
    body,
    h(
      "div",
      { class: "row spread" },
      closeButton(close, "Close"),
      h("div", { class: "row" }, back, next),
    ),
  ]);
  dialog.dataset.family = mode.family;
  dialog.addEventListener("close", () => showing.abort());
  show(0);
  next.focus();
}

/** @param {import("./lessons.js").Lesson} lesson @param {AbortSignal} signal */
function picture({ script, stage = "", table }, signal) {
  if (script) return demo([script], signal);
  if (table) {
    const row = (/** @type {string[]} */ cells, /** @type {"th" | "td"} */ tag) =>
      h("tr", null, ...cells.map((cell) => h(tag, null, cell)));
    const [head, ...rows] = table;
    const body = h("tbody", null, ...rows.map((cells) => row(cells, "td")));
    return h("div", { class: "table" }, h("table", null, h("thead", null, row(head, "th")), body));
  }
  const load = async () => new Scene((await loadStage("tetradrop", stage)).layout).element;
  return loaded("the stage", [stage], load, (scene) => scene);
}
