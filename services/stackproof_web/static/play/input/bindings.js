/** Which key does what. Keys are named by position (`KeyboardEvent.code`), whatever the layout. */

/** @typedef {keyof typeof COMMANDS} Command */
/** @typedef {Record<Command, string[]>} Bindings */

export const COMMANDS = {
  left: "Move left",
  right: "Move right",
  cw: "Rotate right",
  ccw: "Rotate left",
  soft: "Soft drop",
  hard: "Hard drop",
  hold: "Hold",
  pause: "Pause",
  hide: "Pause and hide",
  restart: "Restart",
};

export const COMMAND_IDS = /** @type {Command[]} */ (Object.keys(COMMANDS));
export const KEYS_PER_COMMAND = 2;

const MENU_KEYS = { pause: ["Escape"], hide: ["F1", "F2"], restart: ["KeyR"] };

/** @type {Record<"zone" | "merge", Bindings>} */
export const DEFAULT_BINDINGS = {
  zone: {
    left: ["ArrowLeft"],
    right: ["ArrowRight"],
    cw: ["ArrowUp", "KeyX"],
    ccw: ["Control", "KeyZ"],
    soft: ["ArrowDown"],
    hard: ["Space"],
    hold: ["Shift", "KeyC"],
    ...MENU_KEYS,
  },
  merge: {
    left: ["ArrowLeft", "KeyA"],
    right: ["ArrowRight", "KeyD"],
    cw: ["ArrowUp", "KeyW"],
    ccw: ["KeyZ"],
    soft: ["ArrowDown", "KeyS"],
    hard: ["Space", "Shift"],
    hold: ["KeyC"],
    ...MENU_KEYS,
  },
};

/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Control: "Ctrl",
  Escape: "Esc",
};

/** The left and right Shift are one key, and so are the other modifiers. @param {string} code */
export function keyOf(code) {
  return code.replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$1");
}

/** @param {string} key */
export function keyName(key) {
  return KEY_NAMES[key] ?? key.replace(/^(Key|Digit)/, "").replace(/^Numpad/, "Num ");
}

/** @param {Bindings} bindings @param {string} key */
export function commandFor(bindings, key) {
  return COMMAND_IDS.find((command) => bindings[command].includes(key));
}

/**
 * Put a key in one of a command's slots, taking it from any other. Null empties the slot.
 * Space stays the hard drop.
 * @param {Bindings} bindings @param {Command} command @param {number} slot @param {string | null} key
 */
export function rebind(bindings, command, slot, key) {
  if (key === "Space" || bindings[command][slot] === "Space") return bindings;
  const changed = { ...bindings };
  for (const id of COMMAND_IDS) {
    const keys = bindings[id].map((each) => (each === key ? "" : each));
    if (id === command) keys[slot] = key ?? "";
    changed[id] = keys.filter(Boolean);
  }
  return changed;
}

/** @param {"zone" | "merge"} family @param {any} stored @returns {Bindings} */
export function usableBindings(family, stored) {
  /** @param {unknown} keys */
  const areKeys = (keys) => Array.isArray(keys) && keys.every((key) => typeof key === "string");
  const usable =
    COMMAND_IDS.every((id) => areKeys(stored?.[id])) && commandFor(stored, "Space") === "hard";
  return usable ? stored : DEFAULT_BINDINGS[family];
}
