/** What a game's cards say about getting better: the review of a race for lines, and a ghost. */

import { ruleSet } from "../../engine/index.js";
import { hasFinesse } from "../../watch/finesse.js";
import { button } from "../cards.js";
import { Race } from "./race.js";
import { Reference } from "./reference.js";
import { Review } from "./review.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Host } from "../falling/contest.js" */
/** @import { Verdict } from "../upload/verdict.js" */

export class Coach {
  #best;
  /** The last run that was sent, until a look at the bests has followed its verdict. @type {Verdict | null} */
  #sent = null;
  /** @type {Review | null} */
  #review = null;
  #host = /** @type {Host} */ ({});

  /** @param {Mode} mode @param {import("./rivals.js").Choice | null} [ghost] */
  constructor(mode, ghost) {
    this.#best = hasFinesse(ruleSet(mode.id)) ? new Reference(mode, "best") : null;
    this.race = ghost ? new Race(mode, ghost) : null;
  }

  /** Bests are looked up before a game, so that a new best is set against the old one. @param {Host} host @param {AbortSignal} signal */
  attach(host, signal) {
    this.#host = host;
    this.race?.attach(host);
    this.#refresh(signal);
    host.events.addEventListener("phase", () => {
      if (host.phase !== "starting" || !this.#sent) return;
      if (this.#sent.record) this.#sent = null;
      this.#refresh(signal);
    });
  }

  /** @param {Verdict} verdict */
  noteRun(verdict) {
    this.#sent = verdict;
  }

  /** For the card after a game. @param {Verdict} verdict */
  view(verdict) {
    const game = this.#host.attempt?.game;
    return [game && this.race?.outcome(game.result(), verdict), this.#reviewOf(verdict)?.summary()];
  }

  /** @param {Verdict} verdict */
  analysisButton(verdict) {
    const review = this.#reviewOf(verdict);
    return review && button("Analysis", () => review.open());
  }

  /** A card is drawn many times, and a review replays two games. @param {Verdict} verdict */
  #reviewOf(verdict) {
    if (!this.#best || !this.#host.attempt?.game.pieces) return null;
    if (this.#review?.verdict !== verdict)
      this.#review = new Review(verdict, this.#best.found?.run);
    return this.#review;
  }

  /** @param {AbortSignal} signal */
  async #refresh(signal) {
    await Promise.all([this.#best?.refresh(signal), this.race?.refresh(signal)]);
    this.#host.layout.redrawCard();
  }
}
