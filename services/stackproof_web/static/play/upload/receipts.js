/** Proof of pace: every 10 s, the server signs a hash of the inputs so far. */

import { ApiError, post, sleep } from "../../api.js";

/** @import { Input } from "../../engine/index.js" */
import { paceHash } from "./pace-hash.js";

const INTERVAL_MS = 10_000;
/** A receipt issued more than 2 s late proves nothing, which leaves time for two more tries. */
const RETRY_DELAYS_MS = [300, 600];

export class Receipts {
  /** @type {string[]} */
  signed = [];
  #ticket;
  #due = INTERVAL_MS;
  /** @type {Promise<unknown>} */
  #asked = Promise.resolve();

  /** @param {string} ticket */
  constructor(ticket) {
    this.#ticket = ticket;
  }

  /** Ask for the receipt that is due, if one is. @param {number} clock @param {Input[]} inputs */
  collect(clock, inputs) {
    // Only pages served over HTTPS or from localhost can hash; elsewhere a run goes without.
    if (clock < this.#due || !crypto.subtle) return;
    const at = clock - (clock % INTERVAL_MS);
    this.#due = at + INTERVAL_MS;
    this.#asked = Promise.all([this.#asked, this.#ask(at, inputs)]);
  }

  /** Wait for those on their way, but no longer than this. @param {number} ms */
  arrived(ms) {
    return Promise.race([this.#asked, sleep(ms)]);
  }

  /** @param {number} at @param {Input[]} inputs */
  async #ask(at, inputs) {
    const body = { ticket: this.#ticket, at_ms: at, hash: await paceHash(inputs, at) };
    for (const delay of [0, ...RETRY_DELAYS_MS]) {
      if (delay) await sleep(delay);
      try {
        const { receipt } = await post("/receipts", body, { timeoutMs: 5000 });
        this.signed.push(receipt);
        return;
      } catch (error) {
        if (!(error instanceof ApiError && error.isTemporary)) return;
      }
    }
  }
}
