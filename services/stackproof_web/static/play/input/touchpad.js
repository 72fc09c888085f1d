/** On-screen buttons. Each finger is its own key, so one can hold a direction while another turns. */

import { h } from "../../dom.js";
import { icon } from "../icons.js";
import { preferences } from "../preferences.js";
import { COMMANDS } from "./bindings.js";

const BUTTONS = /** @type {const} */ (["hold", "hard", "left", "right", "soft", "ccw", "cw"]);

export function wantsTouchpad() {
  const { touch } = preferences();
  return touch === "auto" ? matchMedia("(pointer: coarse)").matches : touch === "on";
}

/** @param {import("./controls.js").Controls} controls */
export function touchpad(controls) {
  /** @param {PointerEvent} event */
  const lift = (event) => controls.up(`finger ${event.pointerId}`);
  const buttons = BUTTONS.map((command) =>
    h(
      "button",
      {
        type: "button",
        tabindex: -1,
        "aria-label": COMMANDS[command],
        style: { "grid-area": command },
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
