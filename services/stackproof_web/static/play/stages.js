/** A puzzle mode's stages, with par and the player's best. */

import { url, withQuery } from "../api.js";
import { loadStages } from "../catalog.js";
import { h, svg } from "../dom.js";
import { formatMeasure } from "../format.js";
import { badge, heading } from "../ui/labels.js";
import { loadBestsIfAble, watchButtons } from "./bests.js";
import { MODE_BLURBS } from "./blurbs.js";
import { tutorialButton } from "./tutorial/dialog.js";
import { colourOf } from "./view/blocks.js";

/** @param {import("../catalog.js").Mode} mode @param {AbortSignal} signal */
export async function stagePicker(mode, signal) {
  const [stages, bestOf] = await Promise.all([loadStages(mode.id), loadBestsIfAble(signal)]);
  const tiles = stages.map((stage, index) => {
    const best = bestOf(mode.id, stage.id)?.result[mode.ranked_by];
    const href = withQuery(url`/play/${mode.id}`, { stage: stage.id });
    return h(
      "li",
      { class: "mode-tile" },
      h(
        "a",
        { href },
        thumbnail(stage),
        h("span", { class: "stage-number figure" }, String(index + 1).padStart(2, "0")),
        h("h3", null, stage.name),
        h(
          "p",
          { class: "row" },
          `Par: ${formatMeasure(mode.ranked_by, stage.par)}`,
          best !== undefined &&
            (best <= stage.par ? badge("At par", "good") : badge(`Best ${best}`, "info")),
        ),
      ),
      watchButtons(mode, stage.id),
    );
  });
  return h(
    "div",
    { class: "stack", "data-family": mode.family },
    h(
      "div",
      { class: "row spread" },
      heading("Choose a stage", mode.name, MODE_BLURBS[mode.id]),
      tutorialButton(mode),
    ),
    h("ol", { class: "mode-tiles" }, tiles),
  );
}

/** A stage in one dot a cell. @param {import("../catalog.js").Stage} stage */
function thumbnail({ layout }) {
  /** @type {{width?: number, height?: number, board?: number[][], platforms?: number[][], start?: {objects: {x: number, y: number}[]}}} */
  const { board = [], platforms = [], start, width = 10, height = board.length } = layout;
  /** @param {{x: number, y: number}} at @param {string} [fill] the game's colour by default */
  const dot = ({ x, y }, fill) =>
    svg("rect", { x, y: height - 1 - y, width: 0.9, height: 0.9, fill });
  const dots = [
    ...board
      .toReversed()
      .flatMap((row, y) =>
        row.map((value, x) => value !== 0 && dot({ x, y }, colourOf(value > 0 ? { value } : {}))),
      ),
    ...platforms.map(([x, y]) => dot({ x, y }, colourOf({}))),
    ...(start?.objects ?? []).map((thing) => dot(thing)),
  ];
  const frame = { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "xMaxYMax" };
  return svg("svg", { class: "mode-motif stage-thumbnail", "aria-hidden": true, ...frame }, dots);
}
