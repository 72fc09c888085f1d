/** What a page shows in place of its content: loading, nothing there, or a failure. */

import { ApiError } from "../api.js";
import { fill, h } from "../dom.js";
import { formatSentence } from "../format.js";

/** @import { Child } from "../dom.js" */

/** @param {string} what */
export function loading(what) {
  const cells = h(
    "span",
    { class: "falling", "aria-hidden": true },
    h("i"),
    h("i"),
    h("i"),
    h("i"),
  );
  return h("div", { class: "state loading", role: "status" }, cells, `Loading ${what}…`);
}

/**
 * @param {string} title
 * @param {Child} [advice]
 * @param {Child} [action]
 */
export function empty(title, advice, action) {
  const heading = h("h2", null, title);
  return h("div", { class: "state" }, heading, advice && h("p", null, advice), action);
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failure(error, retry) {
  const isFinal = error instanceof ApiError && !error.isTemporary;
  return h(
    "div",
    { class: "state failed", role: "alert" },
    h("h2", null, isFinal && error.status === 404 ? "Not found" : "That did not load"),
    h("p", null, explain(error)),
    !isFinal && h("button", { type: "button", onclick: retry }, "Try again"),
  );
}

/**
 * An error in a player's words. One that is our own bug also goes to the console.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof ApiError) return formatSentence(error.detail);
  console.error(error);
  return "Something went wrong on this page. Reloading may help.";
}

/**
 * Fill `element` with what `render` makes, showing the wait and any failure in its place.
 * @param {Element} element
 * @param {string} what
 * @param {AbortSignal} signal
 * @param {() => Promise<Child>} render
 */
export async function load(element, what, signal, render) {
  fill(element, loading(what));
  try {
    const content = await render();
    if (!signal.aborted) fill(element, content);
  } catch (error) {
    const retry = () => load(element, what, signal, render);
    if (!signal.aborted) fill(element, failure(error, retry));
  }
}

/**
 * A `load` that may be called again and again: each call abandons the one before it.
 * @param {Element} element
 * @param {string} what
 * @param {AbortSignal} signal
 * @returns {(render: (signal: AbortSignal) => Promise<Child>) => Promise<void>}
 */
export function loader(element, what, signal) {
  let latest = new AbortController();
  return (render) => {
    latest.abort();
    latest = new AbortController();
    const either = AbortSignal.any([signal, latest.signal]);
    return load(element, what, either, () => render(either));
  };
}

/**
 * A short message in the corner, which screen readers announce.
 * @param {Child} message
 * @param {"good" | "warn" | "bad"} tone
 */
export function toast(message, tone = "good") {
  const note = h("p", { class: `notice ${tone}` }, message);
  document.getElementById("toasts")?.append(note);
  setTimeout(() => note.remove(), 6000);
}
