/** After a race for lines: splits against the player's best, finesse faults and pace. */

import { withQuery } from "../../api.js";
import { formatCount, formatTime } from "../../format.js";
import { closeButton, openDialog } from "../../ui/forms.js";
import { html } from "../../view.js";
import { analyse } from "../../watch/analysis.js";
import { faultList } from "../../watch/faults.js";
import { paceChart, splitGap, splitTable } from "../../watch/figures.js";
import { actions } from "../cards.js";

/** @import { Run } from "../../engine/index.js" */
/** @import { Verdict } from "../upload/verdict.js" */

const MOST_SPLITS_ON_CARD = 4;

export class Review {
  #own;
  #best;

  /** @param {Verdict} verdict @param {Run} [best] the player's best from before this game */
  constructor(verdict, best) {
    this.verdict = verdict;
    this.#own = analyse(/** @type {Run} */ (verdict.run));
    this.#best = best && analyse(best);
  }

  /** For the game-over card. */
  summary() {
    const [own, best] = [this.#own, this.#best];
    const reached = own.splits.filter(({ name }) => name !== "End");
    const every = Math.ceil(reached.length / MOST_SPLITS_ON_CARD);
    const splits = reached
      .filter((_, index) => (reached.length - 1 - index) % every === 0)
      .map(
        (split) => html`<div>
          <dt class="eyebrow">${split.name}</dt>
          <dd class="figure">${splitGap(split, best) ?? formatTime(split.time, 2)}</dd>
        </div>`,
      );
    if (splits.length === 0) return null;
    const faults = formatCount(own.faults?.length ?? 0, "finesse fault");
    return html`<div class="review">
      <dl class="game-figures">${splits}</dl>
      <p class="muted">${best && "Against your best. "}${faults}.</p>
    </div>`;
  }

  open() {
    const [own, best] = [this.#own, this.#best];
    const chart = paceChart(
      { name: "This game", analysis: own },
      best && { name: "Your best", analysis: best },
    );
    /** @type {Parameters<typeof faultList>[2]} */
    const opener = ({ from }, label) =>
      html`<a href=${withQuery(this.verdict.watchPath, { t: from })}>${label}</a>`;
    const content = html`<div class="analysis" data-family="zone">
      <div class="stack">
        <h3 tabindex="-1" autofocus>Splits</h3>
        ${splitTable(own.splits, { against: best })}
        <p class="muted">
          ${best ? "The gap is to your best before this game." : "Once you have a verified run, splits are set against your best."}
        </p>
        ${chart && [html`<h3>Pieces a second</h3>`, chart]}
      </div>
      ${faultList(own.faults ?? [], own.result.pieces, opener)}
    </div>`;
    openDialog("Analysis", (close) => [content, actions(closeButton(close, "Close"))]);
  }
}
