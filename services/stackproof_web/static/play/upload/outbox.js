/**
 * Finished runs on their way to the server.
 *
 * A run is written to this browser before it is sent, and removed only when the server has it.
 * Sending one twice is harmless, so tabs need not agree on who sends what.
 */

import { ApiError, post, url } from "../../api.js";
import { h } from "../../dom.js";
import { currentSession, onSessionChange } from "../../session.js";
import { explain, toast } from "../../ui/states.js";
import { randomId, readStored, store, storedKeys } from "../storage.js";

/**
 * @typedef {object} SavedRun
 * @property {string} key
 * @property {string} player the id of who played it; it is sent under no other log-in
 * @property {number} savedAt
 * @property {{mode: string} & Record<string, unknown>} run
 * @property {string} [refused] why the server would not take it
 */

const PREFIX = "outbox.";
const LONGEST_WAIT_MS = 15_000;
/** The tab that saved a run sends it first, with any receipt that was still on its way. */
const HEAD_START_MS = 3000;
const events = new EventTarget();
/** The keys that this tab is already looking after. @type {Set<string>} */
const handled = new Set();

/** Send what earlier visits and other tabs leave behind, now and whenever the log-in changes. */
export function startOutbox() {
  const sweep = () => {
    events.dispatchEvent(new Event("retry"));
    for (const saved of waitingRuns()) {
      if (!saved.refused && !handled.has(saved.key)) deliverQuietly(saved);
    }
  };
  addEventListener("online", sweep);
  addEventListener("storage", ({ key, oldValue }) => {
    if (!key?.includes(PREFIX)) return;
    events.dispatchEvent(new Event("change"));
    if (oldValue === null) setTimeout(sweep, HEAD_START_MS);
  });
  onSessionChange(sweep);
  sweep();
}

/** Everyone's runs that the server does not have, oldest first. @returns {SavedRun[]} */
export function savedRuns() {
  return storedKeys(PREFIX)
    .map(readStored)
    .filter((saved) => saved?.run)
    .sort((a, b) => a.savedAt - b.savedAt);
}

/** The logged-in player's. */
export function waitingRuns() {
  return savedRuns().filter(({ player }) => player === currentSession()?.id);
}

/** @param {() => void} listener @param {AbortSignal} signal */
export function onOutboxChange(listener, signal) {
  events.addEventListener("change", listener, { signal });
}

/** @param {SavedRun["run"]} run @param {string} player @returns {SavedRun} */
export function newSavedRun(run, player) {
  const key = PREFIX + randomId();
  handled.add(key);
  return { key, player, savedAt: Date.now(), run };
}

/** @param {SavedRun} saved @returns whether it will survive a reload */
export function save(saved) {
  const isStored = store(saved.key, saved);
  events.dispatchEvent(new Event("change"));
  return isStored;
}

/** @param {SavedRun} saved */
export function discard(saved) {
  store(saved.key, null);
  events.dispatchEvent(new Event("change"));
}

/** A refusal may not last: a ban can be lifted. @param {SavedRun} saved */
export function resend({ refused: _refused, ...saved }) {
  save(saved);
  deliverQuietly(saved);
}

/**
 * Send a saved run until the server has it, whatever page the player goes to.
 * @param {SavedRun} saved
 * @param {(why: string) => void} [onDelay]
 * @returns {Promise<any>} the run's record. A refusal throws, and the run stays saved.
 */
export async function deliver(saved, onDelay) {
  handled.add(saved.key);
  for (let wait = 500; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    let atLeast = 0;
    try {
      if (currentSession()?.id !== saved.player) {
        throw new ApiError(401, "logged_out", "Log in again to send it.");
      }
      const record = await post("/runs", saved.run, { timeoutMs: 60_000 });
      // A Wi-Fi portal can answer 200 to anything.
      if (!record?.id) throw new ApiError(0, "unavailable", "The server cannot be reached.");
      discard(saved);
      return record;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.isTemporary && error.status !== 401 && error.code !== "unavailable") {
        save({ ...saved, refused: error.detail });
        throw error;
      }
      atLeast = 1000 * (error.retryAfter ?? 0);
      onDelay?.(explain(error));
    }
    await new Promise((resolve) => {
      setTimeout(resolve, Math.max(atLeast, wait));
      events.addEventListener("retry", resolve, { once: true });
    });
  }
}

/** @param {{id: string}} record */
export function announceUpload({ id }) {
  toast(["A saved run was uploaded. ", h("a", { href: url`/watch/${id}` }, "Watch it")]);
}

/** @param {SavedRun} saved */
async function deliverQuietly(saved) {
  try {
    announceUpload(await deliver(saved));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(`A saved run was refused: ${error.detail}`, "bad");
  }
}
