/** Finesse faults as a list, and as a mark on a replay's matrix. */

import { fill, h } from "../dom.js";
import { cellsOf, WIDTH } from "../engine/index.js";
import { formatCount, formatTime } from "../format.js";
import { colourOf } from "../play/view/blocks.js";
import { html } from "../view.js";

/** @import { Game } from "../engine/index.js" */
/** @import { Child } from "../view.js" */
/** @import { Fault, Key } from "./finesse.js" */

/** @type {Record<Key, string>} */
const KEY_NAMES = {
  das_left: "DAS ←",
  das_right: "DAS →",
  left: "←",
  right: "→",
  cw: "CW",
  ccw: "CCW",
  flip: "180",
};
const MOST_KEYS_SHOWN = 12;

/**
 * @param {Fault[]} faults
 * @param {number} pieces in the whole game
 * @param {(fault: Fault, label: string) => Child} opener a link or a button that shows the fault
 */
export function faultList(faults, pieces, opener) {
  const extra = faults.reduce((sum, each) => sum + each.pressed.length - each.shortest.length, 0);
  const total = `${formatCount(faults.length, "fault")} in ${formatCount(pieces, "piece")}`;
  const items = faults.map(
    (fault) => html`<li>
      <div>${opener(fault, `Piece ${fault.number}`)}${placePicture(fault)}</div>
      ${routes(fault)}
    </li>`,
  );
  return html`<section class="finesse">
    <h3>Finesse</h3>
    <p class="muted">${total}${extra > 0 && `, ${formatCount(extra, "key")} too many`}.</p>
    ${items.length > 0 && html`<ol>${items}</ol>`}
  </section>`;
}

/** While a piece with a fault is in play, this outlines its place and, in a pause, gives its keys. */
export class FaultMark {
  element = h("div", { class: "fault-mark" });
  #faults;
  /** @type {Fault | undefined} */
  #shown;

  /** @param {Fault[]} faults */
  constructor(faults) {
    this.#faults = faults;
  }

  /** @param {Game} game @param {boolean} isPaused */
  draw({ pieces, clock }, isPaused) {
    this.element.classList.toggle("paused", isPaused);
    const fault = this.#faults.find(({ number, from }) => number === pieces + 1 && from <= clock);
    if (fault === this.#shown) return;
    this.#shown = fault;
    if (!fault) return fill(this.element);
    const cells = cellsOf(fault.piece).map(([x, y]) => h("i", { style: { "--x": x, "--y": y } }));
    const title = h("b", null, `Finesse fault at ${formatTime(fault.from, 1)}`);
    fill(this.element, cells, h("div", { class: "fault-note" }, title, routes(fault)));
  }
}

/** @param {Fault} fault */
function routes({ pressed, shortest }) {
  return html`<dl class="fault-keys">
    <dt>Pressed</dt><dd>${keyCaps(pressed)}</dd>
    <dt>Shortest</dt><dd class="shortest">${shortest.length > 0 ? keyCaps(shortest) : "just drop"}</dd>
  </dl>`;
}

/** @param {Key[]} keys */
function keyCaps(keys) {
  const more = keys.length - MOST_KEYS_SHOWN;
  const caps = keys.slice(0, MOST_KEYS_SHOWN).map((key) => html`<kbd>${KEY_NAMES[key]}</kbd>`);
  return [caps, more > 0 && `and ${more} more`];
}

/** The piece in its columns. @param {Fault} fault */
function placePicture({ piece }) {
  const cells = cellsOf(piece);
  const floor = Math.min(...cells.map(([, y]) => y));
  const label = `${piece.shape} piece, from column ${Math.min(...cells.map(([x]) => x)) + 1}`;
  const blocks = cells.map(
    ([x, y]) => html`<rect x=${x + 0.05} y=${3.05 - (y - floor)} width="0.9" height="0.9" />`,
  );
  return html`<svg viewBox="0 0 ${WIDTH} 4" role="img" aria-label=${label} fill=${colourOf(piece)}>${blocks}</svg>`;
}
