/** Proof of pace: every 10 s, the server signs a hash of the inputs so far. */

import { sha256 } from "@noble/hashes/sha2.js";
import { ApiError, post, sleep } from "../../api.js";

/** @import { Input } from "../../engine/index.js" */
/** @typedef {{at: number, receipt: string}} Receipt */
/** @typedef {{periodic: Receipt[], final: Receipt | null}} Signed */

const INTERVAL_MS = 10_000;
/** A receipt issued later than this proves nothing, which leaves time for two more tries. */
const TOLERANCE_MS = 2000;
const RETRY_DELAYS_MS = [300, 600];

export class Receipts {
  /** Whether one was asked for too late or never came, so that the run cannot be paced. */
  isBroken = false;
  #ticket;
  #due;
  /** Of the first `#hashed` inputs. */
  #digest = sha256.create();
  #hashed = 0;
  /** Counts the pauses, so that a late answer for an earlier one is ignored. */
  #pause = 0;
  /** @type {Promise<unknown>} */
  #asked = Promise.resolve();

  /** @param {string} ticket @param {Signed} signed those that a restored game already has */
  constructor(ticket, signed = { periodic: [], final: null }) {
    this.#ticket = ticket;
    /** Replaced, never changed in place. */
    this.signed = signed;
    this.#due = (signed.periodic.at(-1)?.at ?? 0) + INTERVAL_MS;
  }

  /** As the run's `receipts`. */
  list() {
    const { periodic, final } = this.signed;
    return [...periodic, ...(final ? [final] : [])].map(({ receipt }) => receipt);
  }

  /** Whether the next one is overdue at this time. @param {number} clock */
  wouldBeLate(clock) {
    return clock > this.#due + TOLERANCE_MS;
  }

  /** Ask for the receipt that is due, if one is. @param {number} clock @param {Input[]} inputs */
  collect(clock, inputs) {
    if (clock < this.#due) return;
    const at = clock - (clock % INTERVAL_MS);
    this.isBroken ||= this.wouldBeLate(clock);
    this.#due = at + INTERVAL_MS;
    const fresh = inputs.slice(this.#hashed).filter(([stamp]) => stamp < at);
    this.#digest.update(asLines(fresh));
    this.#hashed += fresh.length;
    this.#ask(at, this.#digest.clone().digest(), (receipt) => {
      if (receipt) this.signed = { ...this.signed, periodic: [...this.signed.periodic, receipt] };
      else this.isBroken = true;
    });
  }

  /**
   * Ask for a receipt of the whole game as it would be if the player quit now. With it a score
   * stays live, however long the pause before they do.
   * @param {number} clock @param {Input[]} inputs
   */
  askForFinal(clock, inputs) {
    const pause = ++this.#pause;
    const rest = asLines([...inputs.slice(this.#hashed), [clock, "quit"]]);
    const at = clock - (clock % INTERVAL_MS) + INTERVAL_MS;
    this.#ask(at, this.#digest.clone().update(rest).digest(), (final) => {
      if (pause === this.#pause) this.signed = { ...this.signed, final };
    });
  }

  /** The game goes on. */
  dropFinal() {
    this.#pause++;
    this.signed = { ...this.signed, final: null };
  }

  /** Wait for those on their way, but no longer than this. @param {number} ms */
  arrived(ms) {
    return Promise.race([this.#asked, sleep(ms)]);
  }

  /** @param {number} at @param {Uint8Array} digest @param {(receipt: Receipt | null) => void} keep */
  #ask(at, digest, keep) {
    const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const answered = requestReceipt({ ticket: this.#ticket, at_ms: at, hash });
    const kept = answered.then((receipt) => keep(receipt ? { at, receipt } : null));
    this.#asked = Promise.all([this.#asked, kept]);
  }
}

/** @param {Input[]} inputs */
function asLines(inputs) {
  return new TextEncoder().encode(inputs.map((input) => `${input.join(" ")}\n`).join(""));
}

/** @param {object} body @returns {Promise<string | undefined>} */
async function requestReceipt(body) {
  for (const delay of [0, ...RETRY_DELAYS_MS]) {
    if (delay) await sleep(delay);
    try {
      return (await post("/receipts", body, { timeoutMs: 5000 })).receipt;
    } catch (error) {
      if (!(error instanceof ApiError && error.isTemporary)) return;
    }
  }
}
