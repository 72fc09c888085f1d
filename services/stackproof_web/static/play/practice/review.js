/** After a race for lines: splits against the player's best, finesse faults and pace. */

import { useMemo } from "preact/hooks";
import { withQuery } from "../../api.js";
import { formatCount, formatTime } from "../../format.js";
import { closeButton, openDialog } from "../../ui/forms.js";
import { component, html } from "../../view.js";
import { analyse } from "../../watch/analysis.js";
import { faultList } from "../../watch/faults.js";
import { paceChart, splitGap, splitTable } from "../../watch/figures.js";
import { actions, button } from "../cards.js";

/** @import { Run } from "../../engine/index.js" */
/** @import { Analysis } from "../../watch/analysis.js" */
/** @import { Verdict } from "../upload/verdict.js" */
/** @import { Found } from "./reference.js" */

const MOST_SPLITS_ON_CARD = 4;

/** For the game-over card. `best` is the player's best from before this game. */
export const Review = component(
  (/** @type {{verdict: Verdict, best: Found | null}} */ { verdict, best }) => {
    const own = useMemo(() => analyse(/** @type {Run} */ (verdict.run)), [verdict]);
    const other = useMemo(() => (best ? analyse(best.run) : undefined), [best]);
    if (own.result.pieces === 0) return null;
    const reached = own.splits.filter(({ name }) => name !== "End");
    const every = Math.ceil(reached.length / MOST_SPLITS_ON_CARD);
    const splits = reached
      .filter((_, index) => (reached.length - 1 - index) % every === 0)
      .map(
        (split) => html`<div>
          <dt class="eyebrow">${split.name}</dt>
          <dd class="figure">${splitGap(split, other) ?? formatTime(split.time, 2)}</dd>
        </div>`,
      );
    const label = other ? "Splits against your best" : "Splits";
    const faults = formatCount(own.faults?.length ?? 0, "finesse fault");
    return html`<div class="review">
      ${splits.length > 0 && html`<dl class="game-figures" title=${label}>${splits}</dl>`}
      ${button(`Analysis: ${faults}`, () => openAnalysis(own, other, verdict), "small")}
    </div>`;
  },
);

/** @param {Analysis} own @param {Analysis | undefined} best @param {Verdict} verdict */
function openAnalysis(own, best, verdict) {
  const against = best && { name: "best", analysis: best };
  const chart = paceChart(
    { name: "This game", analysis: own },
    against && { ...against, name: "Your best" },
  );
  /** @type {Parameters<typeof faultList>[2]} */
  const opener = ({ from }, label) =>
    html`<a href=${withQuery(verdict.watchPath, { t: from })}>${label}</a>`;
  openDialog(
    "Analysis",
    (close) =>
      html`<div class="analysis" data-family="zone" tabindex="-1" autofocus>
      <div class="stack">
        <h3>Splits</h3>
        ${splitTable(own.splits, { against })}
        ${!best && html`<p class="muted">Once you have a verified run, splits are set against your best.</p>`}
        ${chart && [html`<h3>Pieces a second</h3>`, chart]}
      </div>
      ${faultList(own.faults ?? [], own.result.pieces, opener)}
    </div>
    ${actions(closeButton(close, "Close"))}`,
  );
}
