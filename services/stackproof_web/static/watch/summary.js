/** What the replay page says about a run, and where else the run appears. */

import { url, withQuery } from "../api.js";
import { formatCode, formatSentence, formatTime } from "../format.js";
import { linkButton } from "../play/cards.js";
import {
  badge,
  playerLink,
  rankedFigure,
  timingBadge,
  verdictBadge,
  verdictOf,
  when,
} from "../ui/labels.js";
import { html } from "../view.js";

/** @import { Mode } from "../catalog.js" */

/**
 * @param {Mode} mode
 * @param {string} title
 * @param {any} record
 * @param {Record<string, any>} result As replayed here.
 * @param {string} [caption] Shown if there is no record.
 */
export function summary(mode, title, record, result, caption) {
  const differs = Object.entries(record?.result ?? {}).some(
    ([name, value]) => result[name] !== value,
  );
  const isLate = mode.ranked_by === "time" && record?.ranked_ms > result.time_ms;
  const reason = record && verdictOf(record) !== "unfinished" && record.reason?.detail;
  const facts =
    record &&
    html`${playerLink({ ...record.player, bot: record.division === "bot" })}
      <span class="muted">${when(record.received_at)}</span>
      ${verdictBadge(record)}
      ${timingBadge(mode, record)}`;
  const clocks = `That is the server’s stopwatch. The game clock read ${formatTime(result.time_ms)}; the rest is pauses and lag.`;
  return html`<header class="viewer-summary stack">
    <p class="eyebrow">${title}</p>
    <h1 class="figure">${rankedFigure(mode, { result, ranked_ms: record?.ranked_ms })}</h1>
    <p class="row">${facts ?? caption}${result.end !== "completed" && badge(formatCode(result.end))}</p>
    ${isLate && result.end === "completed" && html`<p class="muted">${clocks}</p>`}
    ${reason && html`<p class="notice warn">${formatSentence(reason)}</p>`}
    ${record?.concealed && html`<p class="notice">Other players see this replay once its game is decided.</p>`}
    ${differs && html`<p class="notice bad">Replayed here, this run does not give the recorded result.</p>`}
  </header>`;
}

/**
 * The board that a verified run competes on, at its player's place. Any other run is on none.
 * @param {Mode} mode
 * @param {{stage?: string, rules?: number}} run
 * @param {any} record
 */
export function boardLink(mode, run, record) {
  if (record && record.status !== "verified") return null;
  const href = withQuery(url`/leaderboards/${mode.id}`, {
    stage: run.stage,
    rules: run.rules === mode.rules ? null : run.rules,
    timing: !mode.puzzle && record?.timing === "offline" ? "any" : null,
    division: record?.division === "bot" ? "bot" : null,
    around: record?.player.username,
  });
  return html`<a class="button" href=${href}>Leaderboard</a>`;
}

/** The tournament or the challenge that a run was played for. @param {any} record */
export function contestLink(record, kind = "") {
  const { tournament, challenge } = record ?? {};
  if (challenge) return linkButton("Challenge page", url`/challenges/${challenge}`, kind);
  return tournament && linkButton("Tournament", url`/tournaments/${tournament.id}`, kind);
}
