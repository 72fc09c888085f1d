/** A run's splits and pace, alone or against another run's. */

import { formatTime } from "../format.js";
import { lineChart } from "../ui/chart.js";
import { html } from "../view.js";

/** @import { Analysis, Split } from "./analysis.js" */
/** @typedef {{name: string, analysis: Analysis}} Named */

/** @param {number} count @param {number} ms */
export const perSecond = (count, ms) => (ms > 0 ? ((1000 * count) / ms).toFixed(2) : "–");

/** How much later a split came than the other run's; nothing if that has none. @param {Split} split @param {Analysis} [other] */
export function splitGap({ name, time }, other) {
  const theirs = name !== "End" && other?.splits.find((split) => split.name === name);
  if (!theirs) return null;
  const gap = time - theirs.time;
  const [tone, sign] = gap > 0 ? ["behind", "+"] : ["ahead", gap < 0 ? "−" : ""];
  return html`<span class=${tone}>${sign}${(Math.abs(gap) / 1000).toFixed(3)}</span>`;
}

/**
 * @param {Split[]} splits
 * @param {{against?: Analysis, seek?: (time: number) => void}} options
 */
export function splitTable(splits, { against, seek }) {
  const rows = splits.map((split, index) => {
    const { name, time, pieces } = split;
    const before = splits[index - 1] ?? { time: 0, pieces: 0 };
    const took = time - before.time;
    const figures = [
      formatTime(time),
      ...(against ? [splitGap(split, against) ?? "–"] : []),
      formatTime(took),
      perSecond(pieces - before.pieces, took),
    ];
    const jump =
      seek &&
      html`<button type="button" class="quiet small" onClick=${() => seek(time)}>${name}</button>`;
    return html`<tr>
      <th scope="row">${jump ?? name}</th>
      ${figures.map((figure) => html`<td class="figure">${figure}</td>`)}
    </tr>`;
  });
  const titles = ["At", ...(against ? ["Gap"] : []), "Took", "PPS"];
  return html`<div class="table splits"><table>
    <thead><tr><th>Split</th>${titles.map((title) => html`<th class="end">${title}</th>`)}</tr></thead>
    <tbody>${rows}</tbody>
  </table></div>`;
}

/** @param {Named} own @param {Named} [other] */
export function paceChart(own, other) {
  /** @param {Named} run @param {string} color */
  const series = ({ name, analysis }, color) => ({ name, points: analysis.pace, color });
  return (
    own.analysis.pace.length > 1 &&
    lineChart({
      label: "Pace: pieces a second over the last ten",
      series: [series(own, "var(--family)"), ...(other ? [series(other, "var(--warn)")] : [])],
      formatX: (time) => formatTime(time, 0),
      formatY: (rate) => rate.toFixed(1),
      finest: 0.1,
      fromZero: true,
      height: 150,
    })
  );
}
