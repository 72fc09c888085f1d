/** A falling-piece replay, re-simulated here in the browser. */

import { ApiError } from "../api.js";
import { h } from "../dom.js";
import { knowsRules } from "../engine/index.js";
import { formatNumber, formatTime } from "../format.js";
import { figureList } from "../play/cards.js";
import { Screen } from "../play/view/screen.js";
import { lineChart } from "../ui/chart.js";
import { analyse } from "./analysis.js";
import { Playhead } from "./playhead.js";

/** @import { Replay } from "./controls.js" */

/** @param {number} count @param {number} ms */
const perSecond = (count, ms) => (ms > 0 ? ((1000 * count) / ms).toFixed(2) : "–");

/**
 * @param {import("../engine/index.js").Run} run
 * @param {import("../engine/game.js").Stage} [stage]
 * @param {import("../engine/game.js").Result} [knownResult] shown in place of the one found here
 * @returns {Replay}
 */
export function fallingReplay(run, stage, knownResult) {
  if (!knowsRules(run.mode, run.rules)) {
    const detail = `This run was played under rules ${run.rules}, which this viewer does not know.`;
    throw new ApiError(422, "unknown_rules", detail);
  }
  const { lockTimes, splits, pace, ...found } = analyse(run, stage);
  const result = knownResult ?? found.result;
  const playhead = new Playhead(run, stage);
  const screen = new Screen(playhead.game);
  /** Jump without the sounds and sparks of everything on the way. @param {() => void} move */
  const jump = (move) => {
    playhead.game.onEvent = () => {};
    move();
    screen.show(playhead.game);
  };
  return {
    element: screen.element,
    unit: "piece",
    duration: result.time_ms,
    marks: lockTimes,
    result,
    reached: () => playhead.game.pieces,
    playTo(time, speed) {
      screen.muted = speed > 2;
      playhead.seek(Math.floor(time));
    },
    seek: (time) => jump(() => playhead.seek(Math.floor(time))),
    stepTo(count) {
      if (count === playhead.game.pieces + 1) playhead.seekPiece(count);
      else jump(() => playhead.seekPiece(count));
    },
    draw: (elapsed, still) => screen.draw(elapsed, { still }),
    details: (seek) => [
      figureList({
        "Pieces a second": perSecond(result.pieces, result.time_ms),
        "Keys a piece": result.pieces ? (result.keys / result.pieces).toFixed(2) : "–",
        Pieces: formatNumber(result.pieces),
      }),
      pace.length > 1 &&
        lineChart({
          label: "Pace: pieces a second over the last ten",
          series: [{ name: "Pieces a second", points: pace, color: "var(--family)" }],
          formatX: (time) => formatTime(time, 0),
          formatY: (rate) => rate.toFixed(1),
          fromZero: true,
          height: 150,
        }),
      splitTable(splits, seek),
    ],
  };
}

/** @param {import("./analysis.js").Split[]} splits @param {(time: number) => void} seek */
function splitTable(splits, seek) {
  const rows = splits.map(({ name, time, pieces }, index) => {
    const before = splits[index - 1] ?? { time: 0, pieces: 0 };
    const took = time - before.time;
    const figures = [formatTime(time), formatTime(took), perSecond(pieces - before.pieces, took)];
    const jump = { type: "button", class: "quiet small", onclick: () => seek(time) };
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, h("button", jump, name)),
      figures.map((figure) => h("td", { class: "figure" }, figure)),
    );
  });
  const titles = ["At", "Took", "PPS"].map((title) => h("th", { class: "end" }, title));
  const head = h("thead", null, h("tr", null, h("th", null, "Split"), titles));
  return h("div", { class: "table splits" }, h("table", null, head, h("tbody", null, rows)));
}
