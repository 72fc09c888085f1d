/** Sending a run from a tab that is closing. */

import { gzipSync, strToU8 } from "fflate";
import { currentSession } from "../../session.js";

/** Browsers refuse a larger request that is to outlive its page. Packed, it holds over 15 minutes of fast play. */
const KEEPALIVE_BYTES = 64 * 1024;

/** @param {object} run */
export function canSendWhileClosing(run) {
  return pack(run).length < KEEPALIVE_BYTES;
}

/** One try, with no answer. The run stays in the outbox. @param {import("./outbox.js").SavedRun} saved */
export function sendWhileClosing({ run, player }) {
  const session = currentSession();
  if (session?.id !== player) return;
  const headers = {
    Authorization: `Bearer ${session.token}`,
    "Content-Type": "application/json",
    "Content-Encoding": "gzip",
  };
  const request = { method: "POST", headers, body: pack(run), keepalive: true };
  fetch("/api/v1/runs", request).catch(() => {});
}

/** Not CompressionStream, whose result would come after the page is gone. @param {object} run */
function pack(run) {
  return /** @type {Uint8Array<ArrayBuffer>} */ (gzipSync(strToU8(JSON.stringify(run))));
}
