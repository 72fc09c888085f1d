/** The rulings that an organiser can make, each as a form and its request. */

import { serverNow, url } from "../../api.js";
import { field, select } from "../../ui/forms.js";
import { nameOf } from "../../ui/labels.js";
import { html } from "../../view.js";
import { noteField, reasonField } from "../prompts.js";
import { localInputTime } from "./settings.js";

/** @import { Match, Tournament } from "../../tournaments/shapes.js" */
/** @import { Player } from "../../ui/labels.js" */
/**
 * @typedef {object} Ruling
 * @property {string} title Also the words of its buttons.
 * @property {string} [tone]
 * @property {boolean} [isOnMatch] It is refused if the match has changed since it was seen.
 * @property {string} method
 * @property {string} path
 * @property {import("../../view.js").Child[]} fields
 * @property {(values: Record<string, string>) => object | null} [body] Besides the reason. Null
 *   while a choice is still to be made.
 */

const NOBODY = "(nobody)";
const USUAL_EXTENSION_MS = 15 * 60_000;
const SHOWN_TO_PLAYERS = "The players concerned are shown this.";

/**
 * What can be done to a match as it stands.
 * @param {Match} match
 * @param {import("./page.js").StaffScene} scene
 * @returns {Ruling[]}
 */
export function rulingsOn(match, { tournament, standings }) {
  if (tournament.status === "cancelled") return [];
  const { status, decided_by, players } = match;
  const isAwarded = decided_by === "organiser" || decided_by === "forfeit";
  const playing = players.filter(({ id }) =>
    standings.some((row) => row.player.id === id && canBeDisqualified(row)),
  );
  return [
    players.length === 2 && result(match),
    status === "finished" && decided_by !== "walkover" && undoing(match),
    status === "open" && extension(match),
    ...match.games.map(
      (game) => game.status !== "void" && !isAwarded && voiding(match, game.number),
    ),
    ...playing.map((player) => disqualification(tournament, player)),
  ].filter((ruling) => ruling !== false);
}

/** @param {import("../../tournaments/shapes.js").Standing} row */
export function canBeDisqualified({ status }) {
  return status === "active" || status === "eliminated";
}

/** @type {(match: Match) => Ruling} */
function result(match) {
  const outcomes = [
    ["", "Choose…"],
    ...match.players.map((player) => [player.username, nameOf(player)]),
    [NOBODY, "Nobody: both forfeit"],
  ];
  const isForfeit = match.decided_by === "forfeit";
  return {
    title: match.status === "finished" ? "Correct or confirm" : "Set result",
    isOnMatch: true,
    method: "PUT",
    path: url`/admin/matches/${match.id}/result`,
    fields: [
      field("Winner", select({ name: "winner", required: true }, outcomes)),
      field(
        "By forfeit",
        html`<input type="checkbox" name="forfeit" defaultChecked=${isForfeit} />`,
        "A forfeit changes no ratings.",
      ),
      reasonField("For the log."),
    ],
    body: ({ winner, forfeit }) =>
      winner ? { winner: winner === NOBODY ? null : winner, forfeit: Boolean(forfeit) } : null,
  };
}

/** @type {(match: Match) => Ruling} */
function undoing(match) {
  return {
    title: "Undo result",
    isOnMatch: true,
    method: "DELETE",
    path: url`/admin/matches/${match.id}/result`,
    fields: [html`<p>The match opens again.</p>`, noteField()],
  };
}

/** @type {(match: Match) => Ruling} */
function extension({ id, deadline }) {
  const from = Math.max(serverNow(), deadline ? Date.parse(deadline) : 0);
  const suggested = localInputTime(from + USUAL_EXTENSION_MS);
  const control = html`<input type="datetime-local" name="deadline" max="9999-12-31T23:59" required defaultValue=${suggested} />`;
  return {
    title: deadline ? "Extend" : "Set a deadline",
    isOnMatch: true,
    method: "PUT",
    path: url`/admin/matches/${id}/deadline`,
    fields: [field("New deadline", control, "Your time."), noteField()],
    body: (values) =>
      values.deadline ? { deadline: new Date(values.deadline).toISOString() } : null,
  };
}

/** @type {(match: Match, game: number) => Ruling} */
function voiding(match, game) {
  return {
    title: `Void game ${game}`,
    isOnMatch: true,
    method: "POST",
    path: url`/admin/matches/${match.id}/games/${game}/void`,
    fields: [
      html`<p>It is played again with new pieces, unless the match is won without it.</p>`,
      reasonField(SHOWN_TO_PLAYERS),
    ],
  };
}

/** @type {(tournament: Tournament, player: Player) => Ruling} */
export function disqualification({ id }, player) {
  return {
    title: `Disqualify ${player.username}`,
    tone: "danger",
    method: "DELETE",
    path: url`/admin/tournaments/${id}/entrants/${player.username}`,
    fields: [
      html`<p>They forfeit every match that is left. You can reinstate them under Entrants.</p>`,
      reasonField(SHOWN_TO_PLAYERS, { isOptional: true }),
    ],
  };
}

/** @type {(tournament: Tournament) => Ruling} */
export function cancellation({ id }) {
  return {
    title: "Call off the tournament",
    tone: "danger",
    method: "POST",
    path: url`/admin/tournaments/${id}/cancel`,
    fields: [
      html`<p>It ends for good as cancelled, with no places.</p>`,
      reasonField(SHOWN_TO_PLAYERS, { isOptional: true }),
    ],
  };
}
