/** A falling-piece replay, re-simulated here in the browser. */

import { ApiError } from "../api.js";
import { knowsRules } from "../engine/index.js";
import { formatNumber } from "../format.js";
import { button, figureList } from "../play/cards.js";
import { Screen } from "../play/view/screen.js";
import { analyse } from "./analysis.js";
import { FaultMark, faultList } from "./faults.js";
import { paceChart, perSecond, splitTable } from "./figures.js";
import { Playhead } from "./playhead.js";

/** @import { Replay } from "./controls.js" */
/**
 * @typedef {object} Comparable what a replay needs to be shown beside another
 * @property {import("./analysis.js").Analysis} analysis
 * @property {() => import("../engine/index.js").Game} game as it stands now
 * @property {() => void} mute
 */

/**
 * @param {import("../engine/index.js").Run} run
 * @param {import("../engine/game.js").Stage} [stage]
 * @param {import("../engine/game.js").Result} [knownResult] shown in place of the one found here
 * @returns {Replay & Comparable}
 */
export function fallingReplay(run, stage, knownResult) {
  if (!knowsRules(run.mode, run.rules)) {
    const detail = `This run was played under rules ${run.rules}, which this viewer does not know.`;
    throw new ApiError(422, "unknown_rules", detail);
  }
  const analysis = analyse(run, stage);
  const { lockTimes, splits, faults } = analysis;
  const result = knownResult ?? analysis.result;
  const playhead = new Playhead(run, stage);
  const screen = new Screen(playhead.game);
  const faultMark = new FaultMark(faults ?? []);
  screen.matrix.element.append(faultMark.element);
  let isMuted = false;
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
    flags: faults?.map(({ from }) => from),
    result,
    analysis,
    game: () => playhead.game,
    mute() {
      isMuted = true;
    },
    reached: () => playhead.game.pieces,
    playTo(time, speed) {
      screen.muted = isMuted || speed > 2;
      playhead.seek(Math.floor(time));
    },
    seek: (time) => jump(() => playhead.seek(Math.floor(time))),
    stepTo(count) {
      if (count === playhead.game.pieces + 1) playhead.seekPiece(count);
      else jump(() => playhead.seekPiece(count));
    },
    draw(elapsed, still) {
      screen.draw(elapsed, { still });
      faultMark.draw(playhead.game, still);
    },
    details: (seek) => [
      figureList({
        "Pieces a second": perSecond(result.pieces, result.time_ms),
        "Keys a piece": result.pieces ? (result.keys / result.pieces).toFixed(2) : "–",
        Pieces: formatNumber(result.pieces),
      }),
      paceChart({ name: "Pieces a second", analysis }),
      splitTable(splits, { seek }),
      faults &&
        faultList(faults, result.pieces, ({ from }, label) =>
          button(label, () => seek(from), "quiet small"),
        ),
    ],
  };
}
