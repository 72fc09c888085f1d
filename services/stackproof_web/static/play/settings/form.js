/** Handling, keys, gamepad, sound and display. Each change is saved at once. */

import { useMemo, useState } from "preact/hooks";
import { currentSession } from "../../session.js";
import { choice } from "../../ui/forms.js";
import { useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { Music } from "../audio/music.js";
import { SONGS } from "../audio/songs.js";
import { sounds } from "../audio/sounds.js";
import {
  onPreferencesChange,
  preferences,
  prefersStillness,
  RANGES,
  setPreferences,
} from "../preferences.js";
import { KeyEditor, PadEditor } from "./binding-editors.js";
import { section } from "./section.js";

/** @import { KeyFamily } from "../input/bindings.js" */
/** @import { Name } from "../preferences.js" */
/** @typedef {{name: keyof typeof RANGES, label: string, hint?: string, step?: number, onSet?: () => void}} Amount */

/** @type {Amount[]} */
const HANDLING = [
  {
    name: "das",
    label: "DAS (ms)",
    hint: "How long a direction is held before it repeats.",
    step: 5,
  },
  {
    name: "arr",
    label: "ARR (ms)",
    hint: "The time between repeats. 0 slides to the wall at once.",
  },
  {
    name: "dasCut",
    label: "DAS cut delay (ms)",
    hint: "How long a held direction waits after a turn or a new piece.",
    step: 5,
  },
  {
    name: "softDrop",
    label: "Soft drop (ms a row)",
    hint: "0 is instant. For the modern modes: the rules of the others fix the speed.",
    step: 5,
  },
  {
    name: "dropGuard",
    label: "Hard drop guard (ms)",
    hint: "How long hard drop is ignored after a piece has locked by itself. 0 turns it off.",
    step: 10,
  },
];

const SONG_CHOICES = [
  ["auto", "Each game’s own"],
  ...Object.entries(SONGS).map(([id, { name }]) => [id, name]),
  ["off", "None"],
];

const TOUCH_CHOICES = [
  ["auto", "On touch screens"],
  ["on", "Always"],
  ["off", "Never"],
];

export const SettingsForm = component((/** @type {{family: KeyFamily}} */ { family }) => {
  const [, setShown] = useState(preferences());
  const lifetime = useMemo(() => new AbortController(), []);
  const music = useMemo(() => new Music(family, lifetime.signal), []);
  useTask((signal) => {
    signal.addEventListener("abort", () => lifetime.abort());
    onPreferencesChange(() => setShown(preferences()), signal);
    setShown(preferences());
  }, []);

  const handlingNames = HANDLING.map(({ name }) => name);
  const handling = section("Handling", reset(...handlingNames), HANDLING.map(amount));
  const sound = section("Sound", reset("effectsVolume", "musicVolume", "song"), [
    amount({ name: "effectsVolume", label: "Effects volume", onSet: () => sounds.clear(1, 0) }),
    amount({ name: "musicVolume", label: "Music volume", onSet: () => music.play() }),
    options("song", "Music", SONG_CHOICES, () => music.play()),
  ]);
  const display = section("Display", reset("previews", "ghost", "particles", "touch"), [
    amount({ name: "previews", label: "Next pieces shown" }),
    toggle("ghost", "Ghost piece"),
    toggle("particles", "Particles and shake"),
    prefersStillness() &&
      html`<small class="muted">Your device asks for reduced motion, so they stay off.</small>`,
    options("touch", "Touch controls", TOUCH_CHOICES),
  ]);
  const spectators = section("Spectators", reset("broadcast"), [
    toggle("broadcast", "Broadcast my games"),
    html`<small class="muted">Anyone can then watch them under <a href="/live">Live now</a>. Tournament games are always broadcast, and challenges never.</small>`,
  ]);
  const where = currentSession() ? "to your account" : "in this browser";
  return [
    html`<p class="muted">Saved ${where} as you change them.</p>`,
    html`<div class="settings">
      <div class="stack">${handling}${KeyEditor({ family })}</div>
      <div class="stack">${sound}${display}${spectators}${PadEditor({ family })}</div>
    </div>`,
  ];
});

/** @param {...Name} names */
function reset(...names) {
  return () => setPreferences(Object.fromEntries(names.map((name) => [name, undefined])));
}

/** @param {Amount} props */
function amount(props) {
  return Stepper({ ...props, key: props.name });
}

/** A number that can be typed, or nudged with − and +. */
const Stepper = component((/** @type {Amount} */ { name, label, hint, step = 1, onSet }) => {
  // What is being typed may be empty or out of range, and is left alone until the field is left.
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const saved = preferences()[name];
  /** @param {number} value */
  const set = (value) => {
    if (Number.isNaN(value)) return;
    setPreferences({ [name]: value });
    onSet?.();
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = ({ currentTarget }) => {
    setTyped(currentTarget.value);
    set(currentTarget.valueAsNumber);
  };
  /** @param {string} sign @param {number} by @param {string} word */
  const nudge = (sign, by, word) =>
    html`<button type="button" aria-label="${word} ${label}" onClick=${() => set(saved + by)}>${sign}</button>`;
  const id = `setting-${name}`;
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <div class="row stepper">
      ${nudge("−", -step, "Less")}
      <input id=${id} type="number" min=${RANGES[name].min} max=${RANGES[name].max}
        aria-describedby=${hint && `${id}-hint`} value=${typed ?? saved}
        onInput=${onInput} onBlur=${() => setTyped(null)} />
      ${nudge("+", step, "More")}
    </div>
    ${hint && html`<small id="${id}-hint">${hint}</small>`}
  </div>`;
});

/** @param {"ghost" | "particles" | "broadcast"} name @param {string} label */
function toggle(name, label) {
  const isOn = preferences()[name];
  const onChange = () => setPreferences({ [name]: !isOn });
  return html`<label class="row"><input type="checkbox" checked=${isOn} onChange=${onChange} />${label}</label>`;
}

/** @param {"song" | "touch"} name @param {string} label @param {string[][]} pairs @param {() => void} [onSet] */
function options(name, label, pairs, onSet) {
  const buttons = choice(label, pairs, preferences()[name], (value) => {
    setPreferences({ [name]: value });
    onSet?.();
  });
  return html`<div class="field"><b class="settings-label">${label}</b>${buttons}</div>`;
}
