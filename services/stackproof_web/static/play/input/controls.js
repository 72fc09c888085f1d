/** Keyboard, touch and gamepad, joined into one stream of commands going down and up. */

import { padBindings, preferences } from "../preferences.js";
import { COMMAND_IDS, commandFor, DEFAULT_KEYS, keyOf } from "./bindings.js";
import { connectedPads, layoutOf, pressedInputs } from "./gamepad.js";
import { learnKeyName } from "./key-names.js";

/** @import { Command } from "./bindings.js" */
/** @typedef {keyof typeof DEFAULT_KEYS} KeyFamily */

/**
 * @typedef {object} Listener
 * @property {(command: Command, source: string) => void} press
 * @property {(command: Command) => void} release
 * @property {() => void} releaseAll
 * @property {() => boolean} isPlaying whether keys belong to the game rather than to a menu
 */

/** @param {string} source */
export const isGamepad = (source) => source.startsWith("pad ");

/** The set of keys that a family of modes is played with. @param {string} family */
export function keyFamily(family) {
  return /** @type {KeyFamily} */ (family in DEFAULT_KEYS ? family : "zone");
}

/**
 * The commands that mean something in this game.
 * @param {import("../../engine/index.js").Game} game @param {{canRestart: boolean}} options
 */
export function commandsOf({ rules, stage }, { canRestart }) {
  /** @type {Partial<Record<Command, boolean>>} */
  const has = { flip: rules.actions.includes("flip"), undo: Boolean(stage), restart: canRestart };
  return COMMAND_IDS.filter((command) => has[command] ?? true);
}

export class Controls {
  #family;
  #listener;
  /** By the key, finger or button holding it. @type {Map<string, {command: Command, since: number}>} */
  #down = new Map();
  /** What the pads held at the last poll. @type {Set<string>} */
  #padSources = new Set();

  /** @param {KeyFamily} family @param {Listener} listener @param {AbortSignal} signal */
  constructor(family, listener, signal) {
    this.#family = family;
    this.#listener = listener;
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    addEventListener("keyup", (event) => this.up(event.code), { signal });
    // The key-up of a key that was held when focus left goes to another window.
    addEventListener(
      "blur",
      () => {
        this.#down.clear();
        listener.releaseAll();
      },
      { signal },
    );
  }

  /** @param {string} source @param {Command} command */
  down(source, command) {
    if (this.#down.has(source)) return;
    this.#down.set(source, { command, since: performance.now() });
    this.#listener.press(command, source);
  }

  /** @param {string} source */
  up(source) {
    const command = this.#down.get(source)?.command;
    this.#down.delete(source);
    if (command && !this.held().some((other) => other.command === command)) {
      this.#listener.release(command);
    }
  }

  /** What is down now, in the order that it was pressed. */
  held() {
    return [...this.#down.values()];
  }

  /** Gamepads have no events, so call this often. A pad that is unplugged releases its buttons. */
  pollGamepads() {
    const before = this.#padSources;
    const now = new Map(
      connectedPads().flatMap((pad) =>
        pressedInputs(pad).map((input) => [`pad ${pad.index} ${input}`, { pad, input }]),
      ),
    );
    this.#padSources = new Set(now.keys());
    for (const source of before) if (!now.has(source)) this.up(source);
    if (isDialogOpen()) return;
    for (const [source, { pad, input }] of now) {
      const command = !before.has(source) && commandFor(padBindings(layoutOf(pad)), input);
      if (command) this.down(source, command);
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    learnKeyName(event);
    const command = commandFor(preferences().keys[this.#family], keyOf(event.code));
    if (!command || event.metaKey || (event.ctrlKey && command === "restart")) return;
    if (isDialogOpen() || (!this.#listener.isPlaying() && operatesThePage(event))) return;
    event.preventDefault();
    if (!event.repeat) this.down(event.code, command);
  }
}

function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/** Between games, these keys keep their usual meanings. @param {KeyboardEvent} event */
function operatesThePage({ code, ctrlKey, altKey, shiftKey, target }) {
  const onControl = target instanceof Element && target.matches("a, button");
  const activates = onControl && (code === "Enter" || code === "Space");
  return activates || code === "Tab" || ctrlKey || altKey || shiftKey;
}
