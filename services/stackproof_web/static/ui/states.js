/** What a page shows in place of its content: loading, nothing there, or a failure. */

import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../api.js";
import { formatCode, formatMoment, formatSentence } from "../format.js";
import { component, html, show } from "../view.js";

/** @import { Child } from "../view.js" */

const TOAST_MS = 6000;

/** @param {string} what */
export function loading(what) {
  return html`<div class="state loading" role="status">
    <span class="falling" aria-hidden="true"><i /><i /><i /><i /></span>
    Loading ${what}…
  </div>`;
}

/**
 * @param {string} title
 * @param {Child} [advice]
 * @param {Child} [action]
 */
export function empty(title, advice, action) {
  return html`<div class="state"><h2>${title}</h2>${advice && html`<p>${advice}</p>`}${action}</div>`;
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failure(error, retry) {
  const isFinal = error instanceof ApiError && !error.isTemporary;
  return html`<div class="state failed" role="alert">
    <h2>${isFinal && error.status === 404 ? "Not found" : "That did not load"}</h2>
    <p>${explain(error)}</p>
    ${!isFinal && html`<button type="button" onClick=${retry}>Try again</button>`}
  </div>`;
}

/**
 * An error in a player's words, without the field names and ids that programs need. One that is
 * our own bug also goes to the console.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof ApiError)) {
    console.error(error);
    return "Something went wrong on this page. Reloading may help.";
  }
  const plain = error.detail
    .replace(/(?<=^|; )[a-z_]+(?=: )/g, formatCode)
    .replace(/\b(run|match|tournament) [0-9a-f]{24}\b/g, "this $1");
  return plainSentence(plain);
}

/**
 * A clause of the API's as a sentence, with times in the reader's zone.
 * @param {string} clause
 */
export function plainSentence(clause) {
  return formatSentence(
    clause.replace(/ \([a-z]+_[a-z_]+\)/g, "").replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, formatMoment),
  );
}

/**
 * What `draw` makes of `load`'s answer, with the wait or a failure in its place until then.
 * @template Value
 * @param {string} what
 * @param {unknown[]} inputs It loads again when one of these changes.
 * @param {(signal: AbortSignal) => Promise<Value>} load
 * @param {(value: Value, reload: () => void) => Child} draw During a `reload` the old value stays.
 */
export function loaded(what, inputs, load, draw) {
  return Loaded({ key: JSON.stringify([what, inputs]), what, load, draw });
}

/**
 * @typedef {object} Loading
 * @property {string} what
 * @property {(signal: AbortSignal) => Promise<any>} load
 * @property {(value: any, reload: () => void) => Child} draw
 */
const Loaded = component((/** @type {Loading} */ { what, load, draw }) => {
  const [outcome, setOutcome] = useState(/** @type {{value?: any, error?: unknown}} */ ({}));
  const [attempt, setAttempt] = useState(0);
  const reload = () => setAttempt((count) => count + 1);
  useTask(
    async (signal) => {
      const settled = await load(signal).then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (!signal.aborted) setOutcome(settled);
    },
    [attempt],
  );
  if ("value" in outcome) return draw(outcome.value, reload);
  if (!outcome.error) return loading(what);
  return failure(outcome.error, () => {
    setOutcome({});
    reload();
  });
});

/**
 * An effect whose signal aborts when its inputs change or its view is removed.
 * @param {(signal: AbortSignal) => unknown} task
 * @param {unknown[]} inputs
 */
export function useTask(task, inputs) {
  useEffect(() => {
    const controller = new AbortController();
    task(controller.signal);
    return () => controller.abort();
  }, inputs);
}

/**
 * A short message in the corner, which screen readers announce.
 * @param {Child} message
 * @param {"good" | "warn" | "bad"} tone
 */
export function toast(message, tone = "good") {
  const note = document.createElement("p");
  note.className = `notice ${tone}`;
  show(note, message);
  document.getElementById("toasts")?.append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
