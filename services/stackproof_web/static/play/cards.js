/** The parts from which the cards over a game are made. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { url, withQuery } from "../api.js";
import { formatCount } from "../format.js";
import { component, html } from "../view.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Child } from "../view.js" */

/** The card itself takes the focus, so that a last frantic Space presses no button. Enter does. */
const Card = component((/** @type {{title: string, content: Child}} */ { title, content }) => {
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => section.current?.focus({ preventScroll: true }), []);
  /** @param {KeyboardEvent} event */
  const onKeyDown = ({ key, repeat, target }) => {
    if (key === "Enter" && !repeat && target === section.current) pressPrimary(section.current);
  };
  return html`<section class="game-card stack" role="dialog" aria-label=${title} tabindex="-1"
    ref=${section} onKeyDown=${onKeyDown}>
    <h2>${title}</h2>
    ${content}
  </section>`;
});

/** @param {string} title @param {...Child} content */
export function card(title, ...content) {
  return Card({ key: title, title, content: /** @type {Child} */ (content) });
}

/** Press the main button of the card in this element. @param {HTMLElement | null} element */
export function pressPrimary(element) {
  /** @type {HTMLElement | null | undefined} */ (element?.querySelector(".primary"))?.click();
}

/** @param {Child} label @param {() => void} onClick */
export function button(label, onClick, kind = "") {
  return html`<button type="button" class=${kind} onClick=${() => onClick()}>${label}</button>`;
}

/** @param {Child} label @param {string} href */
export function linkButton(label, href, kind = "") {
  return html`<a class="button ${kind}" href=${href}>${label}</a>`;
}

/** @param {...Child} buttons */
export function actions(...buttons) {
  return html`<div class="game-actions">${buttons}</div>`;
}

/** The board that a run is on. @param {Mode} mode @param {string} [stage] @param {any} [record] */
export function leaderboardLink(mode, stage, record) {
  const timing = !mode.puzzle && record?.timing === "offline" ? "any" : null;
  const division = record?.division === "bot" ? "bot" : null;
  const href = withQuery(url`/leaderboards/${mode.id}`, { stage, timing, division });
  return linkButton("Leaderboard", href);
}

/** @param {Record<string, Child>} figures */
export function figureList(figures) {
  const items = Object.entries(figures).map(
    ([name, value]) =>
      html`<div><dt class="eyebrow">${name}</dt><dd class="figure">${value}</dd></div>`,
  );
  return html`<dl class="game-figures">${items}</dl>`;
}

/** How far an unfinished game got. @param {{lines?: number, max_tile?: number}} result */
export function describeProgress({ lines = 0, max_tile }) {
  if (max_tile === undefined) return formatCount(lines, "line");
  return max_tile ? `a ${max_tile} tile` : "no merged tile";
}
