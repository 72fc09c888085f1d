/** The 3-2-1 before a game. It is measured from the moment of the start, so late timers do not move that. */

import { sleep } from "../../api.js";
import { html } from "../../view.js";
import { sounds } from "../audio/sounds.js";

export class Countdown {
  #count = 0;
  #startsAt = 0;
  #beatMs = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #onChange;
  #signal;

  /** @param {() => void} onChange @param {AbortSignal} signal */
  constructor(onChange, signal) {
    this.#onChange = onChange;
    this.#signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {number} startsAt by `performance.now()` @param {number} beatMs */
  show(startsAt, beatMs) {
    this.#startsAt = startsAt;
    this.#beatMs = beatMs;
    this.#beat();
  }

  /** Resolves at the start, whose time may differ a little from what was shown. @param {number} startsAt */
  async until(startsAt) {
    this.#startsAt = startsAt;
    const left = startsAt - performance.now();
    if (left > 0) await sleep(left, this.#signal);
    clearTimeout(this.#timer);
  }

  /** Null until the count has begun. */
  view() {
    const count = this.#count;
    return count ? html`<p class="countdown figure" role="timer" key=${count}>${count}</p>` : null;
  }

  #beat() {
    const left = this.#startsAt - performance.now();
    if (left <= 0) return;
    const count = Math.ceil(left / this.#beatMs);
    this.#timer = setTimeout(() => this.#beat(), left - (count - 1) * this.#beatMs + 1);
    if (count === this.#count) return;
    this.#count = count;
    sounds.count();
    this.#onChange();
  }
}
