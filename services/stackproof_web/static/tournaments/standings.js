/** A tournament's entrants before it starts, and its standings from then on. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatCode, formatCount, formatNumber } from "../format.js";
import {
  badge,
  fellShort,
  isDeleted,
  playerLink,
  rankedFigure,
  timingBadge,
  watchLink,
} from "../ui/labels.js";
import { empty } from "../ui/states.js";
import { place, table } from "../ui/table.js";
import { component, html } from "../view.js";
import { formatOf } from "./formats.js";
import { byGroup } from "./shapes.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Scene, Standing, Tournament } from "./shapes.js" */
/** @typedef {import("../ui/table.js").Column<Standing>} Column */

/** @type {Record<string, [title: string, meaning: string]>} */
const TIE_BREAKS = {
  head_to_head: ["H2H", "head to head, wins against the others on the same points"],
  game_difference: ["±", "games won less games lost"],
  games_won: ["Games", "games won"],
  buchholz: ["Buch", "Buchholz, the points of all opponents"],
  sonneborn_berger: ["SB", "Sonneborn-Berger, the points of beaten opponents"],
};

const FOLDED_ROWS = 32;

export const Standings = component((/** @type {Scene} */ scene) => {
  const { tournament, standings, mode, highlighted } = scene;
  const [showsAll, setShowsAll] = useState(false);
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const columns = useMemo(() => columnsOf(tournament, mode), [tournament]);
  useEffect(() => {
    const firstNew = showsAll && section.current?.querySelectorAll("tbody tr")[FOLDED_ROWS];
    if (firstNew) firstNew.querySelector("a")?.focus({ preventScroll: true });
  }, [showsAll]);

  if (!standings.length) return html`<div class="panel">${noEntrants(tournament)}</div>`;
  const title = tournament.started_at ? "Standings" : "Entrants";
  /** @param {Standing} row */
  const highlight = (row) => row.player.id === highlighted;
  const groups = byGroup(standings);
  const tables = groups.map(([group, rows]) => {
    const shown = rows.filter((row, index) => showsAll || index < FOLDED_ROWS || highlight(row));
    const label = group ? `${title}: ${group}` : title;
    return html`<div class="stack" key=${group}>
      ${group && html`<h3>${group}</h3>`}
      ${table({ label, columns, highlight, key: (row) => row.player.id }, shown)}
    </div>`;
  });
  const isFolded = !showsAll && groups.some(([, rows]) => rows.length > FOLDED_ROWS);
  return html`<section class="stack standings" ref=${section}>
    <h2>${title}</h2>
    <div class="standings-tables">${tables}</div>
    ${tournament.started_at && tieBreakNote(tournament)}
    ${
      isFolded &&
      html`<div class="row centred">
        <button type="button" onClick=${() => setShowsAll(true)}>Show all ${formatNumber(standings.length)}</button>
      </div>`
    }
  </section>`;
});

/** @param {Tournament} tournament */
function noEntrants({ status, from }) {
  const advice = from
    ? "The qualifiers appear here when the earlier stage has finished."
    : "Players appear here as they are entered.";
  return empty("No entrants", status === "registration" && advice);
}

/** @param {Tournament} tournament */
function tieBreakNote({ tie_breaks }) {
  const meanings = tie_breaks
    .filter((name) => name in TIE_BREAKS)
    .map((name) => `${TIE_BREAKS[name][0]} (${TIE_BREAKS[name][1]})`);
  return (
    meanings.length > 0 &&
    html`<p class="muted"><small>Ties are broken by ${meanings.join(", then ")}.</small></p>`
  );
}

/** @type {Column} */
const PLAYER = {
  title: "Player",
  cell: ({ player, status, flag, left_out }) =>
    html`<span class="row tight">
      ${playerLink(player)}
      ${!["active", "eliminated", "deleted"].includes(status) && badge(status, "bad")}
      ${left_out && badge("not counted", "", "They played under half, so their results are not in this table")}
      ${flag && badge(flag, "warn")}
    </span>`,
};

/** @type {(title: string, name: "seed" | "wins" | "losses" | "byes", kind?: string) => Column} */
const count = (title, name, kind = "") => ({
  title,
  kind: `figure ${kind}`,
  cell: (row) => row[name],
});

/**
 * @param {Tournament} tournament
 * @param {Mode} mode
 * @returns {(Column | false)[]}
 */
function columnsOf(tournament, mode) {
  if (!tournament.started_at) return entrantColumns(tournament);
  /** @type {Column} */
  const rank = { title: "Place", kind: "narrow", cell: (row) => place(row.place) };
  switch (formatOf(tournament).rankedBy) {
    case "attempts":
      return [rank, PLAYER, ...attemptColumns(tournament, mode)];
    case "points":
      return [rank, ...pointColumns(tournament)];
    case "wins":
      return [
        rank,
        PLAYER,
        count("Seed", "seed", "muted"),
        count("Won", "wins"),
        count("Lost", "losses"),
      ];
  }
}

/**
 * @param {Tournament} tournament
 * @returns {(Column | false)[]}
 */
function entrantColumns({ check_in }) {
  return [
    count("Seed", "seed", "narrow muted"),
    PLAYER,
    check_in && {
      title: "Check-in",
      kind: "end",
      cell: (row) => (row.checked_in ? badge("checked in", "good") : badge("not yet")),
    },
  ];
}

/**
 * @param {Tournament} tournament
 * @param {Mode} mode
 * @returns {Column[]}
 */
function attemptColumns({ attempts }, mode) {
  return [
    {
      title: "Timing",
      untitled: true,
      kind: "end wide-only",
      cell: ({ best }) => best && timingBadge(mode, best),
    },
    {
      title: "Best",
      kind: "figure",
      cell: ({ best }) =>
        best
          ? html`${fellShort(mode, best.result) && badge("unfinished")} <b>${rankedFigure(mode, best)}</b>`
          : "–",
    },
    { title: "Tries", kind: "figure muted", cell: (row) => `${row.attempts_used}/${attempts}` },
    {
      title: "Replay",
      untitled: true,
      kind: "narrow",
      cell: ({ best, player }) =>
        best && !isDeleted(player) && watchLink(best.run_id, `${player.username}’s best`),
    },
  ];
}

/**
 * @param {Tournament} tournament
 * @returns {(Column | false)[]}
 */
function pointColumns(tournament) {
  const hasByes = Boolean(formatOf(tournament).pairsByRound);
  // A phone has no room for the column of byes, so they go beside the name.
  /** @param {Standing} row */
  const withByes = (row) => [
    PLAYER.cell(row),
    hasByes && row.byes > 0 && badge(formatCount(row.byes, "bye"), "narrow-only"),
  ];
  return [
    { title: "Player", cell: (row) => html`${withByes(row)}` },
    { title: "Pts", hint: "Points", kind: "figure", cell: (row) => html`<b>${row.points}</b>` },
    count("Won", "wins", "wide-only"),
    count("Lost", "losses", "wide-only"),
    hasByes && count("Byes", "byes", "wide-only"),
    ...tournament.tie_breaks.map((name) => {
      const [title, hint] = TIE_BREAKS[name] ?? [formatCode(name)];
      /** @param {Standing} row */
      const cell = (row) => row.tie_breaks[name];
      return { title, hint, kind: "figure muted", cell };
    }),
  ];
}
