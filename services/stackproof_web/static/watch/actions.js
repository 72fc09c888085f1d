/** What the viewers of one replay and of two have in common: starting, and sharing a link. */

import { withQuery } from "../api.js";
import { button } from "../play/cards.js";
import { setAddress } from "../router.js";
import { toast } from "../ui/states.js";
import { ReplayControls } from "./controls.js";

/**
 * Play from the start, or with `?t=MS` pause there.
 * @param {import("./controls.js").Playable} replay
 * @param {import("../router.js").Visit} visit
 */
export function openControls(replay, { query, signal }) {
  const controls = new ReplayControls(replay, signal);
  const start = Number.parseInt(query.get("t") ?? "", 10);
  if (start >= 0) controls.seek(start);
  else controls.setPlaying(true);
  const seek = (/** @type {number} */ time) => {
    controls.setPlaying(false);
    controls.seek(time);
  };
  return { controls, seek };
}

/**
 * Space plays and pauses, so a button that the pointer pressed must not keep the keyboard's focus.
 * @param {MouseEvent} event
 */
export function releaseFocus({ detail, target }) {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
}

/** @param {ReplayControls} controls */
export function shareButtons(controls) {
  return [
    button("Copy link", () => share(0), "small"),
    button("Link to this moment", () => share(controls.time), "small"),
  ];
}

/** @param {number} time */
async function share(time) {
  setAddress(withQuery(location.pathname, { t: Math.floor(time) || null }));
  try {
    await navigator.clipboard.writeText(location.href);
    toast("The link is on your clipboard.");
  } catch {
    toast("The link is in your address bar.", "warn");
  }
}
