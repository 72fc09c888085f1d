/** A tournament and its matches, kept up to date from its event feed. */

import { ApiError, get, getAll, sleep, url } from "../api.js";

/** @import { FeedEvent, Match, Tournament } from "./shapes.js" */
/** @typedef {{tournament: Tournament, matches: Match[]}} Snapshot */

const WAIT_SECONDS = 25;
const BREATH_MS = 750;
const LONGEST_RETRY_MS = 15_000;
const MOST_SINGLE_FETCHES = 8;

// These change their own match and at most the ones that it feeds. Any other may change them all.
const LOCAL_EVENTS = new Set([
  "match_opened",
  "player_ready",
  "game_began",
  "run_judged",
  "game_finished",
  "game_tied",
  "match_finished",
  "match_flagged",
]);

/**
 * The tournament comes first, so that its cursor is never newer than the matches.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => Promise<Match[]>} [fetchMatches]
 * @returns {Promise<Snapshot>}
 */
export async function fetchSnapshot(id, signal, fetchMatches) {
  const tournament = await get(url`/tournaments/${id}`, { signal });
  const matches = await (fetchMatches?.() ?? getAll(url`/tournaments/${id}/matches`, { signal }));
  return { tournament, matches };
}

/**
 * Report each change until the signal aborts, riding out any outage.
 * @param {Snapshot} first
 * @param {AbortSignal} signal
 * @param {object} listener
 * @param {(snapshot: Snapshot, events: FeedEvent[]) => Promise<void>} listener.onChange
 * @param {(isConnected: boolean) => void} listener.onConnection
 */
export async function follow(first, signal, { onChange, onConnection }) {
  const { id } = first.tournament;
  let snapshot = first;
  let { cursor } = first.tournament;
  let failures = 0;
  while (!signal.aborted) {
    try {
      const query = { cursor, wait: failures ? 0 : WAIT_SECONDS, limit: 200 };
      const feed = await get(url`/tournaments/${id}/events`, { query, signal });
      if (feed.entries.length || snapshot.matches.some(hasReadyPlayer)) {
        // An undo can remove the very match that was asked for, so a retry fetches them all.
        const stale = feed.next || failures ? null : staleMatches(snapshot.matches, feed.entries);
        const patch = stale && (() => patchMatches(id, snapshot.matches, stale, signal));
        snapshot = await fetchSnapshot(id, signal, patch ?? undefined);
        cursor = stale ? feed.cursor : snapshot.tournament.cursor;
        await onChange(snapshot, feed.entries);
      }
      failures = 0;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      failures += 1;
    }
    onConnection(failures === 0);
    await sleep(Math.min(BREATH_MS * 2 ** failures, LONGEST_RETRY_MS), signal).catch(() => {});
  }
}

/**
 * The ids of the matches that these events changed, or null if fetching all is as cheap.
 * @param {Match[]} matches
 * @param {FeedEvent[]} events
 */
function staleMatches(matches, events) {
  if (!events.every(({ type, match }) => match && LOCAL_EVENTS.has(type))) return null;
  const finished = new Set(
    events.filter(({ type }) => type === "match_finished").map(({ match }) => match),
  );
  const others = matches.filter(
    (match) =>
      hasReadyPlayer(match) ||
      match.sides.some(({ source }) => source && finished.has(source.match)),
  );
  const ids = new Set([...events.map(({ match }) => String(match)), ...others.map(({ id }) => id)]);
  return ids.size <= MOST_SINGLE_FETCHES ? [...ids] : null;
}

/**
 * @param {string} id
 * @param {Match[]} matches
 * @param {string[]} stale
 * @param {AbortSignal} signal
 */
async function patchMatches(id, matches, stale, signal) {
  const fresh = await Promise.all(
    stale.map((match) => get(url`/tournaments/${id}/matches/${match}`, { signal })),
  );
  const kept = matches.filter((match) => !stale.includes(match.id));
  return [...kept, ...fresh].sort((a, b) => a.number - b.number);
}

/**
 * Readiness lapses without an event, so it has to be asked about again.
 * @param {Match} match
 */
function hasReadyPlayer({ sides }) {
  return sides.some((side) => side.ready);
}
