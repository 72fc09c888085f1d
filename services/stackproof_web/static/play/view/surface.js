/** A canvas measured in cells, with y up, that stays sharp at any size and pixel density. */

import { h } from "../../dom.js";
import { cellsOf } from "../../engine/index.js";
import { blocksOf, drawBlock } from "./blocks.js";

/** @import { Block } from "../../engine/board.js" */
/** @import { Placement } from "../../engine/pieces.js" */

export class Surface {
  /** The side of a cell in device pixels. A whole number, so that blocks never blur. */
  size = 0;
  #width = 0;

  /** @param {number} columns @param {number} rows @param {string} label */
  constructor(columns, rows, label) {
    this.columns = columns;
    this.rows = rows;
    const style = { "aspect-ratio": `${columns} / ${rows}` };
    this.canvas = h("canvas", { role: "img", "aria-label": label, style });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
    }).observe(this.canvas);
  }

  /** The cell size that the canvas ought to have now; 0 while it is not on the page. */
  get wantedSize() {
    return Math.round((this.#width * devicePixelRatio) / this.columns);
  }

  /** Wipe it for a new frame. @returns whether it can be seen */
  begin() {
    if (this.size !== this.wantedSize) {
      this.size = this.wantedSize;
      this.canvas.width = this.size * this.columns;
      this.canvas.height = this.size * this.rows;
    }
    this.pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    return this.size > 0;
  }

  /**
   * @param {Block} block @param {number} x @param {number} y
   * @param {Parameters<typeof drawBlock>[5]} [look]
   */
  block(block, x, y, look) {
    if (y >= this.rows) return;
    drawBlock(this.pen, block, x * this.size, (this.rows - 1 - y) * this.size, this.size, look);
  }

  /** @param {Placement} piece @param {Parameters<typeof drawBlock>[5]} [look] */
  piece(piece, look) {
    const blocks = blocksOf(piece);
    for (const [index, [x, y]] of cellsOf(piece).entries()) this.block(blocks[index], x, y, look);
  }

  /** @param {import("../../engine/index.js").Board} board @param {Set<unknown>} [except] blocks */
  board(board, except) {
    board.rows.slice(0, this.rows).forEach((row, y) => {
      row.forEach((block, x) => {
        if (block && !except?.has(block)) this.block(block, x, y);
      });
    });
  }

  /**
   * Fill a rectangle, given by its lower left corner.
   * @param {string} colour @param {number} alpha
   * @param {number} x @param {number} y @param {number} width @param {number} height
   */
  wash(colour, alpha, x, y, width = 1, height = 1) {
    const { pen, size } = this;
    pen.fillStyle = colour;
    pen.globalAlpha = Math.max(0, Math.min(1, alpha));
    pen.fillRect(x * size, (this.rows - y - height) * size, width * size, height * size);
    pen.globalAlpha = 1;
  }

  /** @param {string} colour @param {number} x @param {number} y */
  outline(colour, x, y) {
    const { pen, size } = this;
    pen.strokeStyle = colour;
    pen.lineWidth = size * 0.07;
    pen.strokeRect((x + 0.05) * size, (this.rows - y - 0.95) * size, size * 0.9, size * 0.9);
  }
}
