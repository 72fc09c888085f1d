/** What a key, a touch or a gamepad button does in each phase of a game. */

import { isGamepad } from "../input/controls.js";

/**
 * @param {import("./play.js").FallingPlay} play
 * @param {import("../input/bindings.js").Command} command
 * @param {string} source
 */
export function carryOut(play, command, source) {
  const { phase, layout } = play;
  const isBetweenGames = phase === "ready" || phase === "over";
  if (command === "restart") {
    play.start({ quick: true });
  } else if (command === "undo") {
    play.undo();
  } else if (command === "pause" && phase === "paused") {
    play.resume();
  } else if (command === "pause" && isBetweenGames && isGamepad(source)) {
    layout.pressPrimary();
  } else if (command === "pause" || command === "hide") {
    if (phase === "starting" && !play.contest.isBinding) play.showReady();
    play.pause();
    if (command === "hide") layout.toggleHidden();
  } else if (phase === "ready" && command === "hard") {
    layout.pressPrimary();
  } else if (phase === "playing") {
    play.attempt?.press(command);
    play.catchUp();
  }
}
