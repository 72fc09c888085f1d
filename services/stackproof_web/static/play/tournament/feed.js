/** The player's own state in their tournaments, from one waiting request for the whole tab. */

import { ApiError, get, sleep, url, withQuery } from "../../api.js";
import { currentSession, onSessionChange } from "../../session.js";
import { readStored, store, TAB_ID } from "../storage.js";

/** @import { Match, Tournament } from "../../tournaments/shapes.js" */

/**
 * @typedef {object} Entry The player's part in one tournament.
 * @property {Pick<Tournament, "id" | "name" | "mode" | "status" | "seeds" | "require_paced">} tournament
 * @property {string} phase
 * @property {string} message what is happening and what comes next
 * @property {boolean} can_play
 * @property {Match | null} match
 * @property {Match | null} last_match
 * @property {{id: string, username: string} | null} opponent
 * @property {number | null} place
 * @property {number | null} attempts_left
 * @property {import("../falling/broadcasting.js").Collected | null} ticket
 * @property {any} last_run
 *
 * @typedef {{id: string, type: string, cause: string | null, tournament: {id: string, name: string}, message: string}} Notice
 * @typedef {{now: string, cursor: string, entries: Entry[], notices: Notice[]}} Update
 */

const WAIT_S = 25;
const RETRY_S = 3;
/** For a player who is logged out or banned. @type {Update} */
const NOTHING = { now: "", cursor: "", entries: [], notices: [] };

/** @type {Set<(update: Update) => void>} */
const listeners = new Set();
/** The tournament whose game screen this tab shows. @type {string | null} */
let onScreen = null;
/** @type {{player: string, controller: AbortController} | null} */
let following = null;
let serverAheadMs = 0;

export function startFeed() {
  const onSeen = () => {
    if (!document.hidden) store("last-seen-tab", TAB_ID);
    reconsider();
  };
  onSessionChange(reconsider);
  document.addEventListener("visibilitychange", onSeen);
  addEventListener("storage", ({ key }) => key?.endsWith(".last-seen-tab") && reconsider());
  onSeen();
}

/** @param {(update: Update) => void} listener @param {AbortSignal} [signal] */
export function onUpdate(listener, signal) {
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** This tab shows the tournament's game screen until the signal aborts. @param {string} id @param {AbortSignal} signal */
export function markOnScreen(id, signal) {
  onScreen = id;
  signal.addEventListener("abort", () => {
    onScreen = null;
  });
  reconsider();
}

/** @param {string} id */
export function isOnScreen(id) {
  return id === onScreen;
}

/** Until a moment by the server's clock, which the device's may be far from. @param {string} moment */
export function msUntil(moment) {
  return Date.parse(moment) - Date.now() - serverAheadMs;
}

/** @param {string} path @param {import("../../api.js").Options} options @returns {Promise<Update>} */
export async function getUpdate(path, options) {
  const update = await get(path, options);
  serverAheadMs = Date.parse(update.now) - Date.now();
  return update;
}

/** The page on which a tournament's games are played. @param {{id: string, mode: string}} tournament */
export function playPath({ id, mode }) {
  return withQuery(url`/play/${mode}`, { tournament: id });
}

/** Note that this ticket has its run, which the server may not know yet. @param {string} tournament @param {unknown} seed */
export function markPlayed(tournament, seed) {
  store(playedKey(tournament), seed);
}

/** @param {string} tournament @param {{seed?: string} | null} ticket */
export function wasPlayed(tournament, ticket) {
  return Boolean(ticket?.seed) && ticket?.seed === readStored(playedKey(tournament));
}

/** Whether a game is on that the player has not played. @param {Entry} entry */
export function hasBegun({ tournament, phase, ticket, match }) {
  if (phase === "playing") return !wasPlayed(tournament.id, ticket);
  // It began as they left the lobby, and their ticket is still to be collected.
  const isOn = match?.games.at(-1)?.status === "playing";
  return phase === "to_play" && tournament.seeds === "shared" && isOn;
}

/** @param {string} tournament */
function playedKey(tournament) {
  return `played.${tournament}.${currentSession()?.id}`;
}

/**
 * A browser allows a site six connections, so hidden tabs must not each hold one. Of those, only
 * the one that was seen last listens.
 */
function reconsider() {
  const player = currentSession()?.id;
  const listens = !document.hidden || onScreen || readStored("last-seen-tab") === TAB_ID;
  if (listens && following?.player === player) return;
  following?.controller.abort();
  following = listens && player ? { player, controller: new AbortController() } : null;
  if (following) follow(following.controller.signal);
  else if (!player) publish(NOTHING);
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  let cursor = "";
  while (!signal.aborted) {
    try {
      const query = { cursor, wait: cursor && WAIT_S };
      const update = await getUpdate("/tournaments/mine", { query, signal });
      publish(update);
      // A busy server may answer without waiting.
      if (update.cursor === cursor) await sleep(500);
      cursor = update.cursor;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.isTemporary) await sleep(1000 * (error.retryAfter ?? RETRY_S));
      else if (cursor) cursor = "";
      else return publish(NOTHING);
    }
  }
}

/** @param {Update} update */
function publish(update) {
  for (const listener of listeners) listener(update);
}
