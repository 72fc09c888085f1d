/** On-screen buttons. Each finger is its own key, so one can hold a direction while another turns. */

import { h } from "../../dom.js";
import { icon } from "../icons.js";
import { preferences } from "../preferences.js";
import { COMMANDS } from "./bindings.js";

/** @import { Command } from "./bindings.js" */

/** The place of each button in the grid. No game has both a half turn and undo. */
const AREAS = /** @type {const} */ ([
  ["hold", "hold"],
  ["hard", "hard"],
  ["left", "left"],
  ["right", "right"],
  ["soft", "soft"],
  ["ccw", "ccw"],
  ["cw", "cw"],
  ["flip", "extra"],
  ["undo", "extra"],
]);

export function wantsTouchpad() {
  const { touch } = preferences();
  return touch === "auto" ? matchMedia("(pointer: coarse)").matches : touch === "on";
}

/** @param {import("./controls.js").Controls} controls @param {Command[]} commands the game's own */
export function touchpad(controls, commands) {
  /** @param {PointerEvent} event */
  const lift = (event) => controls.up(`finger ${event.pointerId}`);
  const buttons = AREAS.filter(([command]) => commands.includes(command)).map(([command, area]) =>
    h(
      "button",
      {
        type: "button",
        tabindex: -1,
        "aria-label": COMMANDS[command],
        "data-area": area,
        style: { "grid-area": area },
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          event.preventDefault();
          controls.down(`finger ${event.pointerId}`, command);
        },
        onpointerup: lift,
        onpointercancel: lift,
        onpointerleave: lift,
      },
      icon(command),
    ),
  );
  const oncontextmenu = (/** @type {Event} */ event) => event.preventDefault();
  return h("div", { class: "touchpad", oncontextmenu }, buttons);
}
