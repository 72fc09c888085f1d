/**
 * What the player's own keyboard calls each key.
 *
 * Only Chromium tells a page the layout, and only over HTTPS. Elsewhere each name is learned from
 * the first press of its key, and is the US one until then.
 */

import { readStored, store } from "../storage.js";

/** @type {Record<string, string>} */
const US_NAMES = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Control: "Ctrl",
  Escape: "Esc",
  Backquote: "`",
  Backslash: "\\",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Equal: "=",
  Minus: "-",
  Period: ".",
  Quote: "'",
  Semicolon: ";",
  Slash: "/",
};

/** @type {Record<string, string>} */
const learned = { ...readStored("key-names") };

/** @param {string} key a `KeyboardEvent.code` */
export function keyName(key) {
  const usName = US_NAMES[key] ?? key.replace(/^(Key|Digit)/, "").replace(/^Numpad/, "Num ");
  return learned[key] ?? usName;
}

/** @param {KeyboardEvent} event */
export function learnKeyName({ code, key, shiftKey, altKey, ctrlKey }) {
  if (!shiftKey && !altKey && !ctrlKey) learn(code, key);
}

export async function loadKeyboardLayout() {
  /** @type {Map<string, string> | undefined} */
  const layout = await /** @type {any} */ (navigator).keyboard?.getLayoutMap().catch(() => {});
  for (const [code, character] of layout ?? []) learn(code, character);
}

/** @param {string} code @param {string} character */
function learn(code, character) {
  // The digits are printed on their keys in every layout, even where they need Shift.
  if (!/^\S$/u.test(character) || /^(Digit|Numpad)/.test(code)) return;
  const capital = character.toUpperCase();
  const name = capital.length === character.length ? capital : character; // Not "SS" for "ß".
  if (name === keyName(code)) return;
  learned[code] = name;
  store("key-names", learned);
}
