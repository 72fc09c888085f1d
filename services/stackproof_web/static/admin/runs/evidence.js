/** The panels beside a replay, from which a moderator decides. To add one, add it to PANELS. */

import { url } from "../../api.js";
import { formatCode, formatCount, formatNumber, formatSentence } from "../../format.js";
import { badge, playerName, userText, when } from "../../ui/labels.js";
import { html } from "../../view.js";
import { fairPlay } from "./fair-play.js";

/** @import { Player, Run } from "../../ui/labels.js" */
/** @import { Child } from "../../view.js" */
/** @import { Entry } from "../log.js" */
/**
 * @typedef {object} Judgement
 * @property {string} id
 * @property {string} mode
 * @property {string | null} stage
 * @property {Player} player
 * @property {string} status
 * @property {{code: string, detail: string} | null} reason
 * @property {number} revision
 * @property {boolean} reportable
 * @property {{id: string, match_id: string | null} | null} tournament
 * @typedef {Run & Judgement} CaseRun
 *
 * @typedef {{at: string, by: Player, reason: string, open: boolean}} Report
 *
 * @typedef {object} Case
 * @property {CaseRun} run
 * @property {boolean} queued
 * @property {Report[]} reports
 * @property {Entry[]} decisions
 * @property {import("./fair-play.js").FairPlay | null} fair_play
 * @property {{banned: boolean, runs: Record<string, number>, reported_runs: number, decisions: Entry[]}} player
 *
 * @typedef {Case & {mode: import("../../catalog.js").Mode, seek: (ms: number) => void}} Evidence
 */

/** @type {((evidence: Evidence) => Child)[]} */
export const PANELS = [cause, fairPlay, decisionsOnRun, history];

/** @param {Evidence} evidence */
function cause({ run, reports, fair_play }) {
  if (!run.reason && !reports.length && fair_play?.flags.length) return null;
  const reported = reports.map(
    ({ at, by, reason, open }) =>
      html`<li>
        ${userText(reason)}
        <small class="remark">Reported by ${playerName(by)}, ${when(at)} ${!open && badge("closed")}</small>
      </li>`,
  );
  return html`<section class="panel stack">
    <h2>Why it is here</h2>
    ${run.reason && html`<p class="notice warn">${userText(formatSentence(run.reason.detail))}</p>`}
    ${reports.length > 0 && html`<ul class="entries">${reported}</ul>`}
    ${!run.reason && !reports.length && html`<p class="muted">It is neither held nor reported.</p>`}
  </section>`;
}

/** @param {Evidence} evidence */
function decisionsOnRun({ decisions }) {
  if (!decisions.length) return null;
  return html`<section class="panel stack">
    <h2>Decisions</h2>
    <ul class="entries">${decisions.map((entry) => decision(entry, formatCode(entry.action)))}</ul>
  </section>`;
}

/** @param {Evidence} evidence */
function history({ run, player }) {
  const counts = ["verified", "unfinished", "held", "rejected", "removed"].map(
    (status) =>
      html`<div><dt class="eyebrow">${status}</dt><dd>${formatNumber(player.runs[status])}</dd></div>`,
  );
  const others = player.decisions
    .filter(({ subject }) => subject !== run.id)
    .map((entry) =>
      decision(
        entry,
        html`<a href=${url`/admin/runs/${entry.subject}`}>${formatCode(entry.action)}</a>`,
      ),
    );
  return html`<section class="panel stack">
    <h2>The player’s history</h2>
    <dl class="terms">${counts}</dl>
    <p class="muted">Ever reported: ${formatCount(player.reported_runs, "run")}.</p>
    ${others.length > 0 && html`<ul class="entries" aria-label="Decisions on their other runs">${others}</ul>`}
  </section>`;
}

/** @type {(entry: Entry, title: Child) => Child} */
const decision = ({ at, by, reason }, title) =>
  html`<li>
    <b>${title}</b> ${reason && userText(reason)}
    <small class="remark">${playerName(by)}, ${when(at)}</small>
  </li>`;
