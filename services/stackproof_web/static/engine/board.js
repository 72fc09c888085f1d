/** The matrix: 10 columns by 40 rows, with y = 0 at the floor. */

import { cellsOf } from "./pieces.js";

/** @typedef {import("./pieces.js").Placement} Placement */

export const WIDTH = 10;
export const HEIGHT = 40;
export const VISIBLE_ROWS = 20;

/**
 * A filled cell. Blocks never change, so boards can share them.
 * @typedef {object} Block
 * @property {import("./pieces.js").Shape} [shape] what it was part of, in the zone family
 * @property {number} [value] a tile's number; a block with neither this nor a shape is an obstacle
 * @property {boolean} [original] a tile that the setup began with
 */

/** @returns {(Block | null)[]} */
const emptyRow = () => Array(WIDTH).fill(null);

export class Board {
  /** @param {(Block | null)[][]} [rows] floor first */
  constructor(rows = Array.from({ length: HEIGHT }, emptyRow)) {
    this.rows = rows;
  }

  /** @param {number[][]} numbers a setup's board, top row first @param {boolean} numbered */
  static from(numbers, numbered) {
    const board = new Board();
    numbers.forEach((row, index) => {
      board.rows[numbers.length - 1 - index] = row.map((value) => {
        if (value === 0) return null;
        return numbered && value > 0 ? { value, original: true } : {};
      });
    });
    return board;
  }

  clone() {
    return new Board(this.rows.map((row) => [...row]));
  }

  /** Off the board this is `undefined`. @param {number} x @param {number} y */
  at(x, y) {
    return /** @type {Block | null | undefined} */ (this.rows[y]?.[x]);
  }

  /** @param {number} x @param {number} y @param {Block | null} block */
  put(x, y, block) {
    this.rows[y][x] = block;
  }

  /** @param {number} x @param {number} y */
  isBlocked(x, y) {
    return this.at(x, y) !== null;
  }

  /** @param {Placement} piece */
  fits(piece) {
    return cellsOf(piece).every(([x, y]) => !this.isBlocked(x, y));
  }

  /** Where a piece comes to rest if it drops straight down. @param {Placement} piece */
  landing(piece) {
    let { y } = piece;
    while (this.fits({ ...piece, y: y - 1 })) y--;
    return { ...piece, y };
  }

  /** @param {Placement} piece */
  place(piece) {
    const { shape, values } = piece;
    cellsOf(piece).forEach(([x, y], index) => {
      this.put(x, y, values ? { value: values[index] } : { shape });
    });
  }

  fullRows() {
    return this.rows.flatMap((row, y) => (row.every(Boolean) ? [y] : []));
  }

  /** @param {number[]} ys */
  removeRows(ys) {
    this.rows = [...this.rows.filter((_, y) => !ys.includes(y)), ...ys.map(emptyRow)];
  }

  /** How many of the setup's own tiles are still there. */
  originalTiles() {
    return this.rows.flat().filter((block) => block?.original).length;
  }
}
