/** Keyboard, touch and gamepad, joined into one stream of commands going down and up. */

import { padBindings, preferences } from "../preferences.js";
import { COMMAND_IDS, commandFor, DEFAULT_KEYS, keyOf } from "./bindings.js";
import { connectedPads, layoutOf, pressedInputs } from "./gamepad.js";
import { learnKeyName } from "./key-names.js";

/** @import { Command, KeyFamily } from "./bindings.js" */

/**
 * @template C the game's commands
 * @typedef {object} Listener
 * @property {(command: C, source: string) => void} press
 * @property {(command: C) => void} [release]
 * @property {() => void} [releaseAll]
 * @property {(event: KeyboardEvent) => boolean} takesKey rather than leaving it to the page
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

/** @template {string} [C=Command] */
export class Controls {
  #family;
  #listener;
  /** By the key, finger or button holding it. @type {Map<string, {command: C, since: number}>} */
  #down = new Map();
  /** What the pads held at the last poll. @type {Set<string>} */
  #padSources = new Set();

  /** @param {KeyFamily} family @param {Listener<C>} listener @param {AbortSignal} signal */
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
        listener.releaseAll?.();
      },
      { signal },
    );
  }

  /** @param {string} source @param {C} command */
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
      this.#listener.release?.(command);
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
      const bindings = padBindings(this.#family, layoutOf(pad));
      const command = !before.has(source) && commandFor(bindings, input);
      if (command) this.down(source, /** @type {C} */ (command));
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    learnKeyName(event);
    const command = commandFor(preferences().keys[this.#family], keyOf(event.code));
    if (!command || event.metaKey || (event.ctrlKey && command === "restart")) return;
    if (isDialogOpen() || !this.#listener.takesKey(event)) return;
    event.preventDefault();
    if (!event.repeat) this.down(event.code, /** @type {C} */ (command));
  }
}

function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/** Between games, these keys keep their usual meanings. @param {KeyboardEvent} event */
export function operatesThePage(event) {
  const { code, ctrlKey, altKey, shiftKey } = event;
  return pressesAControl(event) || code === "Tab" || ctrlKey || altKey || shiftKey;
}

/** @param {KeyboardEvent} event */
export function pressesAControl({ code, target }) {
  const onControl = target instanceof Element && target.matches("a, button");
  return onControl && (code === "Enter" || code === "Space");
}
