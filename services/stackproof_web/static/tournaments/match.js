/** One match: its card, and the games behind it. */

import { h } from "../dom.js";
import { formatCode, formatMoment } from "../format.js";
import { badge, playerLink, rankedFigure, timingBadge, watchLink } from "../ui/labels.js";
import { table } from "../ui/table.js";
import { playsIn } from "./shapes.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Scene } from "./page.js" */
/** @import { Game, Match, Side } from "./shapes.js" */

/** @type {Record<string, string>} */
const DECISIONS = {
  deadline: "Decided at the deadline.",
  no_show: "Decided at the deadline: only one player came.",
  organiser: "Decided by the organiser.",
  forfeit: "Decided by forfeit.",
  walkover: "A walkover: there was no opponent.",
};

/** @type {Record<string, string>} */
const FLAGS = {
  overdue: "The deadline passed with no winner. The organiser will decide.",
  revised: "A run in this match was judged again. The organiser will look at it.",
};

/**
 * @param {Match} match
 * @param {Scene} scene
 */
export function matchCard(match, scene) {
  const note = match.flag ?? stateOf(match);
  const names = match.sides.map((side) => sideName(side, match));
  const result = match.winner ? `won by ${match.winner.username}` : match.status;
  const score = match.games.length ? `, ${match.sides.map((side) => side.wins).join("–")}` : "";
  return h(
    "button",
    {
      type: "button",
      class: playsIn(match, scene.followed) ? "match followed" : "match",
      "data-status": match.status,
      "data-key": match.id,
      "aria-label": `Match ${match.number}: ${names.join(" against ")}${score}, ${result}`,
      onclick: () => scene.openMatch(match.id),
    },
    h("span", { class: "match-tag" }, match.number, note && h("em", null, formatCode(note))),
    match.sides.map((side) => sideRow(side, match, scene)),
  );
}

/**
 * The word over a card. A match that was simply played out needs none.
 * @param {Match} match
 */
function stateOf({ status, games, decided_by }) {
  if (status === "open") return games.at(-1)?.status === "playing" ? "live" : "open";
  if (decided_by === "games") return null;
  return decided_by === "organiser" ? "awarded" : decided_by;
}

/**
 * @param {Side} side
 * @param {Match} match
 * @param {Scene} scene
 */
function sideRow(side, match, scene) {
  const { player } = side;
  const won = player && player.id === match.winner?.id;
  const classes = [
    "match-side",
    !player && "vacant",
    match.status === "finished" && (won ? "won" : "lost"),
    player && player.id === scene.followed && "followed",
  ];
  const hasScore = player && (match.status === "open" || match.games.length > 0);
  const name = sideName(side, match);
  return h(
    "span",
    { class: classes.filter(Boolean).join(" ") },
    h("small", null, side.seed),
    h("bdi", { title: name }, name),
    h("b", null, hasScore ? side.wins : won && "W"),
  );
}

/**
 * @param {Side} side
 * @param {Match} match
 */
function sideName({ player, source }, match) {
  if (player) return player.username;
  if (!source || match.status === "finished") return "Nobody";
  return `${formatCode(source.takes)} of ${source.number}`;
}

/**
 * @param {Match} match
 * @param {Mode} mode
 */
export function matchDetails(match, mode) {
  const isOpen = match.status === "open";
  const sides = match.sides.map((side) =>
    h(
      "div",
      { class: side.player && side.player.id === match.winner?.id ? "won" : null },
      h("b", { class: "figure" }, side.wins),
      side.player ? playerLink(side.player) : h("span", { class: "muted" }, sideName(side, match)),
      isOpen && side.ready && badge("ready", "good"),
    ),
  );
  const remarks = [
    `Best of ${match.best_of}.`,
    match.status === "waiting" && "Waiting for earlier matches.",
    isOpen && match.deadline && `To be played by ${formatMoment(match.deadline)}.`,
    match.winner && `${match.winner.username} won.`,
    DECISIONS[match.decided_by ?? ""],
  ];
  return [
    h("div", { class: "match-score" }, sides),
    h("p", { class: "muted" }, remarks.filter(Boolean).join(" ")),
    match.flag && h("p", { class: "notice warn" }, FLAGS[match.flag]),
    match.games.length > 0 && gameTable(match, mode),
  ];
}

/**
 * @param {Match} match
 * @param {Mode} mode
 */
function gameTable(match, mode) {
  /** @param {Game} game */
  const title = (game) => [game.number, " ", game.status !== "finished" && badge(game.status)];
  const players = match.players.map((player) => ({
    title: player.username,
    /** @param {Game} game */
    cell(game) {
      const run = game.runs.find((each) => each.player.id === player.id);
      if (!run) return "–";
      return h(
        "span",
        { class: "row tight" },
        watchLink(run.run_id, `${player.username}’s game ${game.number}`),
        h(
          "span",
          { class: game.winner?.id === player.id ? "match-figure won" : "match-figure" },
          rankedFigure(mode, run),
        ),
        ["held", "removed"].includes(run.status)
          ? badge(run.status, "warn")
          : timingBadge(mode, run),
      );
    },
  }));
  return table(
    { label: "Games", columns: [{ title: "Game", kind: "narrow", cell: title }, ...players] },
    match.games,
  );
}
