/** A match's games, in a dialog that keeps up with the tournament for as long as it is open. */

import { url } from "../api.js";
import { formatSentence } from "../format.js";
import { countdown } from "../ui/clock.js";
import {
  badge,
  fellShort,
  isDeleted,
  localTime,
  playerLink,
  playerName,
  rankedFigure,
  timingBadge,
  watchLink,
} from "../ui/labels.js";
import { table } from "../ui/table.js";
import { classes, html } from "../view.js";
import { sideName } from "./match-card.js";
import { awaitsRun, playsIn } from "./shapes.js";

/** @import { Player } from "../ui/labels.js" */
/** @import { Game, Match, Scene } from "./shapes.js" */

/** @type {Record<string, string>} */
const DECISIONS = {
  deadline: "Decided at the deadline.",
  no_show: "Only one player came in time.",
  abandoned: "The other player did not come to a later game, and forfeited the rest.",
  organiser: "Decided by the organiser.",
  forfeit: "Decided by forfeit.",
  walkover: "A walkover: there was no opponent.",
};

/** @type {Record<string, string>} */
const FLAGS = {
  held: "A run in this match is held. The match goes on once a moderator has looked at it.",
  overdue: "The deadline passed with no winner. It is for the organiser to decide.",
  revised:
    "A run in this match was judged again. It is for the organiser to confirm or correct the result.",
};

/**
 * @param {string} id
 * @param {Scene} scene
 */
export function matchDialog(id, scene) {
  const match = scene.matches.find((each) => each.id === id);
  const title = match ? `Match ${match.number}` : "Match";
  return html`<dialog class="match-dialog" aria-label=${title} closedby="any" ref=${showModal}
    onClose=${() => scene.openMatch("")}>
    <div class="stack">
      <h2>${title}</h2>
      ${match ? matchDetails(match, scene) : html`<p>This match is no longer in the tournament.</p>`}
      <form method="dialog" class="row">
        <button>Close</button>
        ${match && watchButton(match, scene)}
      </form>
    </div>
  </dialog>`;
}

/** @param {Match} match @param {Scene} scene */
function watchButton({ id, status }, { tournament }) {
  const href = url`/tournaments/${tournament.id}/matches/${id}`;
  return status === "open"
    ? html`<a class="button primary" href=${href}>Watch live</a>`
    : html`<a class="button" href=${href}>Match page</a>`;
}

/** @param {HTMLDialogElement | null} dialog */
export function showModal(dialog) {
  dialog?.showModal();
}

/**
 * @param {Match} match
 * @param {Scene} scene
 */
export function matchDetails(match, scene) {
  const { status } = match;
  const isOpen = status === "open";
  const awaited = awaitsRun(match) ? "their run comes" : "they come";
  const sides = match.sides.map(
    (side) =>
      html`<div class=${classes(side.player && side.player.id === match.winner?.id && "won")}>
        <b class="figure">${side.wins}</b>
        ${side.player ? playerLink(side.player) : html`<span class="muted">${sideName(side, match)}</span>`}
        ${isOpen && side.ready && badge("ready", "good")}
        ${isOpen && side.show_up_by && html`<small>Loses in ${countdown(side.show_up_by)} unless ${awaited}</small>`}
      </div>`,
  );
  const remarks = [
    `Best of ${match.best_of}.`,
    status === "waiting" && "Waiting for earlier matches.",
    status === "cancelled" && "The tournament was cancelled before this match was decided.",
    isOpen && match.deadline && ["To be played by ", localTime(match.deadline), "."],
    match.winner && [playerName(match.winner), " won."],
    DECISIONS[match.decided_by ?? ""],
  ];
  return html`<div class="match-score">${sides}</div>
    <p class="muted">${remarks.map((remark) => remark && [remark, " "])}</p>
    ${status !== "cancelled" && match.flag && html`<p class="notice warn">${FLAGS[match.flag]}</p>`}
    ${match.games.length > 0 && gameTable(match, isOpen, scene)}`;
}

/**
 * @param {Match} match
 * @param {boolean} isOpen
 * @param {Scene} scene
 */
function gameTable(match, isOpen, scene) {
  /** @param {Game} game */
  const title = (game) => {
    const status = isUndecided(game) && !isOpen ? "stopped" : game.status;
    return html`${game.number} ${status !== "finished" && badge(status)}
      ${game.void_cause && html`<p class="muted match-remark">The server was down or behind</p>`}`;
  };
  const players = match.players.map((player) => ({
    title: playerName(player),
    cell: (/** @type {Game} */ game) => runCell(game, player, match, scene),
  }));
  return table(
    { label: "Games", columns: [{ title: "Game", cell: title }, ...players] },
    match.games,
  );
}

/**
 * @param {Game} game
 * @param {Player} player
 * @param {Match} match
 * @param {Scene} scene
 */
function runCell(game, player, match, { mode, visitor = "", hasRole }) {
  const run = game.runs.find((each) => each.player.id === player.id);
  if (!run) return "–";
  const isPublic = !(match.status === "open" && isUndecided(game));
  const isWithheld = !isPublic && player.id !== visitor && (!hasRole || playsIn(match, visitor));
  const beside = game.runs.find((each) => isPublic && each !== run && !isDeleted(each.player));
  const remarks = [
    run.not_counted && run.status !== "held" && formatSentence(run.not_counted.detail),
    isWithheld && "The replay is withheld until this game is decided.",
  ];
  return html`<span class="row tight">
      ${!isWithheld && !isDeleted(player) && watchLink(run.run_id, `${player.username}’s game ${game.number}`, beside?.run_id)}
      <span class=${classes("match-figure", game.winner?.id === player.id && "won")}>
        ${rankedFigure(mode, run)}
      </span>
      ${run.result && fellShort(mode, run.result) && badge("unfinished")}
      ${["held", "removed"].includes(run.status) ? badge(run.status, "warn") : timingBadge(mode, run)}
    </span>
    ${remarks.map((remark) => remark && html`<p class="muted match-remark">${remark}</p>`)}`;
}

/** @param {Game} game */
function isUndecided({ status }) {
  return status === "playing" || status === "held";
}
