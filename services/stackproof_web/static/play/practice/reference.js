/** A run to measure games against. "Your best" and "the record" move on when they are beaten. */

import { ApiError, get, url } from "../../api.js";
import { knowsRules } from "../../engine/index.js";
import { runIdOf } from "./rivals.js";

/** @import { Mode } from "../../catalog.js" */
/** @typedef {{record: any, run: import("../../engine/index.js").Run}} Found */

export class Reference {
  /** @type {Found | null} */
  found = null;
  /** Why the last look found nothing. @type {ApiError | null} */
  trouble = null;
  #mode;
  #choice;

  /** @param {Mode} mode @param {import("./rivals.js").Choice} choice */
  constructor(mode, choice) {
    this.#mode = mode;
    this.#choice = choice;
  }

  /** An outage must not stop play, so a failure keeps what was found before. @param {AbortSignal} signal */
  async refresh(signal) {
    try {
      this.found = await this.#find(signal);
      this.trouble = null;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.trouble = error;
    }
  }

  /** @param {AbortSignal} signal */
  async #find(signal) {
    const mode = this.#mode;
    const id = await runIdOf(mode, this.#choice, signal);
    if (!id) throw new ApiError(404, "no_run", "There is no such run yet. Finish a game first.");
    if (id === this.found?.record.id) return this.found;
    const [record, run] = await Promise.all([
      get(url`/runs/${id}`, { signal }),
      get(url`/runs/${id}/replay`, { signal }),
    ]);
    if (run.mode !== mode.id || !knowsRules(run.mode, run.rules)) {
      throw new ApiError(422, "other_mode", `That run is not a game of ${mode.name}.`);
    }
    return { record, run };
  }
}
