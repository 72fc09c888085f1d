/** A Tetradrop stage, drawn from the server's layout and state. It knows none of the rules. */

import { fill, h, svg } from "../../dom.js";
import { character, circuitColour, door, gate, KINDS, path, sprite, text } from "./sprites.js";

/** @import { Thing } from "./sprites.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} State
 * @property {Point & {standing: boolean, running: string | null, fallen: number}} character
 * @property {Thing[]} objects
 * @property {number[]} circuits
 * @property {number} keys
 * @property {boolean} won
 *
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Point} door
 * @property {Point} gate
 * @property {[number, number][]} platforms
 * @property {{id: number, width: number, positions: Point[]}[]} tracks
 * @property {(Point & {kind: string, text?: string, circuit?: number})[]} signs
 * @property {State} start
 */

export const CELL = 10;

/** The floor is at 0 and the stage rises into negative y, so it can grow upward. @param {Point} at */
export const corner = ({ x, y }) => [x * CELL, -(y + 1) * CELL];

/** @param {Point} at @param {...import("../../dom.js").Child} content */
export function placed(at, ...content) {
  return svg("g", { transform: `translate(${corner(at)})` }, ...content);
}

export class Scene {
  /** For what the player can click. */
  marks = svg("g");
  #layout;
  #picture = svg("svg", { role: "img" });
  #grid = path("drop-grid", "");
  #signs = svg("g");
  #things = svg("g");
  #character = character();
  #mover = svg("g", { class: "drop-mover" }, this.#character);
  #x;
  #scroller;
  #gateCue = h("button", {
    type: "button",
    class: "drop-cue small",
    hidden: true,
    onclick: () => this.#scrollTo(this.#layout.gate.x),
  });

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
    this.#x = layout.start.character.x;
    fill(
      this.#picture,
      this.#grid,
      layout.tracks.map(track),
      ground(layout.platforms),
      this.#signs,
      placed(layout.door, door()),
      placed(layout.gate, gate()),
      this.#things,
      this.#mover,
      this.marks,
    );
    const onscroll = () => this.#pointToGate();
    this.#scroller = h("div", { class: "drop-scene", onscroll }, this.#picture);
    this.element = h("div", { class: "drop-view" }, this.#scroller, this.#gateCue);
    // It has no size until it is on the page.
    new ResizeObserver(() => this.#followCharacter()).observe(this.#scroller);
    this.show(layout.start);
  }

  /** @param {State} state @param {Point[]} [alsoInView] */
  show(state, alsoInView = []) {
    const { width, height, signs } = this.#layout;
    const { x, y, running } = state.character;
    const highest = Math.max(
      ...[state.character, ...state.objects, ...alsoInView].map((at) => at.y),
    );
    const rows = Math.max(height, highest + 1);
    this.#picture.setAttribute("viewBox", `0 ${-rows * CELL} ${width * CELL} ${rows * CELL}`);
    this.#picture.setAttribute("aria-label", `You are at column ${x}, row ${y}.`);
    this.#picture.style.setProperty("--columns", String(width));
    this.#picture.style.setProperty("--rows", String(rows));
    this.#picture.classList.toggle("open", state.keys === 0);
    this.#grid.setAttribute("d", gridLines(width, rows));
    fill(
      this.#signs,
      signs.map((each) => sign(each, state.circuits)),
    );
    fill(
      this.#things,
      state.objects.map((thing) => placed(thing, sprite(thing))),
    );
    const [left, top] = corner({ x, y });
    this.#mover.style.translate = `${left}px ${top}px`;
    if (x !== this.#x) this.#character.classList.toggle("leftward", x < this.#x);
    this.#character.classList.toggle("running", Boolean(running));
    this.#x = x;
    this.#followCharacter();
  }

  /** A stage wider than the screen scrolls. */
  #followCharacter() {
    this.#scrollTo(this.#x);
    this.#pointToGate();
  }

  /** @param {number} column */
  #scrollTo(column) {
    this.#scroller.scrollLeft = this.#middleOf(column) - this.#scroller.clientWidth / 2;
  }

  /** @param {number} column */
  #middleOf(column) {
    return ((column + 0.5) / this.#layout.width) * this.#scroller.scrollWidth;
  }

  #pointToGate() {
    const { scrollLeft, clientWidth } = this.#scroller;
    const offset = this.#middleOf(this.#layout.gate.x) - scrollLeft;
    this.#gateCue.hidden = offset >= 0 && offset <= clientWidth;
    this.#gateCue.dataset.side = offset < 0 ? "left" : "right";
    fill(this.#gateCue, offset < 0 ? "← Gate" : "Gate →");
  }
}

