/** Tetradrop's objects, drawn on a cell of 10 by 10 units with y down. Colours are in the style sheet. */

import { svg } from "../../dom.js";

/**
 * @typedef {object} Thing
 * @property {string} kind
 * @property {number} x
 * @property {number} y
 * @property {"left" | "right" | "up" | "down"} [arrow]
 * @property {number} [fires]
 * @property {number} [circuit]
 * @property {number} [id]
 * @property {boolean} [off]
 * @property {boolean} [loomed]
 * @property {boolean} [unmagnetized]
 * @property {boolean} [pressed]
 * @property {boolean} [armed]
 */

const BOX = "M1.3.3h7.4q1 0 1 1v7.4q0 1-1 1H1.3q-1 0-1-1V1.3q0-1 1-1z";
const BALL = "M5 .4a4.6 4.6 0 1 0 .01 0z";
const SLAB = "M0 0h10v10H0z";

/** A name, what it does, its body and the lines on it. @type {Record<string, string[]>} */
export const KINDS = {
  standard: ["Standard Block", "Push it, pull it, or Drop it to rise 5.", BOX, "M2.5 2.5h5v5h-5z"],
  super_hard: [
    "Super Hard Block",
    "Breaks only under a Drop after a fall of 7.",
    BOX,
    "M5 2l3 3-3 3-3-3z",
  ],
  sonic: [
    "Sonic Block",
    "Movable. A Drop lifts you 12.",
    BOX,
    "M2.5 5L5 2.5 7.5 5M2.5 7.7L5 5.2l2.5 2.5",
  ],
  dark: ["Dark Block", "Only a Bomb removes it.", BOX, "M3 3l4 4M7 3L3 7"],
  dense: ["Dense Block", "Nothing moves or breaks it.", BOX, "M2 3h6M2 5h6M2 7h6"],
  bubble: ["Bubble", "Movable. Three in a line vanish.", BALL, "M2.5 4.5a2.6 2.6 0 0 1 2-2"],
  heavy_bubble: ["Heavy Bubble", "A Bubble that cannot be moved.", BALL, "M3.8 3.5h2.4l1 3.5H2.8z"],
  key: [
    "Key",
    "Drop every one to open the gate.",
    BOX,
    "M3.3 3.6a1.4 1.4 0 1 0 .01 0M4.7 5H8v1.6M6.5 5v1.2",
  ],
  key_button: ["Key Button", "A Drop fires its circuit, once.", BOX, "M2.5 2h5"],
  squashy_button: [
    "Squashy Button",
    "A Drop fires its circuit and lifts you 5.",
    BOX,
    "M2 2.6l1.5-1 1.5 1 1.5-1 1.5 1",
  ],
  switch: ["Switch", "Every Drop fires its circuit.", BOX, "M2.5 2.6h5M5 2.6l1.5-1.2"],
  pressure_button: [
    "Pressure Button",
    "On while anything rests on it.",
    "M1.5 0h7v2H10v8H0V2h1.5z",
    "M1.5 2.2h7",
  ],
  bomb: [
    "Bomb",
    "Drop it to blast its neighbours, or arm it for later.",
    "M5 1.8a4 4 0 1 0 .01 0z",
    "M6 2q.5-1.6 2.5-1.3M2.8 5.3a2.2 2.2 0 0 1 1.5-1.6",
  ],
  bouncer: [
    "Bouncer",
    "Throws you, or a block, along its arrow.",
    BOX,
    "M2.3 5h5.2M5.2 2.6L7.6 5 5.2 7.4",
  ],
  platform: ["Wired Platform", "Its circuit turns it on and off.", SLAB, ""],
  moving_platform: [
    "Moving Platform",
    "Put it anywhere on its track, at any time.",
    SLAB,
    "M0 8.5h10",
  ],
  barrier: [
    "Side Barrier",
    "Can be crossed only along its arrow.",
    SLAB,
    "M2 2.5L4.5 5 2 7.5M5.5 2.5L8 5 5.5 7.5",
  ],
  ionizer: [
    "Ionizer",
    "Restores the unmagnetized block below it.",
    "M0 0h10v7l-3 3H3L0 7z",
    "M5.8 1.5L3.7 5h2.6L4.2 8.5",
  ],
  dispenser: [
    "Bomb Dispenser",
    "Replaces its Bomb when it explodes.",
    "M0 0h10v10H7.5V8h-5v2H0z",
    "M5 2.4a1.8 1.8 0 1 0 .01 0",
  ],
};

const DEGREES = { right: 0, down: 90, left: 180, up: 270 };
const FLAGS = /** @type {const} */ (["off", "loomed", "unmagnetized", "pressed", "armed"]);

/** @param {string} kind @param {string} d @param {string} [transform] */
export const path = (kind, d, transform) => svg("path", { class: kind, d, transform });

/** @param {string} kind @param {number} x @param {number} y @param {string | number} words */
export const text = (kind, x, y, words) => svg("text", { class: kind, x, y }, words);

/** Each circuit has its own colour, spread round the wheel. @param {number | undefined} circuit */
export function circuitColour(circuit) {
  return circuit ? { "--paint": `hsl(${(circuit * 137 + 190) % 360} 80% 68%)` } : {};
}

/** @param {Omit<Thing, "x" | "y">} thing */
export function sprite(thing) {
  const [name, meaning, body, lines] = KINDS[thing.kind] ?? [thing.kind, "", BOX, ""];
  const flags = FLAGS.filter((flag) => thing[flag]);
  const platform = thing.kind.endsWith("platform");
  const number = thing.fires ?? thing.id ?? (platform ? thing.circuit : undefined);
  return svg(
    "g",
    {
      class: ["drop-thing", ...flags].join(" "),
      "data-kind": thing.kind,
      style: circuitColour(thing.fires ?? (platform ? thing.circuit : undefined)),
    },
    svg("title", null, `${[name, ...flags].join(", ")}. ${meaning}`),
    path("body", body),
    path("lines", lines, `rotate(${DEGREES[thing.arrow ?? "right"]} 5 5)`),
    number ? text("number", 5, thing.fires ? 8 : 6.7, number) : null,
    thing.loomed && path("loom", "M.5 3V.5H3M7 .5h2.5V3M9.5 7v2.5H7M3 9.5H.5V7"),
    thing.unmagnetized && text("tag", 7.8, 9.3, "m"),
    thing.circuit && !platform ? text("tag", 2.2, 9.3, thing.circuit) : null,
  );
}

export function character() {
  return svg(
    "g",
    { class: "drop-character" },
    path("body", "M3.5.8h3q2.6 0 2.6 2.6V10H6.2V8.6H3.8V10H.9V3.4Q.9.8 3.5.8z"),
    path("visor", "M3.9 2.7h3.2a1.4 1.4 0 0 1 0 2.8H3.9a1.4 1.4 0 0 1 0-2.8z"),
    path("eyes", "M5 3.8v.6M7 3.8v.6"),
  );
}

export function door() {
  return svg(
    "g",
    { class: "drop-door" },
    svg("title", null, "Door"),
    path("", "M2 10V1h6v9M6.5 5.5v1"),
  );
}

export function gate() {
  return svg(
    "g",
    { class: "drop-gate" },
    svg("title", null, "Gate"),
    path("arch", "M1 10V4.5a4 4 0 0 1 8 0V10"),
    path("bars", "M3.6 1v9M6.4 1v9M1 6h8"),
  );
}
