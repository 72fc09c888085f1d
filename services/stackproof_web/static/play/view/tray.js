/** A column of pieces beside the matrix: the held one, or those coming. */

import { h } from "../../dom.js";
import { atSpawn, cellsOf } from "../../engine/index.js";
import { Surface } from "./surface.js";

/** @import { Piece } from "../../engine/pieces.js" */

const COLUMNS = 5;
const ROWS_PER_PIECE = 3;

export class Tray {
  #surface;
  #drawn = "";

  /** @param {string} title @param {number} slots */
  constructor(title, slots) {
    this.slots = slots;
    this.title = title;
    this.#surface = new Surface(COLUMNS, slots * ROWS_PER_PIECE, title);
    const heading = h("h2", { class: "eyebrow" }, title);
    this.element = h("section", { class: "tray" }, heading, this.#surface.canvas);
  }

  /** @param {Piece[]} pieces */
  draw(pieces) {
    const surface = this.#surface;
    const picture = JSON.stringify([pieces, surface.wantedSize]);
    if (picture === this.#drawn || !surface.begin()) return;
    this.#drawn = picture;
    const shapes = pieces.map(({ shape }) => shape).join(", ");
    surface.canvas.setAttribute("aria-label", `${this.title}: ${shapes || "nothing"}`);
    pieces.forEach((piece, slot) => {
      surface.piece(centred(piece, COLUMNS / 2, surface.rows - (slot + 0.5) * ROWS_PER_PIECE));
    });
  }
}

/** @param {Piece} piece @param {number} x @param {number} y */
function centred(piece, x, y) {
  const placed = atSpawn(piece);
  const [middleX, middleY] = [0, 1].map((axis) => {
    const along = cellsOf(placed).map((cell) => cell[axis]);
    return (Math.min(...along) + Math.max(...along) + 1) / 2;
  });
  return { ...placed, x: placed.x + x - middleX, y: placed.y + y - middleY };
}
