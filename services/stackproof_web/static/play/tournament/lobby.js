/** Waiting for the ticket of the player's next tournament game. Asking for it is being ready. */

import { ApiError, post, sleep, url } from "../../api.js";
import { currentSession } from "../../session.js";
import { explain } from "../../ui/states.js";
import { wasPlayed } from "./feed.js";

export const BEAT_MS = 1000;
const WAIT_S = 25;
const REASONS_TO_WAIT = ["opponent_not_ready", "no_open_match", "run_held", "left_lobby"];
const LEAST_GAP_MS = 500;

/**
 * The ticket, however long that takes. A player who stops waiting is no longer ready.
 * @param {string} id the tournament's
 * @param {AbortSignal} signal
 * @param {(trouble: string) => void} onTrouble told why the server cannot be asked, or ""
 * @returns {Promise<import("../falling/contest.js").Deal>}
 */
export async function waitForTicket(id, signal, onTrouble) {
  const waiting = new AbortController();
  const leave = () => takeBackReady(id);
  signal.addEventListener("abort", leave, { signal: waiting.signal });
  addEventListener("pagehide", leave, { signal: waiting.signal });
  try {
    for (;;) {
      const askedAt = performance.now();
      const ticket = await ask(id, signal, onTrouble);
      // Until a run has arrived, the server hands out the ticket that it was played on.
      if (ticket && !wasPlayed(id, ticket)) {
        return { ...ticket, startsAt: performance.now() + ticket.starts_in_ms };
      }
      await sleep(LEAST_GAP_MS - (performance.now() - askedAt), signal);
    }
  } finally {
    waiting.abort();
  }
}

/** @param {string} id @param {AbortSignal} signal @param {(trouble: string) => void} onTrouble */
async function ask(id, signal, onTrouble) {
  try {
    const options = { query: { wait: WAIT_S }, signal };
    return await post(url`/tournaments/${id}/tickets`, { countdown_ms: 3 * BEAT_MS }, options);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (REASONS_TO_WAIT.includes(error.code)) return null;
    if (!error.isTemporary) throw error;
    onTrouble(explain(error));
    await sleep(1000 * (error.retryAfter ?? 1), signal);
    onTrouble("");
    return null;
  }
}

/** The request outlives a closing tab. If it is lost, readiness lapses by itself. @param {string} id */
function takeBackReady(id) {
  const headers = { Authorization: `Bearer ${currentSession()?.token}` };
  const request = { method: "DELETE", headers, keepalive: true };
  fetch(url`/api/v1/tournaments/${id}/ready`, request).catch(() => {});
}
