/** The tables of keys and of gamepad buttons: choose a slot, then press what is to go in it. */

import { useLayoutEffect, useState } from "preact/hooks";
import { choice } from "../../ui/forms.js";
import { useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { everyFrame } from "../frames.js";
import {
  COMMAND_IDS,
  COMMANDS,
  commandFor,
  DEFAULT_KEYS,
  keyOf,
  rebind,
} from "../input/bindings.js";
import { connectedPads, layoutOf, padInputName, pressedInputs } from "../input/gamepad.js";
import { keyName, learnKeyName } from "../input/key-names.js";
import { padBindings, preferences, setPreferences } from "../preferences.js";
import { section } from "./section.js";

/** @import { Bindings, Command } from "../input/bindings.js" */
/** @import { KeyFamily } from "../input/controls.js" */

const SLOTS = [0, 1];
const FAMILIES = [
  ["zone", "Tetris Zone and Modern"],
  ["merge", "Tetris 1024"],
];

export const KeyEditor = component((/** @type {{family: KeyFamily}} */ props) => {
  const [family, setFamily] = useState(props.family);
  const defaults = DEFAULT_KEYS[family];
  /** @param {Bindings} changed */
  const onChange = (changed) =>
    setPreferences({ keys: { ...preferences().keys, [family]: changed } });
  return section("Keys", () => onChange(defaults), [
    choice("Game", FAMILIES, family, (chosen) => setFamily(/** @type {KeyFamily} */ (chosen))),
    BindingTable({
      key: family,
      noun: "key",
      commands: COMMAND_IDS.filter((command) => defaults[command].length > 0),
      bindings: preferences().keys[family],
      nameOf: keyName,
      onChange,
    }),
  ]);
});

export const PadEditor = component(() => {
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
  const { [layout]: _own, ...others } = preferences().pads;
  return section("Gamepad", () => setPreferences({ pads: others }), [
    html`<p class="muted">${connectedPads().find((pad) => layoutOf(pad) === layout)?.id}</p>`,
    BindingTable({
      key: layout,
      noun: "button",
      commands: COMMAND_IDS,
      bindings: padBindings(layout),
      nameOf: (input) => padInputName(layout, input),
      onChange: (changed) => setPreferences({ pads: { ...others, [layout]: changed } }),
      listen: (onInput, signal) => listenToPad(layout, onInput, signal),
    }),
  ]);
});

/**
 * @typedef {object} Table
 * @property {string} noun
 * @property {Command[]} commands
 * @property {Bindings} bindings
 * @property {(input: string) => string} nameOf
 * @property {(changed: Bindings) => void} onChange
 * @property {(onInput: (input: string) => void, signal: AbortSignal) => void} [listen] to
 *   something other than the keyboard
 */

const BindingTable = component((/** @type {Table} */ table) => {
  const { noun, commands, bindings, nameOf, onChange, listen } = table;
  const [chosen, choose] = useState(/** @type {{command: Command, slot: number} | null} */ (null));
  const [taken, setTaken] = useState("");

  // Not `useEffect`, which waits for a paint and would miss a quick key.
  useLayoutEffect(() => {
    if (!chosen) return;
    const listening = new AbortController();
    /** @param {string | null} input */
    const bind = (input) => {
      const owner = input && commandFor(bindings, input);
      const isTaken = owner && owner !== chosen.command;
      setTaken(isTaken ? `${nameOf(input)} is no longer ${COMMANDS[owner]}.` : "");
      onChange(rebind(bindings, chosen.command, chosen.slot, input));
      choose(null);
    };
    listenToKeys((key) => {
      if (key === "Escape") choose(null);
      else if (key === "Delete") bind(null);
      else if (!listen) bind(key);
    }, listening.signal);
    listen?.(bind, listening.signal);
    return () => listening.abort();
  }, [chosen]);

  /** @param {Command} command @param {number} slot */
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
      aria-label="${COMMANDS[command]}, ${noun} ${slot + 1}: ${name ?? "none"}"
      onClick=${onClick} onBlur=${() => isChosen && choose(null)}>
      ${isChosen ? `Press a ${noun}` : name}
    </button>`;
  };
  const rows = commands.map((command) => [
    html`<span>${COMMANDS[command]}</span>`,
    SLOTS.map((slot) => slotButton(command, slot)),
  ]);
  const advice = `Choose a slot, then press a ${noun}. Esc cancels, and Delete empties the slot.`;
  return [
    html`<div class="key-table">${rows}</div>`,
    html`<p class="muted" role="status">${taken || advice}</p>`,
  ];
});

/** Takes the keys from the page, and from a dialog's Esc. @param {(key: string) => void} onKey @param {AbortSignal} signal */
function listenToKeys(onKey, signal) {
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat || !event.code) return;
    // A button is pressed by the release of Space, which would choose the slot again.
    addEventListener("keyup", (up) => up.preventDefault(), { capture: true, once: true });
    learnKeyName(event);
    onKey(keyOf(event.code));
  };
  addEventListener("keydown", onKeyDown, { capture: true, signal });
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
