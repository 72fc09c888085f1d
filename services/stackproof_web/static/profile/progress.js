/** A chart of a player's verified runs in one mode, and of their best as it improved. */

import { useState } from "preact/hooks";
import { getAll, url } from "../api.js";
import {
  formatCount,
  formatMeasure,
  formatMoment,
  formatNumber,
  formatTime,
  rankedValue,
} from "../format.js";
import { lineChart } from "../ui/chart.js";
import { choice, select } from "../ui/forms.js";
import { empty, loaded } from "../ui/states.js";
import { component, html } from "../view.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Point } from "../ui/chart.js" */
/** @import { Run } from "../ui/labels.js" */

const MOST_RUNS = 1000;

const BOARDS = [
  ["live", "Live"],
  ["any", "Any timing"],
];

/** @typedef {{username: string, modes: Mode[], bests: {mode: string, board: string}[]}} Props */
export const Progress = component((/** @type {Props} */ { username, modes, bests }) => {
  const played = modes.filter(
    (mode) => !mode.puzzle && bests.some((best) => best.mode === mode.id),
  );
  const [modeId, setModeId] = useState(played[0]?.id);
  const [chosenBoard, setBoard] = useState("live");
  const mode = played.find(({ id }) => id === modeId);
  if (!mode) return null;
  const hasLive = bests.some((best) => best.mode === mode.id && best.board === "live");
  const board = hasLive ? chosenBoard : "any";
  const names = played.map(({ id, name }) => [id, name]);
  const plot = loaded(
    "the runs",
    [mode.id],
    (signal) => recentRuns(username, mode, signal),
    (runs) => chart(mode, runs, board),
  );
  return html`<section class="stack" aria-label="Progress">
    <div class="row spread">
      <h2>Progress</h2>
      <div class="row">
        ${hasLive && choice("Runs to chart", BOARDS, board, setBoard)}
        ${select({ "aria-label": "Mode to chart" }, names, mode.id, setModeId)}
      </div>
    </div>
    <div class="panel">${plot}</div>
  </section>`;
});

/**
 * The latest verified runs, oldest first.
 * @param {string} username
 * @param {Mode} mode
 * @param {AbortSignal} signal
 * @returns {Promise<Run[]>}
 */
async function recentRuns(username, mode, signal) {
  const query = { mode: mode.id, status: "verified", limit: 200 };
  return (await getAll(url`/players/${username}/runs`, { query, signal }, MOST_RUNS)).reverse();
}

/**
 * @param {Mode} mode
 * @param {Run[]} verified
 * @param {string} board The runs and the clock are those of this board, so the best is the card's.
 */
function chart(mode, verified, board) {
  const runs =
    board === "live"
      ? verified.filter((run) => run.timing === "live")
      : verified.map((run) => ({ ...run, ranked_ms: null }));
  if (!runs.length) return empty("Nothing to chart", "There is no recent run of this kind.");
  const measure = mode.ranked_by;
  const points = runs.map((run, index) => {
    const y = rankedValue(measure, run);
    const label = `${formatMeasure(measure, y)} · ${formatMoment(run.received_at)}`;
    return { x: index + 1, y, label };
  });
  const better = measure === "time" ? Math.min : Math.max;
  let record = points[0].y;
  /** @type {Point[]} */
  const records = points.map(({ x, y }) => {
    record = better(record, y);
    return { x, y: record };
  });
  const shown = formatCount(runs.length, board === "live" ? "live run" : "verified run");
  const scope = verified.length === MOST_RUNS ? `Last ${shown}` : shown;
  return lineChart({
    label: `${mode.name}: ${scope}, the best of them ${formatMeasure(measure, record)}`,
    series: [
      { name: "Best so far", points: records, step: true, guide: true },
      { name: scope, points, dots: true, color: "var(--info)" },
    ],
    formatX: (x) => `run ${formatNumber(x)}`,
    formatY: (y) => (measure === "time" ? formatTime(y, 1) : formatNumber(y)),
    finest: 1,
  });
}
