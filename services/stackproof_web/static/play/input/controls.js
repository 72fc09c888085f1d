/** Keyboard, touch and gamepad, joined into one stream of commands going down and up. */

import { commandFor, keyOf } from "./bindings.js";

/** @import { Bindings, Command } from "./bindings.js" */

/**
 * @typedef {object} Listener
 * @property {(command: Command) => void} press
 * @property {(command: Command) => void} release
 * @property {() => void} releaseAll
 * @property {() => boolean} isPlaying whether keys belong to the game rather than to a menu
 */

/** Buttons of the standard gamepad layout. @type {Record<number, Command>} */
const GAMEPAD = {
  0: "ccw",
  1: "cw",
  4: "hold",
  5: "hold",
  8: "restart",
  9: "pause",
  12: "hard",
  13: "soft",
  14: "left",
  15: "right",
};

export class Controls {
  #listener;
  /** By the key, finger or button holding it. @type {Map<string, {command: Command, since: number}>} */
  #down = new Map();

  /** @param {Bindings} bindings @param {Listener} listener @param {AbortSignal} signal */
  constructor(bindings, listener, signal) {
    this.#listener = listener;
    addEventListener("keydown", (event) => this.#keyDown(event, bindings), { signal });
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
    this.#listener.press(command);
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

  /** Gamepads have no events; call this once a frame. */
  pollGamepads() {
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      for (const [button, command] of Object.entries(GAMEPAD)) {
        const source = `pad ${pad.index} ${button}`;
        if (pad.buttons[Number(button)]?.pressed) this.down(source, command);
        else this.up(source);
      }
    }
  }

  /** @param {KeyboardEvent} event @param {Bindings} bindings */
  #keyDown(event, bindings) {
    const command = commandFor(bindings, keyOf(event.code));
    if (!command || event.metaKey || (event.ctrlKey && command === "restart")) return;
    if (!this.#listener.isPlaying() && worksThePage(event)) return;
    event.preventDefault();
    if (!event.repeat) this.down(event.code, command);
  }
}

/** Between games, these keys keep their usual meanings. @param {KeyboardEvent} event */
function worksThePage({ code, ctrlKey, altKey, shiftKey, target }) {
  const onControl = target instanceof Element && target.matches("a, button");
  const activates = onControl && (code === "Enter" || code === "Space");
  return activates || code === "Tab" || ctrlKey || altKey || shiftKey;
}
