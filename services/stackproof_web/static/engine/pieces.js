/** The seven shapes and their orientations. y is up. */

/** @typedef {"I" | "J" | "L" | "O" | "S" | "T" | "Z"} Shape */
/** @typedef {[x: number, y: number]} Cell */
/** @typedef {{shape: Shape, values?: number[]}} Piece A piece as dealt; `values` in 1024 only. */
/** @typedef {Piece & {x: number, y: number, orientation: number}} Placement A piece on the board. */

/** @type {readonly Shape[]} */
export const SHAPES = ["I", "J", "L", "O", "S", "T", "Z"];

/** @param {string} text pairs such as "0,2 1,2" @returns {Cell[]} */
export const pairs = (text) =>
  text.split(" ").map((pair) => /** @type {Cell} */ (pair.split(",").map(Number)));

/** @param {number} size @param {Cell} spawn @param {string} cells in dealing order */
function outline(size, spawn, cells) {
  const orientations = [pairs(cells)];
  for (let turns = 0; turns < 3; turns++) {
    orientations.push(orientations[turns].map(([x, y]) => [y, size - 1 - x]));
  }
  return { spawn, orientations };
}

const OUTLINES = {
  I: outline(4, [3, 18], "0,2 1,2 2,2 3,2"),
  J: outline(3, [3, 19], "0,2 0,1 1,1 2,1"),
  L: outline(3, [3, 19], "2,2 0,1 1,1 2,1"),
  O: outline(2, [4, 20], "0,1 1,1 0,0 1,0"),
  S: outline(3, [3, 19], "1,2 2,2 0,1 1,1"),
  T: outline(3, [3, 19], "1,2 0,1 1,1 2,1"),
  Z: outline(3, [3, 19], "0,2 1,2 1,1 2,1"),
};

/** @param {Piece} piece @returns {Placement} */
export function atSpawn({ shape, values }) {
  const [x, y] = OUTLINES[shape].spawn;
  return { shape, values, x, y, orientation: 0 };
}

/** The board cells that a piece covers, in dealing order. @param {Placement} piece @returns {Cell[]} */
export function cellsOf({ shape, orientation, x, y }) {
  return OUTLINES[shape].orientations[orientation].map(([dx, dy]) => [x + dx, y + dy]);
}

/** @param {Placement} piece */
export function bottomOf(piece) {
  return Math.min(...cellsOf(piece).map(([, y]) => y));
}