/** What each kind of object in a stage does. @param {Layout} layout */
export function legend({ start }) {
  const examples = new Map(start.objects.map((thing) => [thing.kind, thing]));
  const wired = start.objects.find(({ kind, circuit }) => circuit && !kind.endsWith("platform"));
  /** @param {Omit<Thing, "x" | "y">} thing @param {string[]} words */
  const entry = (thing, [name, meaning]) =>
    h(
      "li",
      null,
      svg("svg", { viewBox: "0 0 10 10", "aria-hidden": true }, sprite(thing)),
      h("p", null, h("b", null, name), " ", meaning),
    );
  return h(
    "ul",
    { class: "drop-legend" },
    [...examples.values()]
      .filter(({ kind }) => kind in KINDS)
      .map(({ kind, fires, circuit }) =>
        entry({ kind, fires, circuit: kind === "platform" ? circuit : undefined }, KINDS[kind]),
      ),
    wired &&
      entry({ kind: wired.kind, circuit: wired.circuit, off: true }, [
        "Wired",
        "Its circuit turns it on and off. An outline is off.",
      ]),
    start.objects.some(({ loomed }) => loomed) &&
      entry({ kind: "standard", loomed: true }, ["Nailed Loom", "Fixes its block in place."]),
    start.objects.some(({ unmagnetized }) => unmagnetized) &&
      entry({ kind: "standard", unmagnetized: true }, ["Unmagnetized", "Its power is off."]),
  );
}

/** @param {number} columns @param {number} rows */
function gridLines(columns, rows) {
  const down = Array.from({ length: columns }, (_, x) => `M${x * CELL} 0v${-rows * CELL}`);
  const across = Array.from({ length: rows }, (_, y) => `M0 ${-y * CELL}h${columns * CELL}`);
  return [...down, ...across].join("");
}

/** @param {Layout["platforms"]} cells */
function ground(cells) {
  const solid = new Set(cells.map(String));
  const tops = cells.filter(([x, y]) => !solid.has(`${x},${y + 1}`));
  /** @param {Layout["platforms"]} some @param {number} depth */
  const slabs = (some, depth) =>
    some.map(([x, y]) => `M${corner({ x, y })}h${CELL}v${depth}h${-CELL}z`).join("");
  return [path("drop-ground", slabs(cells, CELL)), path("drop-turf", slabs(tops, 1))];
}

/** @param {Layout["tracks"][number]} track */
function track({ width, positions }) {
  const [first, last] = [positions[0], positions[positions.length - 1]];
  const end = { x: last.x + (first.y === last.y ? width - 1 : 0), y: last.y };
  return path("drop-track", `M${corner(first)}L${corner(end)}`, "translate(5 5)");
}

/** @param {Layout["signs"][number]} sign @param {number[]} fired */
function sign({ kind, x, y, text: words = "", circuit = 0 }, fired) {
  if (kind === "label") return placed({ x, y }, text("drop-label", 5, 6, words));
  const shape = kind === "lamp" ? "M5 2.5a2.5 2.5 0 1 0 .01 0z" : "M4.2 4.2h1.6v1.6H4.2z";
  const look = {
    class: `drop-sign ${fired.includes(circuit) ? "lit" : ""}`,
    style: circuitColour(circuit),
    d: shape,
  };
  return placed({ x, y }, svg("path", look));
}
