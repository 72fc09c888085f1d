/** The player's settings. They stay in this browser, and anything unusable becomes its default. */

import { SONGS } from "./audio/songs.js";
import { usableBindings } from "./input/bindings.js";
import { readStored, store } from "./storage.js";

/** @typedef {ReturnType<typeof usablePreferences>} Preferences */

export const RANGES = {
  das: { min: 0, max: 1000, initial: 150 },
  arr: { min: 0, max: 200, initial: 30 },
  previews: { min: 1, max: 5, initial: 5 },
  effectsVolume: { min: 0, max: 10, initial: 7 },
  musicVolume: { min: 0, max: 10, initial: 4 },
};

/** @param {any} stored */
export function usablePreferences(stored) {
  /** @param {keyof typeof RANGES} name */
  const number = (name) => {
    const { min, max, initial } = RANGES[name];
    const value = stored?.[name];
    return Number.isFinite(value) ? Math.min(max, Math.max(min, Math.round(value))) : initial;
  };
  /** @param {string} name @param {string[]} choices the first is the default @returns {string} */
  const choice = (name, choices) => (choices.includes(stored?.[name]) ? stored[name] : choices[0]);
  return {
    das: number("das"),
    arr: number("arr"),
    previews: number("previews"),
    effectsVolume: number("effectsVolume"),
    musicVolume: number("musicVolume"),
    song: choice("song", ["auto", ...Object.keys(SONGS), "off"]),
    touch: choice("touch", ["auto", "on", "off"]),
    ghost: stored?.ghost !== false,
    particles: stored?.particles !== false,
    keys: {
      zone: usableBindings("zone", stored?.keys?.zone),
      merge: usableBindings("merge", stored?.keys?.merge),
    },
  };
}

let current = usablePreferences(readStored("preferences"));

globalThis.addEventListener?.("storage", () => {
  current = usablePreferences(readStored("preferences"));
});

export function preferences() {
  return current;
}

/** An undefined value goes back to its default. @param {Partial<Preferences>} changes */
export function setPreferences(changes) {
  current = usablePreferences({ ...current, ...changes });
  store("preferences", current);
}

/** Whether the device asks for no decorative movement. */
export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
