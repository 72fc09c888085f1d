/** A player's best run in each mode and on each puzzle stage. */

import { url, withQuery } from "../api.js";
import { loadStages } from "../catalog.js";
import { h } from "../dom.js";
import { formatOrdinal } from "../format.js";
import { badge, rankedFigure, timingBadge, watchLink } from "../ui/labels.js";
import { empty } from "../ui/states.js";
import { table } from "../ui/table.js";

/** @import { Mode, Stage } from "../catalog.js" */
/** @import { Run } from "../ui/labels.js" */
/**
 * @typedef {Run & {mode: string, stage: string | null, board: "live" | "any", rank: number, run_id: string}} Best
 * @typedef {{username: string, bot: boolean}} Owner
 */

/**
 * @param {Owner} owner
 * @param {Mode[]} modes
 * @param {Best[]} bests
 */
export async function bestsPanel(owner, modes, bests) {
  const title = h("h2", null, "Personal bests");
  if (!bests.length) {
    const advice = "A best appears here as soon as a run is verified.";
    return h(
      "section",
      { class: "stack" },
      title,
      h("div", { class: "panel" }, empty("No records yet", advice)),
    );
  }
  const own = (/** @type {Mode} */ mode) => bests.filter((best) => best.mode === mode.id);
  const cards = modes.filter((mode) => !mode.puzzle).map((mode) => card(owner, mode, own(mode)));
  const puzzles = modes
    .filter((mode) => mode.puzzle && own(mode).length)
    .map(async (mode) => stageList(owner, mode, await loadStages(mode.id), own(mode)));
  return h(
    "section",
    { class: "stack", "aria-label": "Personal bests" },
    title,
    h("div", { class: "best-cards" }, cards),
    await Promise.all(puzzles),
  );
}

/**
 * The live best, and under it the best of any timing where that is another run.
 * @param {Owner} owner
 * @param {Mode} mode
 * @param {Best[]} bests
 */
function card(owner, mode, bests) {
  const live = bests.find((best) => best.board === "live");
  const any = bests.find((best) => best.board === "any" && best.run_id !== live?.run_id);
  const lines = [live, any && { ...any, ranked_ms: null }].map(
    (best) =>
      best &&
      h(
        "div",
        { class: "best" },
        h("b", { class: "figure" }, rankedFigure(mode, best)),
        watchLink(best.run_id, `the best ${mode.name}`),
        h("p", { class: "row tight" }, rankLink(owner, mode, best), timingBadge(mode, best)),
      ),
  );
  return h(
    "article",
    { class: "best-card", "data-family": mode.family, "aria-label": mode.name },
    h("h3", { class: "eyebrow" }, mode.name),
    bests.length ? lines : h("p", { class: "muted" }, "No record yet"),
  );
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
  const summary = `${rows.length} of ${stages.length} stages solved, ${atPar} at par`;
  return h(
    "details",
    { class: "best-card", "data-family": mode.family },
    h("summary", null, h("span", { class: "eyebrow" }, mode.name), " ", summary),
    table(
      {
        label: `${mode.name} bests`,
        columns: [
          {
            title: "Stage",
            cell: (row) => [row.stage.name, " ", row.isPar && badge("par", "good")],
          },
          { title: "Best", kind: "figure", cell: (row) => rankedFigure(mode, row.best) },
          { title: "Rank", kind: "end", cell: (row) => rankLink(owner, mode, row.best) },
          {
            title: "Replay",
            untitled: true,
            kind: "narrow",
            cell: (row) => watchLink(row.best.run_id, row.stage.name),
          },
        ],
      },
      rows,
    ),
  );
}

/**
 * @param {Owner} owner
 * @param {Mode} mode
 * @param {Best} best
 */
function rankLink(owner, mode, best) {
  const isAnyTiming = !mode.puzzle && best.board === "any";
  const href = withQuery(url`/leaderboards/${mode.id}`, {
    stage: best.stage,
    timing: isAnyTiming ? "any" : null,
    division: owner.bot ? "bot" : null,
    around: owner.username,
  });
  return h("a", { href }, formatOrdinal(best.rank), isAnyTiming && " of any timing");
}
