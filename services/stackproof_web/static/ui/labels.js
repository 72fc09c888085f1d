/** The small things that many pages say about players and runs. */

import { url } from "../api.js";
import { h } from "../dom.js";
import {
  formatCount,
  formatMeasure,
  formatMoment,
  formatRelative,
  rankedValue,
} from "../format.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Child } from "../dom.js" */
/**
 * @typedef {{id: string, username: string}} Player
 * @typedef {object} Run
 * @property {Record<string, any>} result
 * @property {number | null} ranked_ms
 * @property {"live" | "offline" | null} timing
 * @property {boolean} paced
 * @property {string} received_at
 */

/**
 * @param {string} eyebrow
 * @param {Child} title
 * @param {Child} [lede]
 */
export function heading(eyebrow, title, lede) {
  return h(
    "header",
    { class: "heading" },
    h("p", { class: "eyebrow" }, eyebrow),
    h("h1", null, title),
    lede && h("p", { class: "muted" }, lede),
  );
}

/** @param {Player} player */
export function playerLink({ username }) {
  return h("a", { class: "player", href: url`/players/${username}` }, h("bdi", null, username));
}

/**
 * @param {string} runId
 * @param {string} whose For screen readers, which otherwise hear a column of "Watch".
 */
export function watchLink(runId, whose) {
  const href = url`/watch/${runId}`;
  const text = h("span", null, "Watch");
  return h("a", { class: "button small watch-link", href, "aria-label": `Watch ${whose}` }, text);
}

/**
 * @param {string} text
 * @param {string} [tone]
 * @param {string} [meaning]
 */
export function badge(text, tone = "", meaning) {
  return h("span", { class: `badge ${tone}`, title: meaning }, text);
}

/**
 * How far a run's clock can be trusted. Puzzles are not raced, and a plain live run is the norm.
 * @param {Mode} mode
 * @param {Pick<Run, "timing" | "paced">} run
 */
export function timingBadge(mode, run) {
  if (mode.puzzle) return null;
  if (run.paced) return badge("paced", "good", "The server witnessed every ten seconds of it");
  return run.timing === "offline" && badge("offline", "", "Legal, but not timed by the server");
}

/**
 * What a run is ranked by. One that fell short of the goal shows how far it got instead.
 * @param {Mode} mode
 * @param {{result: Run["result"] | null, ranked_ms: number | null}} run
 */
export function rankedFigure(mode, { result, ranked_ms }) {
  if (!result) return "–";
  if (mode.ranked_by !== "score" && result.end !== "completed") {
    if (mode.puzzle) return "unsolved";
    return mode.family === "merge" ? `tile ${result.max_tile}` : formatCount(result.lines, "line");
  }
  return formatMeasure(mode.ranked_by, rankedValue(mode.ranked_by, { result, ranked_ms }));
}

/** @param {string} moment */
export function when(moment) {
  return h("time", { datetime: moment, title: formatMoment(moment) }, formatRelative(moment));
}

/**
 * Links to the same page for each mode.
 * @param {Mode[]} modes
 * @param {Mode} current
 * @param {(mode: Mode) => string} href
 */
export function modeTabs(modes, current, href) {
  const links = modes.map((mode) =>
    h(
      "a",
      { href: href(mode), "data-family": mode.family, "aria-current": mode === current && "page" },
      mode.name,
    ),
  );
  return h("nav", { class: "tabs mode-tabs", "aria-label": "Modes" }, links);
}
