/** The figures shown around the matrix, and which modes show which. */

import { levelGoal } from "../../engine/index.js";
import { formatCount, formatNumber, formatTime } from "../../format.js";

/** @import { Game } from "../../engine/index.js" */
/** @typedef {keyof typeof READINGS} Reading */

/** @param {number} count @param {Game} game */
const perMinute = (count, { clock }) => (clock > 0 ? (count * 60_000) / clock : 0).toFixed(1);

/** @satisfies {Record<string, (game: Game) => number | string | undefined>} */
const READINGS = {
  Score: (game) => game.score,
  Level: (game) => game.level,
  Lines: (game) => game.lines,
  Goal: ({ rules, lines, goal }) => {
    if (rules.levels === "goal") return goal;
    if (lines >= (rules.targetLines ?? Infinity)) return 0;
    return rules.levels === "lines" ? 10 - (lines % 10) : (rules.targetLines ?? 0) - lines;
  },
  "Level time": ({ rules, clock, goalStarted }) =>
    formatTime((rules.levelMs ?? 0) - (clock - goalStarted) + 999, 0),
  Tetrises: (game) => game.result().tetrises,
  "T-Spins": (game) => game.result().t_spins,
  Combos: (game) => game.result().combos,
  TPM: (game) => perMinute(game.pieces, game),
  LPM: (game) => perMinute(game.lines, game),
  "Top tile": (game) => String(game.result().max_tile),
  Merges: (game) => game.result().merges,
  "Best chain": (game) => game.result().best_cascade,
  Multiplier: ({ lastLock }) => {
    const last = lastLock?.outcome.steps.findLast((step) => step.kind === "merge");
    return `×${formatNumber(last?.multiplier ?? 1)}`;
  },
  Target: ({ rules, stage }) =>
    String(stage?.goal.kind === "tile" ? stage.goal.value : rules.targetTile),
  "Tiles left": (game) => game.board.originalTiles(),
  Pieces: ({ pieces, stage }) => `${pieces}/${stage?.layout.queue?.length}`,
};

/** @param {Reading} name @param {Game} game */
export function read(name, game) {
  const value = READINGS[name](game);
  return typeof value === "number" ? formatNumber(value) : (value ?? "");
}

/** @param {Game} game @returns {{left: Reading[], right: Reading[]}} */
export function readingsFor({ rules, stage }) {
  if (stage) {
    const goal = stage.goal.kind === "tile" ? "Target" : "Tiles left";
    return { left: ["Top tile", "Multiplier", "Merges"], right: [goal, "Pieces", "Score"] };
  }
  if (rules.family === "merge") {
    return {
      left: ["Top tile", "Multiplier", "Best chain", "TPM", "LPM"],
      right: rules.targetTile ? ["Target", "Lines", "Score"] : ["Goal", "Level", "Score"],
    };
  }
  return {
    left: ["Tetrises", "T-Spins", "Combos", "TPM", "LPM"],
    right: ["Goal", "Level", rules.levelMs ? "Level time" : "Lines", "Score"],
  };
}

/** The game timer: Challenge counts down, the others up. @param {Game} game */
export function readTimer({ rules, clock }) {
  return formatTime(rules.gameMs ? rules.gameMs - clock : clock);
}

/** What games of this mode race for: lines, a tile or a score. @param {Game} game */
export function progressOf(game) {
  if (game.rules.targetTile) return game.result().max_tile ?? 0;
  return isForLines(game) ? game.lines : game.score;
}

/** @param {Game} game */
export function formatProgress(game) {
  const progress = progressOf(game);
  if (game.rules.targetTile) return `tile ${progress}`;
  return isForLines(game) ? formatCount(progress, "line") : formatNumber(progress);
}

/** @param {Game} game */
const isForLines = ({ rules }) => rules.family === "zone" && rules.levels === "fixed";

/** How much of the present goal is done, from 0 to 1. @param {Game} game */
export function readProgress(game) {
  const { rules, stage, lines, level, goal } = game;
  if (game.end === "completed") return 1;
  if (stage?.goal.kind === "clear") {
    const tiles = stage.layout.board?.flat().filter((value) => value > 0).length ?? 1;
    return 1 - game.board.originalTiles() / tiles;
  }
  const tile = stage?.goal.value ?? rules.targetTile;
  if (tile) return Math.log2(game.result().max_tile || 1) / Math.log2(tile);
  if (rules.levels === "goal") return 1 - goal / levelGoal(level);
  return rules.levels === "lines" ? (lines % 10) / 10 : lines / (rules.targetLines ?? 1);
}
