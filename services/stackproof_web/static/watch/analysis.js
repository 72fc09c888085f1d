/** What a falling-piece run says about its player: splits, pace and finesse. */

import { LONGEST_GAME_MS } from "../engine/index.js";
import { findFaults, hasFinesse } from "./finesse.js";
import { Playhead } from "./playhead.js";

/** @import { Game, Run } from "../engine/index.js" */
/** @typedef {{name: string, time: number, pieces: number}} Split */
/** @typedef {ReturnType<typeof analyse>} Analysis */

const PACE_WINDOW = 10;
const MOST_PACE_POINTS = 300;
const FIRST_SPLIT_TILE = 128;

/** @param {Run} run @param {import("../engine/game.js").Stage} [stage] */
export function analyse(run, stage) {
  const playhead = new Playhead(run, stage);
  const { game } = playhead;
  /** @type {number[]} */
  const lockTimes = [];
  /** @type {Split[]} */
  const splits = [];
  game.onEvent = ({ type }) => {
    if (type === "lock") lockTimes.push(game.clock);
    const name = (type === "lock" || type === "level") && milestone(game);
    if (name && name !== splits.at(-1)?.name) {
      splits.push({ name, time: game.clock, pieces: game.pieces });
    }
  };
  playhead.seek(LONGEST_GAME_MS);
  if (splits.at(-1)?.time !== game.clock) {
    splits.push({ name: "End", time: game.clock, pieces: game.pieces });
  }
  const faults = hasFinesse(game.rules) ? findFaults(run) : null;
  return { result: game.result(), lockTimes, splits, pace: pace(lockTimes), faults };
}

/** The latest landmark reached, in the terms of the mode. @param {Game} game */
function milestone(game) {
  const { rules, level, lines } = game;
  if (rules.levels !== "fixed") return level > 1 && `Level ${level}`;
  if (rules.family === "zone") return lines >= 10 && `${lines - (lines % 10)} lines`;
  const tile = game.result().max_tile ?? 0;
  return tile >= FIRST_SPLIT_TILE && `Tile ${tile}`;
}

/** Pieces a second over the last ten, at each lock. @param {number[]} lockTimes */
function pace(lockTimes) {
  const every = Math.ceil(lockTimes.length / MOST_PACE_POINTS);
  return lockTimes.flatMap((time, index) => {
    const span = time - (lockTimes[index - PACE_WINDOW] ?? 0);
    if (span === 0 || index % every !== 0) return [];
    return [{ x: time, y: (1000 * Math.min(index + 1, PACE_WINDOW)) / span }];
  });
}
