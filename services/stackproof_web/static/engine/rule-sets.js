/** A rule set for each version of each falling-piece mode. It mirrors `stackproof.catalog`. */

import { SRS, SRS_PLUS, SRS_WITH_HALF_TURNS } from "./kicks.js";

export const LONGEST_GAME_MS = 7_200_000;

const CLASSIC_ACTIONS = /** @type {const} */ ([
  "left",
  "right",
  "auto_left",
  "auto_right",
  "cw",
  "ccw",
  "soft_on",
  "soft_off",
  "hard",
  "hold",
  "quit",
]);
const MODERN_ACTIONS = /** @type {const} */ ([...CLASSIC_ACTIONS, "flip", "down", "auto_down"]);

/** @typedef {typeof MODERN_ACTIONS[number]} Action */

/**
 * @typedef {object} RuleSet
 * @property {string} mode
 * @property {number} version
 * @property {"zone" | "merge"} family
 * @property {readonly Action[]} actions
 * @property {import("./kicks.js").Kicks} kicks
 * @property {"fixed" | "goal" | "lines"} levels what raises the level
 * @property {number} moveLimit shifts and turns allowed after landing
 * @property {boolean} gravity without it, a piece moves and locks only by inputs
 * @property {number} [spawnRise] rows above the usual spawn
 * @property {number} [spawnLift] how many rows higher a blocked piece may spawn
 * @property {number} [lockOutRow] a piece that locks wholly at or above it ends the game
 * @property {number} [keptRows] cells that lock above these vanish
 * @property {boolean} [imported] it plays the `moves` that the server makes of an import's keys
 * @property {boolean} [instant] pieces fall at once
 * @property {number} [lockDelayCut] milliseconds off the lock delay for each level
 * @property {boolean} [puzzle] played on a stage, with no seed
 * @property {number} [topLevel]
 * @property {number} [targetLines]
 * @property {number} [targetTile]
 * @property {number} [gameMs] the game is completed at this time
 * @property {number} [levelMs] a goal not met in this time starts again
 */

/** @type {Omit<RuleSet, "mode" | "version">} */
const ZONE = {
  family: "zone",
  actions: CLASSIC_ACTIONS,
  kicks: SRS,
  levels: "fixed",
  moveLimit: 15,
  gravity: true,
};
/** @type {typeof ZONE} */
const MERGE = { ...ZONE, family: "merge" };
const MODERN = { ...ZONE, actions: MODERN_ACTIONS, kicks: SRS_PLUS, moveLimit: Infinity };
const IMPORTED = { ...MODERN, imported: true, gravity: false, targetLines: 40 };

/** A mode's later versions come after its earlier ones. @type {RuleSet[]} */
export const RULE_SETS = [
  { ...ZONE, mode: "sprint", version: 1, moveLimit: Infinity, targetLines: 40 },
  { ...ZONE, mode: "challenge", version: 1, levels: "goal", gameMs: 600_000, levelMs: 120_000 },
  { ...ZONE, mode: "marathon", version: 1, levels: "goal", topLevel: 15 },
  {
    ...ZONE,
    mode: "master",
    version: 1,
    levels: "lines",
    moveLimit: 10,
    instant: true,
    lockDelayCut: 15,
    topLevel: 20,
    targetLines: 200,
  },
  { ...MODERN, mode: "20-lines", version: 1, targetLines: 20 },
  { ...MODERN, mode: "40-lines", version: 1, targetLines: 40 },
  { ...MODERN, mode: "100-lines", version: 1, targetLines: 100 },
  { ...MERGE, mode: "1024-sprint", version: 1, targetTile: 1024 },
  { ...MERGE, mode: "1024-endless", version: 1, levels: "lines" },
  { ...MERGE, mode: "1024-puzzle", version: 1, puzzle: true },
  {
    ...IMPORTED,
    mode: "tetrio-40l",
    version: 1,
    spawnRise: 1,
    spawnLift: 17,
    lockOutRow: Infinity,
  },
  {
    ...IMPORTED,
    mode: "jstris-40l",
    version: 1,
    kicks: SRS_WITH_HALF_TURNS,
    spawnRise: -1,
    spawnLift: 1,
    keptRows: 21,
  },
];

/** @param {string} mode @param {number} version */
export function knowsRules(mode, version) {
  return RULE_SETS.some((rules) => rules.mode === mode && rules.version === version);
}

/** The version that new games are played under. @param {string} mode */
export function currentVersion(mode) {
  return ruleSet(mode).version;
}

/** @param {string} mode @param {number} [version] by default the current one */
export function ruleSet(mode, version) {
  const own = RULE_SETS.filter((rules) => rules.mode === mode);
  if (own.length === 0) {
    const modes = new Set(RULE_SETS.map((rules) => rules.mode));
    throw new RangeError(`mode: "${mode}" is not one of ${[...modes].join(", ")}`);
  }
  const found = version === undefined ? own.at(-1) : own.find((it) => it.version === version);
  if (found) return found;
  const known = own.map((rules) => rules.version).join(", ");
  throw new RangeError(`rules: ${mode} has no rules version ${version}; it has ${known}`);
}

const MICROSECONDS_PER_ROW = [
  1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735, 93882, 64152, 42976, 28218,
  18153, 11439, 7059,
];

/** @param {number} level */
export function microsecondsPerRow(level) {
  return MICROSECONDS_PER_ROW[Math.min(level, MICROSECONDS_PER_ROW.length) - 1];
}

/** @param {RuleSet} rules @param {number} level */
export function lockDelay({ lockDelayCut = 0 }, level) {
  return 500 - lockDelayCut * (level - 1);
}

/** The awarded lines that finish a level. @param {number} level */
export function levelGoal(level) {
  return 5 * level;
}
