/** The tables of keys and of gamepad buttons: choose a slot, then press what is to go in it. */

import { useLayoutEffect, useState } from "preact/hooks";
import { choice } from "../../ui/forms.js";
import { useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { everyFrame } from "../frames.js";
import { commandFor, commandNames, DEFAULT_KEYS, keyOf, rebind } from "../input/bindings.js";
import { connectedPads, layoutOf, padInputName, pressedInputs } from "../input/gamepad.js";
import { keyName, learnKeyName } from "../input/key-names.js";
import { padBindings, padSetting, preferences, setPreferences } from "../preferences.js";
import { section } from "./section.js";

/** @import { Bindings, KeyFamily } from "../input/bindings.js" */

const SLOTS = [0, 1];
const FAMILIES = [
  ["zone", "Tetris Zone and Modern"],
  ["merge", "Tetris 1024"],
  ["tetradrop", "Tetradrop"],
];
const PAD_FAMILIES = [
  ["zone", "Falling pieces"],
  ["tetradrop", "Tetradrop"],
];
/** A tap on one of these cancels or empties. Held until it repeats, it is bound like any other. */
const EDITING_KEYS = ["Escape", "Delete"];

export const KeyEditor = component((/** @type {{family: KeyFamily}} */ props) => {
  const [family, setFamily] = useState(props.family);
  const defaults = DEFAULT_KEYS[family];
  const commands = Object.entries(defaults).flatMap(([id, keys]) => (keys.length > 0 ? id : []));
  /** @param {Bindings} changed */
  const onChange = (changed) =>
    setPreferences({ keys: { ...preferences().keys, [family]: changed } });
  return section("Keys", () => onChange(defaults), [
    choice("Game", FAMILIES, family, (chosen) => setFamily(/** @type {KeyFamily} */ (chosen))),
    BindingTable({
      key: family,
      noun: "key",
      commands,
      names: commandNames(family),
      bindings: preferences().keys[family],
      nameOf: keyName,
      onChange,
    }),
  ]);
});

export const PadEditor = component((/** @type {{family: KeyFamily}} */ props) => {
  const [family, setFamily] = useState(props.family === "merge" ? "zone" : props.family);
  const [layout, setLayout] = useState(/** @type {string | undefined} */ (undefined));
  // Of several pads, this is for the one that was last pressed.
  useTask((signal) => {
    everyFrame(() => {
      const pads = connectedPads();
      const pressed = pads.find(({ buttons }) => buttons.some((button) => button.pressed));
      const layouts = pads.map(layoutOf);
      setLayout((shown = "") =>
        pressed ? layoutOf(pressed) : layouts.includes(shown) ? shown : layouts[0],
      );
    }, signal);
  }, []);
  if (layout === undefined) {
    const advice = "Connect a gamepad and press one of its buttons.";
    return section("Gamepad", undefined, html`<p class="muted">${advice}</p>`);
  }
  const setting = padSetting(family);
  const { [layout]: _own, ...others } = preferences()[setting];
  const names = commandNames(family);
  return section("Gamepad", () => setPreferences({ [setting]: others }), [
    html`<p class="muted">${connectedPads().find((pad) => layoutOf(pad) === layout)?.id}</p>`,
    choice("Game", PAD_FAMILIES, family, (chosen) =>
      setFamily(/** @type {typeof family} */ (chosen)),
    ),
    BindingTable({
      key: `${family} ${layout}`,
      noun: "button",
      commands: Object.keys(names),
      names,
      bindings: padBindings(family, layout),
      nameOf: (input) => padInputName(layout, input),
      onChange: (changed) => setPreferences({ [setting]: { ...others, [layout]: changed } }),
      listen: (onInput, signal) => listenToPad(layout, onInput, signal),
    }),
  ]);
});

/**
 * @typedef {object} Table
 * @property {string} noun
 * @property {string[]} commands
 * @property {Record<string, string>} names of the commands
 * @property {Bindings} bindings
 * @property {(input: string) => string} nameOf
 * @property {(changed: Bindings) => void} onChange
 * @property {(onInput: (input: string) => void, signal: AbortSignal) => void} [listen] to
 *   something other than the keyboard
 */

const BindingTable = component((/** @type {Table} */ table) => {
  const { noun, commands, names, bindings, nameOf, onChange, listen } = table;
  const [chosen, choose] = useState(/** @type {{command: string, slot: number} | null} */ (null));
  const [taken, setTaken] = useState("");

  // Not `useEffect`, which waits for a paint and would miss a quick key.
  useLayoutEffect(() => {
    if (!chosen) return;
    const listening = new AbortController();
    /** @param {string | null} input */
    const bind = (input) => {
      const owner = input && commandFor(bindings, input);
      const isTaken = owner && owner !== chosen.command;
      setTaken(isTaken ? `${nameOf(input)} is no longer ${names[owner]}.` : "");
      onChange(rebind(bindings, chosen.command, chosen.slot, input));
      choose(null);
    };
    /** @param {string} key */
    const onEdit = (key) => (key === "Delete" ? bind(null) : choose(null));
    listenToKeys((key) => listen || bind(key), onEdit, listening.signal);
    listen?.(bind, listening.signal);
    return () => listening.abort();
  }, [chosen]);

  /** @param {string} command @param {number} slot */
  const slotButton = (command, slot) => {
    const input = bindings[command][slot];
    const isChosen = chosen?.command === command && chosen.slot === slot;
    /** @param {{currentTarget: HTMLElement}} event */
    const onClick = ({ currentTarget }) => {
      currentTarget.focus(); // Safari does not focus a button that is clicked.
      choose(isChosen ? null : { command, slot });
    };
    const name = input && nameOf(input);
    return html`<button type="button" class="small figure" aria-pressed=${isChosen}
      aria-label="${names[command]}, ${noun} ${slot + 1}: ${name ?? "none"}"
      onClick=${onClick} onBlur=${() => isChosen && choose(null)}>
      ${isChosen ? `Press a ${noun}` : name}
    </button>`;
  };
  const rows = commands.map((command) => [
    html`<span>${names[command]}</span>`,
    SLOTS.map((slot) => slotButton(command, slot)),
  ]);
  const advice = [
    `Choose a slot, then press a ${noun}. Esc cancels, and Delete empties the slot.`,
    !listen && " To bind one of those two, hold it down.",
  ];
  return [
    html`<div class="key-table">${rows}</div>`,
    html`<p class="muted" role="status">${taken || advice}</p>`,
  ];
});

/**
 * Takes the keys from the page, and from a dialog's Esc.
 * @param {(key: string) => void} onKey
 * @param {(key: string) => void} onEdit gets a tap on one of `EDITING_KEYS`
 * @param {AbortSignal} signal
 */
function listenToKeys(onKey, onEdit, signal) {
  let pressed = "";
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const { code, repeat } = event;
    swallow(event);
    if (!code || (repeat && code !== pressed)) return;
    pressed = code;
    if (EDITING_KEYS.includes(code) && !repeat) return;
    swallowUntilReleased();
    learnKeyName(event);
    onKey(keyOf(code));
  };
  /** @param {KeyboardEvent} event */
  const onKeyUp = ({ code }) => code === pressed && EDITING_KEYS.includes(code) && onEdit(code);
  addEventListener("keydown", onKeyDown, { capture: true, signal });
  addEventListener("keyup", onKeyUp, { capture: true, signal });
}

/** A repeat of Esc would close the dialog, and the release of Space would choose the slot again. */
function swallowUntilReleased() {
  const held = new AbortController();
  const options = { capture: true, signal: held.signal };
  addEventListener("keydown", (event) => (event.repeat ? swallow(event) : held.abort()), options);
  addEventListener("keyup", (event) => event.preventDefault(), { ...options, once: true });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Only a change counts, because some pads report a trigger at rest as a full deflection.
 * @param {string} layout @param {(input: string) => void} onInput @param {AbortSignal} signal
 */
function listenToPad(layout, onInput, signal) {
  const read = () =>
    connectedPads()
      .filter((pad) => layoutOf(pad) === layout)
      .flatMap(pressedInputs);
  let before = read();
  everyFrame(() => {
    const now = read();
    const fresh = now.find((input) => !before.includes(input));
    before = now;
    if (fresh) onInput(fresh);
  }, signal);
}
