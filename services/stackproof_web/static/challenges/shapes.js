/** A challenge as the API gives it, and what to say of it. */

import { url, withQuery } from "../api.js";
import { currentSession } from "../session.js";
import { nameOf } from "../ui/labels.js";

/** @import { Player, Run } from "../ui/labels.js" */
/**
 * @typedef {object} Side
 * @property {Player} player
 * @property {"to_play" | "playing" | "played" | "missed"} state
 * @property {boolean} banned
 * @property {(Run & {run_id: string, not_counted: {detail: string} | null}) | null} run
 *
 * @typedef {object} Challenge
 * @property {string} id
 * @property {string} mode
 * @property {"open" | "held" | "finished" | "expired"} status
 * @property {string} created_at
 * @property {string} closes_at
 * @property {Side[]} sides the challenger's, then that of whoever accepted
 * @property {Player | null} winner
 */

/** @param {Challenge} challenge */
export const pagePath = ({ id }) => url`/challenges/${id}`;

/** @param {Challenge} challenge */
export const playPath = ({ id, mode }) => withQuery(url`/play/${mode}`, { challenge: id });

/** @param {Challenge} challenge */
export function ownSide({ sides }) {
  return sides.find(({ player }) => player.id === currentSession()?.id);
}

/** Whether the visitor has a game to play, or may accept. @param {Challenge} challenge */
export function canPlay(challenge) {
  const own = ownSide(challenge);
  if (own) return own.state === "to_play" || own.state === "playing";
  return challenge.status === "open" && challenge.sides.length === 1;
}

/** Where it stands, for the visitor. @param {Challenge} challenge */
export function headline(challenge) {
  const { status, sides, winner } = challenge;
  const own = ownSide(challenge);
  if (winner) return winner.id === own?.player.id ? "You won" : `${nameOf(winner)} won`;
  if (status === "finished") return "A tie";
  if (status === "expired") return "Nobody accepted";
  if (status === "held") return "Waiting for a moderator";
  if (canPlay(challenge)) return own ? "Your turn" : `${nameOf(sides[0].player)} challenges you`;
  const awaited = sides.find(({ state }) => state === "to_play" || state === "playing");
  return `Waiting for ${awaited ? nameOf(awaited.player) : "a friend"}`;
}
