/** Rotation systems: the offsets that a turn tries, with y up, when the piece does not fit. */

import { pairs } from "./pieces.js";

/** @import { Cell, Shape } from "./pieces.js" */
/** @typedef {Record<string, Cell[]>} KickTable By turn: "0R" is from orientation 0 to R. */
/** @typedef {{jlstz: KickTable, i: KickTable}} Kicks */

const ORIENTATION_NAMES = "0R2L";
const NO_KICK = pairs("0,0");

/** @param {Record<string, string>} rows offsets after (0, 0), by the turns that use them */
export const kickTable = (rows) =>
  Object.fromEntries(
    Object.entries(rows).flatMap(([turns, offsets]) =>
      turns.split(" ").map((turn) => [turn, [...NO_KICK, ...pairs(offsets)]]),
    ),
  );

/** The Super Rotation System. @type {Kicks} */
export const SRS = {
  jlstz: kickTable({
    "0R 2R": "-1,0 -1,1 0,-2 -1,-2",
    "R0 R2": "1,0 1,-1 0,2 1,2",
    "0L 2L": "1,0 1,1 0,-2 1,-2",
    "L0 L2": "-1,0 -1,-1 0,2 -1,2",
  }),
  i: kickTable({
    "0R L2": "-2,0 1,0 -2,-1 1,2",
    "R0 2L": "2,0 -1,0 2,1 -1,-2",
    "R2 0L": "-1,0 2,0 -1,2 2,-1",
    "2R L0": "1,0 -2,0 1,-2 -2,1",
  }),
};

/** TETR.IO's system: I kicks alike to either side, and there are half turns. @type {Kicks} */
export const SRS_PLUS = {
  jlstz: {
    ...SRS.jlstz,
    ...kickTable({
      "02": "0,1 1,1 -1,1 1,0 -1,0",
      RL: "1,0 1,2 1,1 0,2 0,1",
      20: "0,-1 -1,-1 1,-1 -1,0 1,0",
      LR: "-1,0 -1,2 -1,1 0,2 0,1",
    }),
  },
  i: kickTable({
    "0R": "1,0 -2,0 -2,-1 1,2",
    R0: "-1,0 2,0 -1,-2 2,1",
    R2: "-1,0 2,0 -1,2 2,-1",
    "2R": "-2,0 1,0 -2,1 1,-2",
    "2L": "2,0 -1,0 2,1 -1,-2",
    L2: "1,0 -2,0 1,2 -2,-1",
    L0: "1,0 -2,0 1,-2 -2,1",
    "0L": "-1,0 2,0 2,-1 -1,2",
    "02": "0,1",
    RL: "1,0",
    20: "0,-1",
    LR: "-1,0",
  }),
};

const SIMPLE_HALF_TURNS = kickTable({ "02": "0,1", RL: "1,0", 20: "0,-1", LR: "-1,0" });

/** Jstris's system: SRS, and one offset for each half turn. @type {Kicks} */
export const SRS_WITH_HALF_TURNS = {
  jlstz: { ...SRS.jlstz, ...SIMPLE_HALF_TURNS },
  i: { ...SRS.i, ...SIMPLE_HALF_TURNS },
};

/**
 * All that a turn tries, in order.
 * @param {Kicks} kicks @param {Shape} shape @param {number} from @param {number} to
 */
export function offsets(kicks, shape, from, to) {
  if (shape === "O") return NO_KICK;
  return (shape === "I" ? kicks.i : kicks.jlstz)[ORIENTATION_NAMES[from] + ORIENTATION_NAMES[to]];
}
