/** A small matrix that plays scripts in a loop. */

import { h } from "../../dom.js";
import { everyFrame } from "../frames.js";
import { prefersStillness } from "../preferences.js";
import { Callouts } from "../view/callouts.js";
import { Matrix } from "../view/matrix.js";
import { DEMO_ROWS, perform } from "./script.js";

const WAIT_MS = { start: 900, move: 240, fall: 70, lock: 750, end: 1500 };

/**
 * @param {import("./script.js").Script[]} scripts
 * @param {AbortSignal} signal
 * @param {(input: import("../../engine/index.js").Input) => void} [onInput] makes it decoration,
 *   which holds still for those who ask for less motion
 */
export function demo(scripts, signal, onInput) {
  const matrix = new Matrix(DEMO_ROWS);
  const callouts = new Callouts();
  const frames = loop();
  let { game, wait } = frames.next().value;
  let clock = 0;

  /** @returns {Generator<{game: import("../../engine/index.js").Game, wait: number}, never>} */
  function* loop() {
    for (let turn = 0; ; turn++) {
      let shown;
      for (const { game, action } of perform(scripts[turn % scripts.length])) {
        game.onEvent = (event) => {
          matrix.notice(event);
          if (event.type === "lock") callouts.announceLock(event.outcome);
        };
        if (action) onInput?.([Math.round(clock), action]);
        const kind = !shown ? "start" : action === "hard" ? "lock" : action ? "move" : "fall";
        shown = game;
        yield { game, wait: WAIT_MS[kind] };
      }
      if (shown) yield { game: shown, wait: WAIT_MS.end };
    }
  }

  const frozen = Boolean(onInput) && prefersStillness();
  everyFrame((elapsed) => {
    clock += elapsed;
    if (!frozen && !matrix.isAnimating) wait -= elapsed;
    if (wait <= 0) ({ game, wait } = frames.next().value);
    matrix.draw(game, elapsed, { dealt: game.piece.y < DEMO_ROWS });
  }, signal);
  return h("div", { class: "demo" }, matrix.element, callouts.element);
}
