/** The columns of a leaderboard. */

import { formatCode, formatNumber, formatOrdinal, formatTime } from "../format.js";
import { countryTag } from "../ui/countries.js";
import { followButton } from "../ui/follows.js";
import { badge, playerLink, rankedFigure, timingBadge, watchLink, when } from "../ui/labels.js";
import { reportButton } from "../ui/report.js";
import { place } from "../ui/table.js";
import { html } from "../view.js";

/** @import { Mode, Stage } from "../catalog.js" */
/** @import { Player, Run } from "../ui/labels.js" */
/** @import { Column } from "../ui/table.js" */
/** @import { Filters } from "./filters.js" */
/**
 * @typedef {object} Placing
 * @property {number} rank
 * @property {number} [overall_rank] On a board of followed players.
 * @property {Player} player
 * @property {string} run_id
 * @property {string | null} country
 * @typedef {Run & Placing} Entry
 */

/**
 * @param {Mode} mode
 * @param {Stage | undefined} stage
 * @param {Filters} filters
 * @param {Set<string> | null} followed
 * @returns {(Column<Entry> | false)[]}
 */
export function boardColumns(mode, stage, filters, followed) {
  /** @param {Entry} entry */
  const player = (entry) =>
    html`<span class="row tight">
      ${playerLink({ ...entry.player, bot: filters.division === "bot" })}
      ${countryTag(entry.country)}
      ${timingBadge(mode, entry)}
      ${stage && entry.result[mode.ranked_by] <= stage.par && badge("par", "good", "The proven best")}
    </span>`;
  // A board of any timing ranks by the log's own clock.
  const figure = (/** @type {Entry} */ entry) =>
    html`<b>${rankedFigure(mode, filters.timing ? { ...entry, ranked_ms: null } : entry)}</b>`;
  return [
    { title: "Rank", kind: "narrow", cell: (entry) => place(entry.rank) },
    { title: "Player", cell: player },
    { title: formatCode(mode.ranked_by), kind: "figure", cell: figure },
    mode.ranked_by === "moves" && { ...count("Steps", "steps"), kind: "figure muted" },
    Boolean(filters.following) && {
      title: "Overall",
      kind: "figure wide-only muted",
      cell: (entry) => formatOrdinal(entry.overall_rank ?? entry.rank),
    },
    ...details(mode).map((column) => ({ ...column, kind: "figure wide-only muted" })),
    { title: "When", kind: "end wide-only muted", cell: (entry) => when(entry.received_at) },
    followed !== null && {
      title: "Follow",
      untitled: true,
      kind: "narrow wide-only",
      cell: (entry) => followButton(entry.player, followed),
    },
    {
      title: "Actions",
      untitled: true,
      kind: "narrow board-actions",
      cell: ({ run_id, player }) => [
        watchLink(run_id, `${player.username}’s run`),
        reportButton(run_id, player),
      ],
    },
  ];
}

/** @type {(title: string, name: string) => Column<Entry>} */
const count = (title, name) => ({ title, cell: ({ result }) => formatNumber(result[name]) });

/**
 * The figures that are worth a column beside the ranked one.
 * @param {Mode} mode
 * @returns {Column<Entry>[]}
 */
function details(mode) {
  if (mode.puzzle) return [];
  if (mode.ranked_by === "score") {
    return [
      count("Level", "level"),
      mode.family === "merge" ? count("Top tile", "max_tile") : count("Lines", "lines"),
      { title: "Length", cell: ({ result }) => formatTime(result.time_ms, 0) },
    ];
  }
  return [
    count("Pieces", "pieces"),
    {
      title: "PPS",
      hint: "Pieces a second",
      cell: ({ result }) => ((1000 * result.pieces) / Math.max(1, result.time_ms)).toFixed(2),
    },
    {
      title: "KPP",
      hint: "Keys a piece",
      cell: ({ result }) => (result.keys / result.pieces).toFixed(2),
    },
  ];
}
