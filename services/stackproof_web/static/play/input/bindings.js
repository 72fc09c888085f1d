/** Which key does what. Keys are stored by position (`KeyboardEvent.code`), whatever the layout. */

import { STEP_COMMANDS, STEP_KEYS } from "./step-bindings.js";

/** @typedef {keyof typeof COMMANDS} Command of a falling-piece game */
/** @typedef {Record<string, string[]>} Bindings for each command, its keys or gamepad inputs */
/** @typedef {keyof typeof DEFAULT_KEYS} KeyFamily */

export const COMMANDS = {
  left: "Move left",
  right: "Move right",
  cw: "Rotate right",
  ccw: "Rotate left",
  flip: "Half turn",
  soft: "Soft drop",
  hard: "Hard drop",
  hold: "Hold",
  undo: "Undo",
  pause: "Pause",
  hide: "Pause and hide",
  restart: "Restart",
};

export const COMMAND_IDS = /** @type {Command[]} */ (Object.keys(COMMANDS));

const MENU_KEYS = { pause: ["Escape"], hide: ["F1", "F2"], restart: ["KeyR"] };

/** A command without a default key is one that the family's games do not have. */
export const DEFAULT_KEYS = /** @satisfies {Record<string, Bindings>} */ ({
  zone: {
    left: ["ArrowLeft"],
    right: ["ArrowRight"],
    cw: ["ArrowUp", "KeyX"],
    ccw: ["Control", "KeyZ"],
    flip: ["KeyA"],
    soft: ["ArrowDown"],
    hard: ["Space"],
    hold: ["Shift", "KeyC"],
    undo: [],
    ...MENU_KEYS,
  },
  merge: {
    left: ["ArrowLeft", "KeyA"],
    right: ["ArrowRight", "KeyD"],
    cw: ["ArrowUp", "KeyW"],
    ccw: ["KeyZ"],
    flip: [],
    soft: ["ArrowDown", "KeyS"],
    hard: ["Space", "Shift"],
    hold: ["KeyC"],
    undo: ["Backspace", "KeyU"],
    ...MENU_KEYS,
  },
  tetradrop: STEP_KEYS,
});

/** @param {KeyFamily} family @returns {Record<string, string>} */
export function commandNames(family) {
  return family === "tetradrop" ? STEP_COMMANDS : COMMANDS;
}

/** The left and right Shift are one key, and so are the other modifiers. @param {string} code */
export function keyOf(code) {
  return code.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$1");
}

/** @param {Bindings} bindings @param {string} key */
export function commandFor(bindings, key) {
  return Object.keys(bindings).find((command) => bindings[command].includes(key));
}

/**
 * Put a key in one of a command's slots, taking it from any other. Null empties the slot.
 * @param {Bindings} bindings @param {string} command @param {number} slot @param {string | null} key
 */
export function rebind(bindings, command, slot, key) {
  const changed = { ...bindings };
  for (const id of Object.keys(bindings)) {
    const keys = bindings[id].map((each) => (each === key ? "" : each));
    if (id === command) keys[slot] = key ?? "";
    changed[id] = keys.filter(Boolean);
  }
  return changed;
}

/**
 * Each command keeps its stored keys. One that has no entry, because it is newer than the stored
 * settings, gets those of its default keys that the player has not given to something else.
 * @param {Bindings} defaults @param {any} stored
 */
export function usableBindings(defaults, stored) {
  /** @param {unknown} keys */
  const areKeys = (keys) => Array.isArray(keys) && keys.every((key) => typeof key === "string");
  const commands = Object.keys(defaults);
  const kept = commands.filter((id) => areKeys(stored?.[id]));
  const taken = kept.flatMap((id) => stored[id]);
  const entries = commands.map((id) => [
    id,
    kept.includes(id) ? stored[id] : defaults[id].filter((key) => !taken.includes(key)),
  ]);
  return /** @type {Bindings} */ (Object.fromEntries(entries));
}
