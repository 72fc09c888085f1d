/** Another run, played on a small matrix by the player's own clock. It never touches their game. */

import { h } from "../../dom.js";
import { formatNumber } from "../../format.js";
import { Playhead } from "../../watch/playhead.js";
import { Matrix } from "../view/matrix.js";
import { formatProgress, progressOf } from "../view/readings.js";

/** @import { Game, Run } from "../../engine/index.js" */

export class Ghost {
  #matrix = new Matrix();
  #playhead;
  #progress = h("p", { class: "figure muted" });
  #lead = h("p", { class: "figure" });

  /** @param {Run} run @param {string} name */
  constructor(run, name) {
    this.run = run;
    this.#playhead = new Playhead(run);
    const title = h("p", { class: "eyebrow" }, h("bdi", null, name));
    const attributes = { class: "ghost", "aria-label": "Ghost" };
    this.#matrix.element.ariaHidden = "true";
    this.element = h("aside", attributes, this.#matrix.element, title, this.#progress, this.#lead);
  }

  /** @param {Game | undefined} own none before the game */
  draw(own) {
    this.#playhead.seek(own?.clock ?? 0);
    const { game } = this.#playhead;
    this.#matrix.draw(game, 0);
    const lead = own ? progressOf(own) - progressOf(game) : 0;
    const tone = lead > 0 ? "ahead" : "behind";
    const progress = game.end === "completed" ? "Finished" : formatProgress(game);
    const standing =
      lead === 0 ? "Level" : `You ${lead > 0 ? "+" : "−"}${formatNumber(Math.abs(lead))}`;
    if (this.#progress.textContent !== progress) this.#progress.textContent = progress;
    if (this.#lead.textContent === standing) return;
    this.#lead.textContent = standing;
    this.#lead.className = lead === 0 ? "figure" : `figure ${tone}`;
  }
}
