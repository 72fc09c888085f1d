/** A chart of a player's verified runs in one mode, and of their best as it improved. */

import { getAll, url } from "../api.js";
import { h } from "../dom.js";
import {
  formatCount,
  formatMeasure,
  formatMoment,
  formatNumber,
  formatTime,
  rankedValue,
} from "../format.js";
import { lineChart } from "../ui/chart.js";
import { select } from "../ui/forms.js";
import { empty, loader } from "../ui/states.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Point } from "../ui/chart.js" */
/** @import { Run } from "../ui/labels.js" */

const MOST_RUNS = 1000;

/**
 * @param {string} username
 * @param {Mode[]} modes
 * @param {{mode: string}[]} bests
 * @param {AbortSignal} signal
 */
export function progressPanel(username, modes, bests, signal) {
  const played = modes.filter(
    (mode) => !mode.puzzle && bests.some((best) => best.mode === mode.id),
  );
  if (!played.length) return null;
  const picker = select(
    { "aria-label": "Mode to chart" },
    played.map(({ id, name }) => [id, name]),
  );
  const plot = h("div", { class: "panel" });
  const reload = loader(plot, "the runs", signal);

  function show() {
    const mode = played[picker.selectedIndex];
    reload(async (signal) => chart(mode, await recentRuns(username, mode, signal)));
  }

  picker.addEventListener("change", show);
  show();
  const head = h("div", { class: "row spread" }, h("h2", null, "Progress"), picker);
  return h("section", { class: "stack", "aria-label": "Progress" }, head, plot);
}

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
 * @param {Run[]} runs
 */
function chart(mode, runs) {
  if (!runs.length) return empty("Nothing to chart", "There is no verified run in this mode.");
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
  const shown = formatCount(runs.length, "verified run");
  const scope = runs.length === MOST_RUNS ? `Last ${shown}` : shown;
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
