/** The player's settings as this browser has them. Anything unusable becomes its default. */

import { SONGS } from "./audio/songs.js";
import { DEFAULT_KEYS, usableBindings } from "./input/bindings.js";
import { defaultPadBindings } from "./input/gamepad.js";
import { readStored, store } from "./storage.js";

/** @import { Bindings, KeyFamily } from "./input/bindings.js" */
/** @typedef {Parameters<typeof defaultPadBindings>[0]} PadSetting */
/** @typedef {ReturnType<typeof usablePreferences>} Preferences */
/** @typedef {keyof Preferences} Name */

export const RANGES = {
  das: { min: 0, max: 1000, initial: 150 },
  arr: { min: 0, max: 200, initial: 30 },
  dasCut: { min: 0, max: 500, initial: 0 },
  softDrop: { min: 0, max: 500, initial: 30 },
  dropGuard: { min: 0, max: 500, initial: 120 },
  previews: { min: 1, max: 5, initial: 5 },
  effectsVolume: { min: 0, max: 10, initial: 7 },
  musicVolume: { min: 0, max: 10, initial: 4 },
};

/** @param {any} stored */
export function usablePreferences(stored) {
  const numbers = Object.entries(RANGES).map(([name, { min, max, initial }]) => {
    const value = stored?.[name];
    return [
      name,
      Number.isFinite(value) ? Math.min(max, Math.max(min, Math.round(value))) : initial,
    ];
  });
  /** @param {string} name @param {string[]} choices the first is the default @returns {string} */
  const choice = (name, choices) => (choices.includes(stored?.[name]) ? stored[name] : choices[0]);
  /** @param {PadSetting} name @returns {Record<string, Bindings>} */
  const pads = (name) =>
    Object.fromEntries(
      Object.entries(stored?.[name] ?? {}).map(([layout, bindings]) => [
        layout,
        usableBindings(defaultPadBindings(name, layout), bindings),
      ]),
    );
  return {
    .../** @type {Record<keyof typeof RANGES, number>} */ (Object.fromEntries(numbers)),
    song: choice("song", ["auto", ...Object.keys(SONGS), "off"]),
    touch: choice("touch", ["auto", "on", "off"]),
    ghost: stored?.ghost !== false,
    particles: stored?.particles !== false,
    broadcast: stored?.broadcast === true,
    keys: {
      zone: usableBindings(DEFAULT_KEYS.zone, stored?.keys?.zone),
      merge: usableBindings(DEFAULT_KEYS.merge, stored?.keys?.merge),
      tetradrop: usableBindings(DEFAULT_KEYS.tetradrop, stored?.keys?.tetradrop),
    },
    /** By layout, for the pads that the player has changed. */
    pads: pads("pads"),
    stepPads: pads("stepPads"),
  };
}

let current = usablePreferences(readStored("preferences"));
/** @type {Set<(changedHere: Name[]) => void>} */
const listeners = new Set();

globalThis.addEventListener?.("storage", ({ key }) => {
  if (key !== null && !key.endsWith(".preferences")) return;
  current = usablePreferences(readStored("preferences"));
  for (const listener of listeners) listener([]);
});

export function preferences() {
  return current;
}

/** The falling-piece games share a pad's buttons. @param {KeyFamily} family @returns {PadSetting} */
export function padSetting(family) {
  return family === "tetradrop" ? "stepPads" : "pads";
}

/** @param {KeyFamily} family @param {string} layout */
export function padBindings(family, layout) {
  const setting = padSetting(family);
  return current[setting][layout] ?? defaultPadBindings(setting, layout);
}

/**
 * An undefined value goes back to its default.
 * @param {Partial<Preferences>} changes
 * @param {{byPlayer?: boolean}} [options] false for what comes from the account
 */
export function setPreferences(changes, { byPlayer = true } = {}) {
  current = usablePreferences({ ...current, ...changes });
  store("preferences", current);
  const names = byPlayer ? /** @type {Name[]} */ (Object.keys(changes)) : [];
  for (const listener of listeners) listener(names);
}

/**
 * @param {(changedHere: Name[]) => void} listener gets those that the player changed in this tab
 * @param {AbortSignal} [signal]
 */
export function onPreferencesChange(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** Whether the device asks for no decorative movement. */
export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
