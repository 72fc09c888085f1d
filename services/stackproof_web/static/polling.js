/** Asking the server again and again, and backing off when it is away or busy. */

import { ApiError, sleep } from "./api.js";

const REFRESH_MS = 5000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

/**
 * Repeat `step` until the signal aborts, or the server refuses it for good.
 * @param {AbortSignal} signal
 * @param {(isRetry: boolean) => Promise<void>} step
 * @param {(error: ApiError | null) => void} [onOutcome] Told how each step went.
 */
export async function poll(signal, step, onOutcome) {
  let failures = 0;
  while (!signal.aborted) {
    try {
      await step(failures > 0);
      failures = 0;
      onOutcome?.(null);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      onOutcome?.(error);
      if (!error.isTemporary) return;
      await sleep(retryDelay(failures++, error.retryAfter), signal).catch(() => {});
    }
  }
}

/**
 * Call `refresh` every few seconds, except while the tab is hidden.
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} refresh
 */
export function pollWhileVisible(signal, refresh) {
  return poll(signal, async (isRetry) => {
    if (!isRetry) await sleep(REFRESH_MS, signal);
    if (!document.hidden) await refresh();
  });
}

/**
 * Never sooner than the server asked. The random part keeps a crowd that was turned away together
 * from coming back together.
 * @param {number} earlierFailures
 * @param {number | null} retryAfter Seconds.
 */
export function retryDelay(earlierFailures, retryAfter) {
  const backoff = Math.min(FIRST_RETRY_MS * 2 ** earlierFailures, LONGEST_RETRY_MS);
  return Math.max(backoff, 1000 * (retryAfter ?? 0)) * (1 + Math.random() / 2);
}
