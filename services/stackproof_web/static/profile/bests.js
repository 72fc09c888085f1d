/** A player's best run in each mode and on each puzzle stage. */

import { url, withQuery } from "../api.js";
import { loadStages } from "../catalog.js";
import { formatOrdinal } from "../format.js";
import { badge, rankedFigure, timingBadge, watchLink } from "../ui/labels.js";
import { empty, loaded } from "../ui/states.js";
import { table } from "../ui/table.js";
import { html } from "../view.js";

/** @import { Mode, Stage } from "../catalog.js" */
/** @import { Run } from "../ui/labels.js" */
/**
 * @typedef {Run & {mode: string, stage: string | null, board: "live" | "any", rank: number, run_id: string}} Best
 * @typedef {{username: string, bot: boolean, banned?: boolean}} Owner
 */

/**
 * @param {Owner} owner
 * @param {Mode[]} modes
 * @param {Best[]} bests
 */
export function bestsPanel(owner, modes, bests) {
  const own = (/** @type {Mode} */ mode) => bests.filter((best) => best.mode === mode.id);
  const cards = modes
    .filter((mode) => (mode.imported ? own(mode).length : !mode.puzzle))
    .map((mode) => card(owner, mode, own(mode)));
  const puzzles = modes
    .filter((mode) => mode.puzzle && own(mode).length)
    .map((mode) =>
      loaded(
        "the stages",
        [mode.id],
        () => loadStages(mode.id),
        (stages) => stageList(owner, mode, stages, own(mode)),
      ),
    );
  const none = owner.banned
    ? empty("Not on the boards", "This player is banned, so none of their runs is ranked.")
    : empty("No records yet", "A best appears here as soon as a run is verified.");
  return html`<section class="stack" aria-label="Personal bests">
    <h2>Personal bests</h2>
    ${bests.length ? html`<div class="best-cards">${cards}</div>${puzzles}` : html`<div class="panel">${none}</div>`}
  </section>`;
}

/**
 * The live best, and under it the best of any timing where that is another figure.
 * @param {Owner} owner
 * @param {Mode} mode
 * @param {Best[]} bests
 */
function card(owner, mode, bests) {
  const live = bests.find((best) => best.board === "live");
  const any = bests.find((best) => best.board === "any" && best.run_id !== live?.run_id);
  /** @type {(best: Best) => string} */
  const clock = ({ board }) => (board === "live" ? "stopwatch" : "game clock");
  const lines = [live, any && { ...any, ranked_ms: null }].map(
    (best) =>
      best &&
      html`<div class="best">
        <p>
          <b class="figure">${rankedFigure(mode, best)}</b>
          ${mode.ranked_by === "time" && html` <small class="muted clock">${clock(best)}</small>`}
        </p>
        ${watchLink(best.run_id, `the best ${mode.name}`)}
        <p class="row tight">${rankLink(owner, mode, best)}${timingBadge(mode, best)}</p>
      </div>`,
  );
  return html`<article class="best-card" data-family=${mode.family} aria-label=${mode.name}>
    <h3 class="eyebrow">${mode.name}</h3>
    ${bests.length ? lines : html`<p class="muted">No record yet</p>`}
  </article>`;
}

/**
 * @param {Owner} owner
 * @param {Mode} mode
 * @param {Stage[]} stages
 * @param {Best[]} bests
 */
function stageList(owner, mode, stages, bests) {
  const rows = stages.flatMap((stage) => {
    const best = bests.find((each) => each.stage === stage.id);
    return best ? [{ stage, best, isPar: best.result[mode.ranked_by] <= stage.par }] : [];
  });
  const atPar = rows.filter((row) => row.isPar).length;
  /** @type {import("../ui/table.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    { title: "Stage", cell: (row) => [row.stage.name, " ", row.isPar && badge("par", "good")] },
    { title: "Best", kind: "figure", cell: (row) => rankedFigure(mode, row.best) },
    { title: "Rank", kind: "end", cell: (row) => rankLink(owner, mode, row.best) },
    {
      title: "Replay",
      untitled: true,
      kind: "narrow",
      cell: (row) => watchLink(row.best.run_id, row.stage.name),
    },
  ];
  return html`<details class="best-card" data-family=${mode.family}>
    <summary>
      <span class="eyebrow">${mode.name}</span> ${rows.length} of ${stages.length} stages solved, ${atPar} at par
    </summary>
    ${table({ label: `${mode.name} bests`, columns }, rows)}
  </details>`;
}

/**
 * @param {Owner} owner
 * @param {Mode} mode
 * @param {Best} best
 */
function rankLink(owner, mode, best) {
  const isAnyTiming = !mode.puzzle && !mode.imported && best.board === "any";
  const href = withQuery(url`/leaderboards/${mode.id}`, {
    stage: best.stage,
    timing: isAnyTiming ? "any" : null,
    division: owner.bot ? "bot" : null,
    around: owner.username,
  });
  return html`<a href=${href}>${formatOrdinal(best.rank)}${isAnyTiming && " of any timing"}</a>`;
}
