/** The small things that many pages say about players and runs. */

import { url } from "../api.js";
import {
  formatCount,
  formatMeasure,
  formatMoment,
  formatRelative,
  rankedValue,
} from "../format.js";
import { classes, html } from "../view.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Child } from "../view.js" */
/**
 * @typedef {{id: string, username: string, bot?: boolean}} Player
 * @typedef {object} Run
 * @property {Record<string, any>} result
 * @property {number | null} ranked_ms
 * @property {"live" | "offline" | null} timing
 * @property {string | null} [timing_reason]
 * @property {boolean} paced
 * @property {string} received_at
 */

export const IMPORT_NOTICE =
  "An imported file proves a legal game, not who played it or how fast. " +
  "Imports have boards of their own, and never enter live boards, ratings or tournaments.";

/** @type {Record<string, string>} */
const VERDICT_TONES = { verified: "good", pending: "info", held: "warn", unfinished: "" };

/**
 * @param {string} eyebrow
 * @param {Child} title
 * @param {Child} [lede]
 */
export function heading(eyebrow, title, lede) {
  return html`<header class="heading">
    <p class="eyebrow">${eyebrow}</p>
    <h1>${title}</h1>
    ${lede && html`<p class="muted">${lede}</p>`}
  </header>`;
}

/**
 * What a user wrote, set apart so that its direction cannot reorder the text beside it.
 * @param {string} text
 */
export function userText(text) {
  return html`<bdi>${text}</bdi>`;
}

/**
 * A longer text of a user's, with its line breaks.
 * @param {string} text
 */
export function userParagraphs(text) {
  return html`<p class="user-paragraphs" dir="auto">${text}</p>`;
}

/**
 * The server renames a deleted account like this, and no other name can hold a "~".
 * @param {Player} player
 */
export function isDeleted({ username }) {
  return username.startsWith("deleted~");
}

/** @param {Player} player */
export function nameOf(player) {
  return isDeleted(player) ? "Deleted player" : player.username;
}

/** For plain text, which cannot hold a badge. @param {Player} player */
export function markedName(player) {
  return player.bot ? `${nameOf(player)} (bot)` : nameOf(player);
}

/** @param {Player} player */
export function botBadge({ bot }) {
  return bot && badge("bot", "info bot");
}

/**
 * A name within a sentence.
 * @param {Player} player
 */
export function playerName(player) {
  return html`<span>${userText(nameOf(player))}${botBadge(player)}</span>`;
}

/** @param {Player} player */
export function playerLink(player) {
  if (isDeleted(player)) return html`<span class="muted">${playerName(player)}</span>`;
  return html`<span>
    <a class="player" href=${url`/players/${player.username}`}>${userText(player.username)}</a>
    ${botBadge(player)}
  </span>`;
}

/**
 * @param {string} runId
 * @param {string} whose For screen readers, which otherwise hear a column of "Watch".
 * @param {string} [besideId] Another run, to show beside it.
 */
export function watchLink(runId, whose, besideId) {
  const href = besideId ? url`/watch/${runId}/${besideId}` : url`/watch/${runId}`;
  return html`<a class="button small watch-link" href=${href} aria-label="Watch ${whose}">
    <span>Watch</span>
  </a>`;
}

/**
 * @param {string} text
 * @param {string} [tone]
 * @param {string} [meaning]
 */
export function badge(text, tone = "", meaning) {
  return html`<span class=${classes("badge", tone)} title=${meaning}>${text}</span>`;
}

/**
 * A run's verdict. The API calls one that stopped short of its goal rejected, though it is legal
 * and may have won a game.
 * @param {{status: string, reason?: {code: string} | null}} run
 */
export function verdictOf({ status, reason }) {
  return status === "rejected" && reason?.code === "not_completed" ? "unfinished" : status;
}

/** @param {Parameters<typeof verdictOf>[0]} run */
export function verdictBadge(run) {
  const verdict = verdictOf(run);
  return badge(verdict, VERDICT_TONES[verdict] ?? "bad");
}

/**
 * How far a run's clock can be trusted. Puzzles are not raced, and a plain live run is the norm.
 * @param {Mode} mode
 * @param {Pick<Run, "timing" | "timing_reason" | "paced">} run
 */
export function timingBadge(mode, run) {
  if (mode.puzzle) return null;
  if (mode.imported) return badge("imported", "", "A legal game; who played it is not proven");
  if (run.paced) return badge("paced", "good", "The server witnessed every ten seconds of it");
  if (run.timing_reason === "known_seed") {
    return badge(
      "known pieces",
      "",
      "Timed by the server, on pieces that another player had first",
    );
  }
  return run.timing === "offline" && badge("offline", "", "Legal, but not timed by the server");
}

/**
 * Whether a run stopped short of the goal that its mode is ranked by.
 * @param {Mode} mode
 * @param {Run["result"]} result
 */
export function fellShort(mode, result) {
  return mode.ranked_by !== "score" && result.end !== "completed";
}

/**
 * What a run is ranked by. One that fell short of the goal shows how far it got instead.
 * @param {Mode} mode
 * @param {{result: Run["result"] | null, ranked_ms: number | null}} run
 */
export function rankedFigure(mode, { result, ranked_ms }) {
  if (!result) return "–";
  if (fellShort(mode, result)) {
    if (mode.puzzle) return "unsolved";
    return "max_tile" in result ? `tile ${result.max_tile}` : formatCount(result.lines, "line");
  }
  return formatMeasure(mode.ranked_by, rankedValue(mode.ranked_by, { result, ranked_ms }));
}

/**
 * "5 minutes ago".
 * @param {string} moment
 */
export function when(moment) {
  return html`<time datetime=${moment} title=${formatMoment(moment)}>${formatRelative(moment)}</time>`;
}

/**
 * A date and a time in the reader's own zone.
 * @param {string} moment
 */
export function localTime(moment) {
  return html`<time datetime=${moment}>${formatMoment(moment)}</time>`;
}

/**
 * Links to the same page for each mode.
 * @param {Mode[]} modes
 * @param {Mode} current
 * @param {(mode: Mode) => string} href
 */
export function modeTabs(modes, current, href, label = "Modes") {
  const links = modes.map(
    (mode) =>
      html`<a href=${href(mode)} data-family=${mode.family} aria-current=${mode === current && "page"}>
        ${mode.name}
      </a>`,
  );
  return html`<nav class="tabs mode-tabs" aria-label=${label}>${links}</nav>`;
}
