/** The requests behind a live page. They carry no token, so a crowd shares each answer. */

import { get, url } from "../api.js";
import { poll } from "../polling.js";

/** @import { ApiError } from "../api.js" */
/** @import { Input } from "../engine/index.js" */
/** @import { Match } from "../tournaments/shapes.js" */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {import("../ui/labels.js").Player} player
 * @property {string} mode
 * @property {number} rules
 * @property {string} started_at
 * @property {string | null} tournament
 * @property {string | null} match
 *
 * @typedef {Summary & {seed: string | null, from: number, inputs: Input[], clock: number,
 *   ended: boolean, guarded: boolean}} Part
 */

const WAIT_SECONDS = 25;

/**
 * Follow one broadcast, or a game's two, until they have ended.
 * @param {string[]} ids
 * @param {{key?: string | null, signal: AbortSignal}} options `key` is a staff key
 * @param {(parts: (Part | null)[]) => void} onParts
 */
export async function followBroadcasts(ids, { key, signal }, onParts) {
  /** @type {string | undefined} */
  let cursor;
  const done = new AbortController();
  signal.addEventListener("abort", () => done.abort());
  /** @param {boolean} isRetry */
  async function step(isRetry) {
    const query = { cursor, key, wait: isRetry ? 0 : WAIT_SECONDS };
    try {
      const answer = await get(url`/broadcast-updates/${ids.join(",")}`, {
        query,
        signal,
        token: null,
      });
      cursor = answer.cursor;
      onParts(answer.broadcasts);
      if (answer.broadcasts.every((/** @type {Part | null} */ part) => part?.ended)) done.abort();
    } catch (error) {
      // An overlay must outlive its key, and then shows what the public sees.
      if (!key || /** @type {ApiError} */ (error).status !== 403) throw error;
      key = null;
    }
  }
  await poll(done.signal, step);
}

/**
 * @param {string} tournamentId
 * @param {Match} first
 * @param {AbortSignal} signal
 * @param {(match: Match) => void} onMatch
 * @param {(error: ApiError | null) => void} onOutcome
 */
export function followMatch(tournamentId, first, signal, onMatch, onOutcome) {
  const path = url`/tournaments/${tournamentId}/matches/${first.id}`;
  let { version } = first;
  /** @param {boolean} isRetry */
  async function step(isRetry) {
    const query = { version, wait: isRetry ? 0 : WAIT_SECONDS };
    const match = await get(path, { query, signal, token: null });
    version = match.version;
    onMatch(match);
  }
  return poll(signal, step, onOutcome);
}
