/** A puzzle mode's stages, with par and the player's best. */

import { url, withQuery } from "../api.js";
import { loadStages } from "../catalog.js";
import { h } from "../dom.js";
import { formatMeasure } from "../format.js";
import { badge, heading } from "../ui/labels.js";
import { MODE_BLURBS } from "./blurbs.js";
import { loadBestsIfAble, watchButtons } from "./records.js";
import { tutorialButton } from "./tutorial/dialog.js";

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
        h("span", { class: "stage-number figure" }, String(index + 1).padStart(2, "0")),
        h("h3", null, stage.name),
        h(
          "p",
          { class: "row spread" },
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
      tutorialButton(mode, signal),
    ),
    h("ol", { class: "mode-tiles" }, tiles),
  );
}
