/** Line icons on a 24 by 24 grid. Fonts disagree too much about arrows to use theirs. */

import { svg } from "../dom.js";

const PATHS = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  soft: "M5 9l7 7 7-7",
  hard: "M12 3v12M6 10l6 6 6-6M5 21h14",
  cw: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 14",
  ccw: "M4 4v5h5M4.5 9A8 8 0 1 1 4 14",
  flip: "M5 20V11a6 6 0 0 1 12 0v9M12.5 15.5L17 20l4.5-4.5",
  hold: "M4 8h15l-4-4M20 16H5l4 4",
  pause: "M8 5v14M16 5v14",
  play: "M7 4.5v15l12-7.5z",
  previous: "M6 5v14M19 5v14l-10-7z",
  next: "M18 5v14M5 5v14l10-7z",
  undo: "M9 4L4 9l5 5M4 9h10a6 6 0 0 1 0 12h-3",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const attributes = { class: "play-icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
