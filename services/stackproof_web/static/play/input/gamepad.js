/**
 * Gamepads as sets of named inputs: "Button3", "Axis0-", "HatLeft".
 *
 * A pad without the standard mapping may report its D-pad as buttons, as two axes, or as one axis
 * that encodes eight directions (a hat).
 */

import { stepButtons } from "./step-bindings.js";

/** @import { Bindings } from "./bindings.js" */
/** @typedef {Pick<Gamepad, "id" | "index" | "mapping" | "axes" | "buttons">} Pad */

export const STANDARD = "standard";
const AXIS_THRESHOLD = 0.6;
/** A hat's values run from -1 (up) clockwise to 1 (up and left). At rest it reads over 1. */
const HAT_DIRECTIONS = "Up,Up Right,Right,Down Right,Down,Down Left,Left,Up Left".split(",");
const HAT_AT_REST = 1.1;

/** @type {Bindings} */
const STANDARD_BINDINGS = {
  left: ["Button14", "Axis0-"],
  right: ["Button15", "Axis0+"],
  cw: ["Button1"],
  ccw: ["Button0"],
  flip: ["Button3"],
  soft: ["Button13", "Axis1+"],
  hard: ["Button12"],
  hold: ["Button4", "Button5"],
  undo: ["Button2"],
  pause: ["Button9"],
  hide: [],
  restart: ["Button8"],
};

/** @type {Bindings} */
const OTHER_BINDINGS = {
  ...STANDARD_BINDINGS,
  left: ["HatLeft", "Axis0-"],
  right: ["HatRight", "Axis0+"],
  soft: ["HatDown", "Axis1+"],
  hard: ["HatUp", "Axis1-"],
};

const STANDARD_BUTTONS = [
  "A",
  "B",
  "X",
  "Y",
  "LB",
  "RB",
  "LT",
  "RT",
  "Back",
  "Start",
  "L3",
  "R3",
].concat(["↑", "↓", "←", "→"].map((arrow) => `D-pad ${arrow}`));
const STANDARD_AXES = ["Left stick", "Right stick"].flatMap((stick) => [
  [`${stick} ←`, `${stick} →`],
  [`${stick} ↑`, `${stick} ↓`],
]);

/** The axes seen to be hats, as "pad id/axis". @type {Set<string>} */
const hats = new Set();

/** @returns {Pad[]} */
export function connectedPads() {
  return [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
}

/** Standard pads share their bindings. Every other model has its own. @param {Pad} pad */
export function layoutOf({ mapping, id }) {
  return mapping === STANDARD ? STANDARD : id;
}

/** @param {"pads" | "stepPads"} setting for falling pieces, or for Tetradrop @param {string} layout */
export function defaultPadBindings(setting, layout) {
  const falling = layout === STANDARD ? STANDARD_BINDINGS : OTHER_BINDINGS;
  return setting === "pads" ? falling : stepButtons(falling);
}

/** The inputs that are pressed now. @param {Pad} pad */
export function pressedInputs({ id, buttons, axes }) {
  const pressed = buttons.flatMap((button, index) => (button.pressed ? [`Button${index}`] : []));
  for (const [index, value] of axes.entries()) {
    if (value > HAT_AT_REST) {
      hats.add(`${id}/${index}`);
    } else if (hats.has(`${id}/${index}`)) {
      const directions = HAT_DIRECTIONS[Math.round((value + 1) * 3.5)].split(" ");
      pressed.push(...directions.map((direction) => `Hat${direction}`));
    } else if (Math.abs(value) > AXIS_THRESHOLD) {
      pressed.push(`Axis${index}${value < 0 ? "-" : "+"}`);
    }
  }
  return pressed;
}

/** @param {string} layout @param {string} input */
export function padInputName(layout, input) {
  const [, kind, number, sign] = /^(Button|Axis)(\d+)([+-]?)$/.exec(input) ?? [];
  if (!kind) return input.replace("Hat", "D-pad ").replace(/ \w/, (start) => start.toLowerCase());
  const index = Number(number);
  const standard = sign ? STANDARD_AXES[index]?.[sign === "-" ? 0 : 1] : STANDARD_BUTTONS[index];
  return (layout === STANDARD && standard) || `${kind} ${index + 1} ${sign}`.trim();
}
