/** The last game finished in this browser, kept so that it can be watched without the server. */

import { currentSession } from "../session.js";
import { readStored, store } from "./storage.js";

/** @param {Record<string, unknown>} run @param {string | undefined} player none for a guest */
export function keepLastRun({ ticket: _ticket, receipts: _receipts, ...replay }, player) {
  if (!store("last-run", { ...replay, player: player ?? null })) store("last-run", null);
}

/**
 * Null if there is none, or if it is another account's. A guest's game, and one stored by version
 * 0.1, may be anybody's.
 * @returns {{run: any, isOwn: boolean} | null}
 */
export function readLastRun() {
  const { player, ...run } = readStored("last-run") ?? {};
  const isOwn = Boolean(player) && player === currentSession()?.id;
  return run.inputs && (isOwn || !player) ? { run, isOwn } : null;
}
