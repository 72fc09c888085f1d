/** /settings: handling, keys, sound and display. Each change is saved at once. */

import { fill, h } from "../dom.js";
import { choice } from "../ui/forms.js";
import { heading } from "../ui/labels.js";
import { Music } from "./audio/music.js";
import { SONGS } from "./audio/songs.js";
import { sounds } from "./audio/sounds.js";
import { button } from "./cards.js";
import { keyEditor } from "./input/key-editor.js";
import { preferences, prefersStillness, RANGES, setPreferences } from "./preferences.js";

/** @import { Child } from "../dom.js" */
/** @import { Preferences } from "./preferences.js" */

/** @param {HTMLElement} root @param {import("../router.js").Visit} visit */
export function mount(root, { signal }) {
  const music = new Music("zone", signal);
  const songs = Object.entries(SONGS).map(([id, { name }]) => [id, name]);
  const handling = section("Handling", ["das", "arr"], () => [
    amount("das", "DAS (ms)", "How long a direction is held before it repeats.", 5),
    amount("arr", "ARR (ms)", "The time between repeats. At 0 a piece slides to the wall at once."),
  ]);
  const sound = section("Sound", ["effectsVolume", "musicVolume", "song"], () => [
    amount("effectsVolume", "Effects volume", undefined, 1, () => sounds.clear(1, 0)),
    amount("musicVolume", "Music volume", undefined, 1, () => music.play()),
    options("song", "Music", [["auto", "Each game’s own"], ...songs, ["off", "None"]], () =>
      music.play(),
    ),
  ]);
  const display = section("Display", ["previews", "ghost", "particles", "touch"], () => [
    amount("previews", "Next pieces shown"),
    toggle("ghost", "Ghost piece"),
    toggle("particles", "Particles and shake"),
    prefersStillness() &&
      h("small", { class: "muted" }, "Your device asks for reduced motion, so they stay off."),
    options("touch", "Touch controls", [
      ["auto", "On touch screens"],
      ["on", "Always"],
      ["off", "Never"],
    ]),
  ]);
  fill(
    root,
    h(
      "div",
      { class: "stack" },
      heading("Play", "Settings", "Saved in this browser as you change them."),
      h(
        "div",
        { class: "settings" },
        h("div", { class: "stack" }, handling, keyEditor()),
        h("div", { class: "stack" }, sound, display),
      ),
    ),
  );
}

/** @param {string} title @param {(keyof Preferences)[]} names @param {() => Child[]} controls */
function section(title, names, controls) {
  const body = h("div", { class: "stack" }, ...controls());
  const reset = () => {
    setPreferences(Object.fromEntries(names.map((name) => [name, undefined])));
    fill(body, ...controls());
  };
  const header = [
    h("h2", null, title),
    button(`Reset ${title.toLowerCase()}`, reset, "small quiet"),
  ];
  return h("section", { class: "panel stack" }, h("header", { class: "row spread" }, header), body);
}

/**
 * A number that can be typed, or nudged with − and +.
 * @param {keyof typeof RANGES} name @param {string} label @param {string} [hint]
 * @param {number} [step] @param {() => void} [onChange]
 */
function amount(name, label, hint, step = 1, onChange) {
  const { min, max } = RANGES[name];
  const input = h("input", { type: "number", min, max, value: preferences()[name] });
  /** @param {number} value */
  const set = (value) => {
    if (!Number.isNaN(value)) setPreferences({ [name]: value });
    input.valueAsNumber = preferences()[name];
    onChange?.();
  };
  input.addEventListener("change", () => set(input.valueAsNumber));
  /** @param {string} sign @param {number} by @param {string} word */
  const nudge = (sign, by, word) => {
    const onclick = () => set(preferences()[name] + by);
    return h("button", { type: "button", "aria-label": `${word} ${label}`, onclick }, sign);
  };
  input.id = `setting-${name}`;
  return h(
    "div",
    { class: "field" },
    h("label", { for: input.id }, label),
    h("div", { class: "row stepper" }, nudge("−", -step, "Less"), input, nudge("+", step, "More")),
    hint && h("small", null, hint),
  );
}

/** @param {"ghost" | "particles"} name @param {string} label */
function toggle(name, label) {
  const box = h("input", { type: "checkbox", checked: preferences()[name] });
  box.addEventListener("change", () => setPreferences({ [name]: box.checked }));
  return h("label", { class: "row" }, box, label);
}

/** @param {"song" | "touch"} name @param {string} label @param {string[][]} pairs @param {() => void} [onChange] */
function options(name, label, pairs, onChange) {
  const buttons = choice(label, pairs, preferences()[name], (value) => {
    setPreferences({ [name]: value });
    onChange?.();
  });
  return h("div", { class: "field" }, h("b", { class: "settings-label" }, label), buttons);
}
