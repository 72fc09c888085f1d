/** A Tetradrop replay, from the states that the server traces. */

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { figureList } from "../play/cards.js";
import { legend, Scene } from "../play/tetradrop/scene.js";
import { describeStep } from "../play/tetradrop/steps.js";

/** A solver stamps every step 0, and a person may think for an hour: neither is worth watching. */
const GAP_MS = { least: 220, most: 900 };

/**
 * @param {{mode: string, rules: number, inputs: [number, string][]}} run
 * @param {import("../catalog.js").Stage} stage
 * @param {AbortSignal} signal
 * @returns {Promise<import("./controls.js").Replay>}
 */
export async function tetradropReplay({ mode, rules, inputs }, stage, signal) {
  const options = { query: { trace: true }, signal, token: null };
  const { result, states } = await post(
    "/simulations",
    { mode, rules, stage: stage.id, inputs },
    options,
  );
  let duration = 0;
  const marks = inputs.map(([stamp], index) => {
    const gap = stamp - (inputs[index - 1]?.[0] ?? 0);
    duration += Math.max(GAP_MS.least, Math.min(GAP_MS.most, gap));
    return duration;
  });
  const scene = new Scene(stage.layout);
  const caption = h("p", { class: "drop-caption figure" }, "At the door");
  const highest = states.map((/** @type {any} */ state) => state.character);
  let shown = -1;

  /** @param {number} count */
  function stepTo(count) {
    if (count === shown) return;
    shown = count;
    scene.show(states[count], highest);
    fill(caption, count === 0 ? "At the door" : describeStep(inputs[count - 1][1]));
  }

  const seek = (/** @type {number} */ time) => stepTo(marks.findLastIndex((at) => at <= time) + 1);
  stepTo(0);
  return {
    element: h("div", { class: "stack" }, scene.element, caption),
    unit: "step",
    duration,
    marks,
    result,
    reached: () => shown,
    playTo: seek,
    seek,
    stepTo,
    details: () => [
      figureList({ Moves: result.moves, Par: stage.par, Steps: result.steps }),
      legend(stage.layout),
    ],
  };
}
