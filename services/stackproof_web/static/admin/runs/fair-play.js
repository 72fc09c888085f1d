/** What a run's key timing shows, beside people's and the player's own. */

import { formatCount, formatMeasure } from "../../format.js";
import { badge } from "../../ui/labels.js";
import { html } from "../../view.js";

/** @import { Mode } from "../../catalog.js" */
/**
 * @typedef {{measure: string, strong: boolean, text: string}} Flag
 * @typedef {{low: number, median: number, high: number}} Quartiles
 * @typedef {"game" | "history" | "people"} Whose
 * @typedef {{kind: keyof typeof KINDS} & Record<Whose, Quartiles | null>} Gap
 * @typedef {{previous_best: number, earlier_runs: number, gain: number, jump: boolean}} Level
 * @typedef {{taken: number, unused: number, many: boolean}} Tickets
 *
 * @typedef {object} FairPlay
 * @property {Flag[]} flags
 * @property {boolean} too_short
 * @property {number} history_games
 * @property {Gap[]} gaps
 * @property {Level | null} level
 * @property {Tickets | null} tickets
 */

const KINDS = {
  thought: "Before a piece’s first key",
  change: "Between a move and a turn",
  double_tap: "Between two taps of one key",
  drop: "Before the hard drop",
};
/** @type {[Whose, string][]} */
const SERIES = [
  ["game", "This game"],
  ["history", "Their earlier"],
  ["people", "People"],
];

/** @param {{fair_play: FairPlay | null, mode: Mode}} evidence */
export function fairPlay({ fair_play: found, mode }) {
  if (!found) return null;
  const { flags, level, tickets } = found;
  const notices = flags.map(
    ({ strong, text }) =>
      html`<p class="notice warn">${strong && badge("strong", "bad")} ${text}</p>`,
  );
  const unflagged = found.too_short
    ? "The game has too few hard drops to judge its key timing."
    : "Its key timing raises no flag.";
  return html`<section class="panel stack fair-play">
    <h2>Fair play</h2>
    ${flags.length ? notices : html`<p class="muted">${unflagged}</p>`}
    ${level && level.gain > 0 && html`<p>${level.jump && badge("sudden jump", "warn")} ${gain(level, mode)}</p>`}
    ${tickets && html`<p>${tickets.many && badge("many unused", "warn")} ${unused(tickets)}</p>`}
    ${found.gaps.some(({ game }) => game) && chart(found)}
  </section>`;
}

/** @type {(level: Level, mode: Mode) => string} */
const gain = (level, { ranked_by: measure }) =>
  `It beats their best of ${formatCount(level.earlier_runs, "earlier run")}, ` +
  `${formatMeasure(measure, level.previous_best)}, by ${Math.round(100 * level.gain)}%.`;

/** @type {(tickets: Tickets) => string} */
const unused = (tickets) =>
  `In the hour before, they took ${formatCount(tickets.taken, "ticket")} for this mode ` +
  `and left ${tickets.unused} unused.`;

/** @param {FairPlay} found */
function chart({ gaps, history_games: games }) {
  const longest = Math.max(
    ...gaps.flatMap((gap) => SERIES.map(([whose]) => gap[whose]?.high ?? 1)),
  );
  const groups = gaps.map(
    (gap) => html`<tbody>
      <tr><th colspan="3" scope="rowgroup">${KINDS[gap.kind]}</th></tr>
      ${SERIES.map(([whose, name]) => bar(whose, name, gap[whose], longest))}
    </tbody>`,
  );
  return html`<table class="gap-chart">
    <caption>
      Gaps between keys. A bar spans the middle half, and its mark is the median.
      ${games > 0 && ` Their earlier: the last ${formatCount(games, "verified run")} in this mode.`}
    </caption>
    ${groups}
  </table>`;
}

/**
 * @param {Whose} whose
 * @param {string} name
 * @param {Quartiles | null} quartiles
 * @param {number} longest
 */
function bar(whose, name, quartiles, longest) {
  if (!quartiles) return null;
  const { low, median, high } = quartiles;
  const at = (/** @type {number} */ ms) => `${(100 * ms) / longest}%`;
  return html`<tr data-whose=${whose}>
    <th scope="row">${name}</th>
    <td>
      <svg role="img" aria-label=${`${low} to ${high} ms`}>
        <rect x=${at(low)} width=${at(high - low)} y="3" height="8" />
        <line x1=${at(median)} x2=${at(median)} y2="14" />
      </svg>
    </td>
    <td>${median} ms</td>
  </tr>`;
}
