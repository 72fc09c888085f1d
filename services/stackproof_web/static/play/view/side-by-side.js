/** Two games beside each other, each under its player's name, at any width. */

import { h } from "../../dom.js";

/** @import { Child } from "../../dom.js" */

/**
 * The page says how tall the games may be, in `--room-height`.
 * @param {{caption: Child, element: HTMLElement}[]} sides each `element` is or contains a `Screen`'s
 */
export function sideBySide(sides) {
  const figures = sides.map(({ caption, element }) =>
    h("figure", null, h("figcaption", null, caption), element),
  );
  return h("div", { class: "side-by-side" }, figures);
}
