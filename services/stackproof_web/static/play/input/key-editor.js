/** The table of keys in the settings: choose a slot, then press its new key. */

import { fill, h } from "../../dom.js";
import { choice } from "../../ui/forms.js";
import { button } from "../cards.js";
import { preferences, setPreferences } from "../preferences.js";
import {
  COMMAND_IDS,
  COMMANDS,
  commandFor,
  DEFAULT_BINDINGS,
  KEYS_PER_COMMAND,
  keyName,
  keyOf,
  rebind,
} from "./bindings.js";

/** @import { Bindings, Command } from "./bindings.js" */

const ADVICE = "Choose a slot, then press a key. Delete empties it. Space always hard-drops.";

export function keyEditor() {
  /** @type {"zone" | "merge"} */
  let family = "zone";
  const bindings = () => preferences().keys[family];
  const note = h("p", { class: "muted", role: "status" }, ADVICE);
  const slots = COMMAND_IDS.flatMap((command) =>
    Array.from({ length: KEYS_PER_COMMAND }, (_, slot) => keySlot(command, slot)),
  );

  /** @param {Bindings} changed */
  function adopt(changed, message = ADVICE) {
    setPreferences({ keys: { ...preferences().keys, [family]: changed } });
    fill(note, message);
    for (const { draw } of slots) draw();
  }

  /** @param {Command} command @param {number} slot */
  function keySlot(command, slot) {
    const element = h("button", { type: "button", class: "small figure" });
    const draw = () => {
      const key = bindings()[command][slot];
      fill(element, key ? keyName(key) : "");
      element.disabled = key === "Space";
      element.ariaPressed = "false";
      element.ariaLabel = `${COMMANDS[command]}, key ${slot + 1}: ${key ?? "none"}`;
    };
    element.addEventListener("blur", draw);
    element.addEventListener("click", () => {
      element.focus();
      element.ariaPressed = "true";
      fill(element, "Press a key");
    });
    element.addEventListener("keydown", (event) => {
      if (element.ariaPressed !== "true" || event.repeat || event.code === "Tab") return;
      event.preventDefault();
      const key = event.code === "Delete" ? null : keyOf(event.code);
      const owner = key && key !== "Space" && commandFor(bindings(), key);
      const taken =
        owner && owner !== command && `${keyName(key)} is no longer ${COMMANDS[owner]}.`;
      adopt(rebind(bindings(), command, slot, key), taken || ADVICE);
    });
    draw();
    return { command, element, draw };
  }

  const games = [
    ["zone", "Tetris Zone"],
    ["merge", "Tetris 1024"],
  ];
  return h(
    "section",
    { class: "panel stack" },
    h(
      "header",
      { class: "row spread" },
      h("h2", null, "Keys"),
      button("Reset keys", () => adopt(DEFAULT_BINDINGS[family]), "small quiet"),
    ),
    choice("Game", games, family, (chosen) => {
      family = chosen === "merge" ? "merge" : "zone";
      adopt(bindings());
    }),
    h(
      "div",
      { class: "key-table" },
      COMMAND_IDS.map((id) => [
        h("span", null, COMMANDS[id]),
        slots.filter(({ command }) => command === id).map(({ element }) => element),
      ]),
    ),
    note,
  );
}
