/** What differs from mode to mode, as data. */

export const RULES_VERSION = 1;
export const LONGEST_GAME_MS = 7_200_000;

/**
 * @typedef {object} Mode
 * @property {"zone" | "merge"} family
 * @property {"fixed" | "goal" | "lines"} levels what raises the level
 * @property {number} moveLimit shifts and turns allowed after landing
 * @property {boolean} [instant] pieces fall at once, and the lock delay shrinks with the level
 * @property {boolean} [puzzle] played on a stage, with no seed
 * @property {number} [topLevel]
 * @property {number} [targetLines]
 * @property {number} [targetTile]
 * @property {number} [gameMs] the game is completed at this time
 * @property {number} [levelMs] a goal not met in this time starts again
 */

/** @type {Readonly<Record<string, Mode>>} */
export const MODES = {
  sprint: { family: "zone", levels: "fixed", moveLimit: Infinity, targetLines: 40 },
  challenge: { family: "zone", levels: "goal", moveLimit: 15, gameMs: 600_000, levelMs: 120_000 },
  marathon: { family: "zone", levels: "goal", moveLimit: 15, topLevel: 15 },
  master: {
    family: "zone",
    levels: "lines",
    moveLimit: 10,
    instant: true,
    topLevel: 20,
    targetLines: 200,
  },
  "1024-sprint": { family: "merge", levels: "fixed", moveLimit: 15, targetTile: 1024 },
  "1024-endless": { family: "merge", levels: "lines", moveLimit: 15 },
  "1024-puzzle": { family: "merge", levels: "fixed", moveLimit: 15, puzzle: true },
};

const MICROSECONDS_PER_ROW = [
  1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152, 42976, 28218,
  18153, 11439, 7059,
];

/** @param {number} level */
export function microsecondsPerRow(level) {
  return MICROSECONDS_PER_ROW[Math.min(level, MICROSECONDS_PER_ROW.length) - 1];
}

/** @param {Mode} mode @param {number} level */
export function lockDelay(mode, level) {
  return mode.instant ? 500 - 15 * (level - 1) : 500;
}

/** The awarded lines that finish a level. @param {number} level */
export function levelGoal(level) {
  return 5 * level;
}
