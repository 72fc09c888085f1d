/** A game's tutorial, one lesson at a time. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { get, url } from "../../api.js";
import { closeButton, openDialog } from "../../ui/forms.js";
import { loaded } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { Scene } from "../tetradrop/scene.js";
import { demo } from "./demo.js";
import { LESSONS } from "./lessons.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Lesson } from "./lessons.js" */

/** @param {Mode} mode any mode of the game */
export function tutorialButton(mode) {
  const title = `How to play ${mode.game}`;
  const open = () => {
    const dialog = openDialog(title, (close) => Tutorial({ lessons: LESSONS[mode.game], close }));
    dialog.dataset.family = mode.family;
  };
  return html`<button type="button" class="small" aria-label=${title} onClick=${open}>How to play</button>`;
}

const Tutorial = component((/** @type {{lessons: Lesson[], close: () => void}} */ props) => {
  const { lessons, close } = props;
  const [index, setIndex] = useState(0);
  const lesson = lessons[index];
  const isLast = index === lessons.length - 1;
  const back = () => setIndex(Math.max(0, index - 1));
  const next = () => (isLast ? close() : setIndex(index + 1));
  return [
    html`<div class="stack lesson" aria-live="polite">
      <div class="lesson-picture">${picture(lesson)}</div>
      <p class="eyebrow">${index + 1} of ${lessons.length}</p>
      <h3>${lesson.title}</h3>
      <p class="muted">${lesson.text}</p>
    </div>`,
    html`<div class="row spread">
      ${closeButton(close, "Close")}
      <div class="row">
        <button type="button" aria-disabled=${index === 0} onClick=${back}>Back</button>
        <button type="button" class="primary" autofocus onClick=${next}>${isLast ? "Done" : "Next"}</button>
      </div>
    </div>`,
  ];
});

const Demo = component((/** @type {{script: import("./script.js").Script}} */ { script }) => {
  const shown = useMemo(() => new AbortController(), []);
  useEffect(() => () => shown.abort(), []);
  return useMemo(() => demo([script], shown.signal), []);
});

/** @param {Lesson} lesson */
function picture({ title, script, stage = "", table }) {
  if (script) return Demo({ key: title, script });
  if (table) {
    const [head, ...rows] = table;
    return html`<div class="table"><table>
      <thead><tr>${head.map((cell) => html`<th>${cell}</th>`)}</tr></thead>
      <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table></div>`;
  }
  const load = async (/** @type {AbortSignal} */ signal) => {
    const { layout } = await get(url`/modes/tetradrop/stages/${stage}`, { signal });
    return new Scene(layout).element;
  };
  return loaded("the stage", [stage], load, (scene) => scene);
}
