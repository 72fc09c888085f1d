/** A tournament's entrants before it starts, and its standings from then on. */

import { fill, h } from "../dom.js";
import { formatCode, formatNumber } from "../format.js";
import { badge, playerLink, rankedFigure, timingBadge, watchLink } from "../ui/labels.js";
import { empty } from "../ui/states.js";
import { place, table } from "../ui/table.js";
import { isElimination } from "./shapes.js";

/** @import { Column } from "../ui/table.js" */
/** @import { Scene, View } from "./page.js" */
/** @import { Standing } from "./shapes.js" */

/** @type {Record<string, [title: string, meaning: string]>} */
const TIE_BREAKS = {
  head_to_head: ["H2H", "head to head, wins against the others on the same points"],
  game_difference: ["±", "games won less games lost"],
  games_won: ["Games", "games won"],
  buchholz: ["Buch", "Buchholz, the points of all opponents"],
  sonneborn_berger: ["SB", "Sonneborn-Berger, the points of beaten opponents"],
};

const FOLDED_ROWS = 32;

/** @returns {View} */
export function standingsView() {
  const element = h("section", { class: "stack standings" });
  let most = FOLDED_ROWS;

  /** @param {Scene} scene */
  function update(scene) {
    const { standings } = scene.tournament;
    const rows = standings.filter((row, index) => index < most || row.player.id === scene.followed);
    const onclick = () => {
      most = Infinity;
      update(scene);
      [...element.querySelectorAll("tbody tr")][FOLDED_ROWS]
        .querySelector("a")
        ?.focus({ preventScroll: true });
    };
    const all = h(
      "button",
      { type: "button", "data-key": "all", onclick },
      `Show all ${formatNumber(standings.length)}`,
    );
    fill(
      element,
      content(scene, rows),
      rows.length < standings.length && h("div", { class: "row centred" }, all),
    );
  }

  return { element, update };
}

/**
 * @param {Scene} scene
 * @param {Standing[]} standings
 */
function content(scene, standings) {
  const { status, tie_breaks, started_at } = scene.tournament;
  const label = started_at ? "Standings" : "Entrants";
  if (!standings.length) {
    const advice = status === "registration" && "Players appear here as they are entered.";
    return h("div", { class: "panel" }, empty("No entrants", advice));
  }
  const columns = started_at ? standingColumns(scene) : entrantColumns(scene);
  const meanings = tie_breaks.filter((name) => name in TIE_BREAKS).map((name) => TIE_BREAKS[name]);
  return [
    h("h2", null, label),
    table({ label, columns, highlight: (row) => row.player.id === scene.followed }, standings),
    started_at &&
      meanings.length > 0 &&
      h(
        "p",
        { class: "muted" },
        h(
          "small",
          null,
          `Ties are broken by ${meanings.map(([title, meaning]) => `${title} (${meaning})`).join(", then ")}.`,
        ),
      ),
  ];
}

/** @type {Column<Standing>} */
const PLAYER = {
  title: "Player",
  cell: ({ player, status, flag }) =>
    h(
      "span",
      { class: "row tight" },
      playerLink(player),
      !["active", "eliminated"].includes(status) && badge(status, "bad"),
      flag && badge(flag, "warn"),
    ),
};

/** @type {(title: string, name: "seed" | "wins" | "losses" | "byes", kind?: string) => Column<Standing>} */
const count = (title, name, kind = "") => ({
  title,
  kind: `figure ${kind}`,
  cell: (row) => row[name],
});

/**
 * @param {Scene} scene
 * @returns {(Column<Standing> | false)[]}
 */
function entrantColumns({ tournament }) {
  return [
    count("Seed", "seed", "narrow muted"),
    PLAYER,
    tournament.check_in && {
      title: "Check-in",
      kind: "end",
      cell: (row) => (row.checked_in ? badge("checked in", "good") : badge("not yet")),
    },
  ];
}

/**
 * @param {Scene} scene
 * @returns {(Column<Standing> | false)[]}
 */
function standingColumns({ tournament, mode }) {
  /** @type {Column<Standing>[]} */
  const lead = [{ title: "Place", kind: "narrow", cell: (row) => place(row.place) }, PLAYER];
  if (tournament.format === "qualifier") {
    return [
      ...lead,
      {
        title: "Timing",
        untitled: true,
        kind: "end wide-only",
        cell: ({ best }) => best && timingBadge(mode, best),
      },
      {
        title: "Best",
        kind: "figure",
        cell: ({ best }) => (best ? h("b", null, rankedFigure(mode, best)) : "–"),
      },
      {
        title: "Tries",
        kind: "figure muted",
        cell: (row) => `${row.attempts_used}/${tournament.attempts}`,
      },
      {
        title: "Replay",
        untitled: true,
        kind: "narrow",
        cell: ({ best, player }) => best && watchLink(best.run_id, `${player.username}’s best`),
      },
    ];
  }
  if (isElimination(tournament)) {
    return [...lead, count("Seed", "seed", "muted"), count("Won", "wins"), count("Lost", "losses")];
  }
  return [
    ...lead,
    { title: "Pts", hint: "Points", kind: "figure", cell: (row) => h("b", null, row.points) },
    count("Won", "wins", "wide-only"),
    count("Lost", "losses", "wide-only"),
    tournament.format === "swiss" && count("Byes", "byes", "wide-only"),
    ...tournament.tie_breaks.map((name) => {
      const [title, hint] = TIE_BREAKS[name] ?? [formatCode(name)];
      return {
        title,
        hint,
        kind: "figure muted",
        cell: (/** @type {Standing} */ row) => row.tie_breaks[name],
      };
    }),
  ];
}
