/** Every run that a player sent, newest first, with its verdict. */

import { useState } from "preact/hooks";
import { url } from "../api.js";
import { formatSentence, formatTime } from "../format.js";
import { pageMemory } from "../router.js";
import { select } from "../ui/forms.js";
import {
  badge,
  fellShort,
  rankedFigure,
  timingBadge,
  verdictBadge,
  verdictOf,
  watchLink,
  when,
} from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty } from "../ui/states.js";
import { component, html } from "../view.js";

/** @import { Mode } from "../catalog.js" */
/**
 * @typedef {object} Verdict
 * @property {string} id
 * @property {string} mode
 * @property {string | null} stage
 * @property {string} status
 * @property {boolean | null} personal_best
 * @property {{code: string, detail: string} | null} reason
 * @typedef {import("../ui/labels.js").Run & Verdict} RunRecord
 */

const VERDICTS = [
  ["", "Every verdict"],
  ["verified", "Verified"],
  ["pending", "Pending"],
  ["held", "Held"],
  ["rejected", "Unfinished or rejected"],
  ["removed", "Removed"],
];

export const History = component((/** @type {{username: string, modes: Mode[]}} */ props) => {
  const { username, modes } = props;
  const [filters, setFilters] = useState(pageMemory().get("history") ?? { mode: "", status: "" });

  /** @param {string} label @param {string} name @param {string[][]} options */
  const filter = (label, name, options) =>
    select({ "aria-label": label }, options, filters[name], (value) => {
      const changed = { ...filters, [name]: value };
      pageMemory().set("history", changed);
      setFilters(changed);
    });
  const advice =
    filters.mode || filters.status ? "None matches these filters." : "None has been sent yet.";
  return html`<section class="stack" aria-label="History">
    <div class="row spread">
      <h2>History</h2>
      <div class="row">
        ${filter("Mode", "mode", [["", "Every mode"], ...modes.map(({ id, name }) => [id, name])])}
        ${filter("Verdict", "status", VERDICTS)}
      </div>
    </div>
    ${pagedList({
      what: "the runs",
      path: url`/players/${username}/runs`,
      query: { ...filters, limit: 15 },
      layout: layout(modes),
      whenEmpty: () => html`<div class="panel">${empty("No runs", advice)}</div>`,
    })}
  </section>`;
});

/**
 * @param {Mode[]} modes
 * @returns {import("../ui/table.js").Layout<RunRecord>}
 */
function layout(modes) {
  const modeOf = (/** @type {RunRecord} */ run) =>
    /** @type {Mode} */ (modes.find(({ id }) => id === run.mode));
  return {
    label: "Runs",
    columns: [
      {
        title: "Mode",
        cell: (run) => html`${modeOf(run).name} <small class="muted">${run.stage}</small>`,
      },
      { title: "Result", kind: "figure", cell: (run) => result(modeOf(run), run) },
      { title: "Verdict", cell: (run) => verdict(modeOf(run), run) },
      { title: "When", kind: "end wide-only muted", cell: (run) => when(run.received_at) },
      {
        title: "Replay",
        untitled: true,
        kind: "narrow",
        cell: (run) => run.result && watchLink(run.id, `this ${modeOf(run).name}`),
      },
    ],
  };
}

/**
 * A paused race has two times: live boards rank by the stopwatch, and the others by the game's clock.
 * @param {Mode} mode
 * @param {RunRecord} run
 */
function result(mode, run) {
  const isTimed = mode.ranked_by === "time" && run.result && !fellShort(mode, run.result);
  if (!isTimed || (run.ranked_ms ?? 0) <= run.result.time_ms) return rankedFigure(mode, run);
  return html`<p>${rankedFigure(mode, run)} <small class="muted clock">stopwatch</small></p>
    <p class="muted">${formatTime(run.result.time_ms)} <small class="clock">game clock</small></p>`;
}

/**
 * @param {Mode} mode
 * @param {RunRecord} run
 */
function verdict(mode, run) {
  const reason = verdictOf(run) !== "unfinished" && run.reason?.detail;
  return html`<span class="row tight">
      ${verdictBadge(run)}
      ${run.status === "verified" && run.personal_best && badge("new best", "warn")}
      ${timingBadge(mode, run)}
    </span>
    ${reason && html`<p class="muted verdict-reason">${formatSentence(reason)}</p>`}`;
}
