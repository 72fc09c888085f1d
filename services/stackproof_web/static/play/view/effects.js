/** Short-lived decoration over the matrix: flashes, drop trails, sparks and shake. */

import { cellsOf, WIDTH } from "../../engine/index.js";
import { preferences, prefersStillness } from "../preferences.js";
import { blocksOf, colourOf } from "./blocks.js";

/** @import { Placement } from "../../engine/pieces.js" */
/** @import { Surface } from "./surface.js" */

const MOST_EFFECTS = 500;

export class Effects {
  /** @type {{age: number, life: number, draw: (surface: Surface, progress: number) => void}[]} */
  #live = [];
  #element;
  #lively = preferences().particles && !prefersStillness();

  /** @param {HTMLElement} element what shakes */
  constructor(element) {
    this.#element = element;
  }

  get isIdle() {
    return this.#live.length === 0;
  }

  clear() {
    this.#live = [];
  }

  /** @param {Surface} surface @param {number} elapsed ms */
  draw(surface, elapsed) {
    for (const effect of this.#live) {
      effect.draw(surface, effect.age / effect.life);
      effect.age += elapsed;
    }
    this.#live = this.#live.filter(({ age, life }) => age < life);
  }

  /** @param {Placement} piece */
  flash(piece) {
    this.#add(140, (surface, progress) => {
      for (const [x, y] of cellsOf(piece)) surface.wash("#fff", 0.55 * (1 - progress), x, y);
    });
  }

  /** @param {Placement} from @param {Placement} to */
  trail(from, to) {
    if (!this.#lively) return;
    const blocks = blocksOf(to);
    const tops = new Map();
    cellsOf(to).forEach(([x, y], index) => {
      if (y >= (tops.get(x)?.y ?? 0)) tops.set(x, { y, colour: colourOf(blocks[index]) });
    });
    const length = Math.min(from.y - to.y, 9);
    this.#add(170, (surface, progress) => {
      for (const [x, { y, colour }] of tops) {
        for (let row = 0; row < length; row++) {
          surface.wash(colour, 0.28 * (1 - progress) * (1 - row / length), x, y + 1 + row);
        }
      }
    });
  }

  /** @param {import("../../engine/game.js").ClearStep} step */
  sweep({ before, rows }) {
    for (const y of rows) {
      this.#add(240, (surface, progress) => {
        const height = this.#lively ? 1 - progress : 1;
        surface.wash("#fff", 0.7 * (1 - progress), 0, y + (1 - height) / 2, WIDTH, height);
      });
      for (const [x, block] of before.rows[y].entries())
        this.sparks(x, y, colourOf(block ?? {}), 2);
    }
    if (rows.length >= 4) this.shake(0.7);
  }

  /** @param {number} x @param {number} y */
  blast(x, y) {
    this.#add(450, (surface, progress) => surface.wash("#fff", 1 - progress, x - 1, y - 1, 3, 3));
    this.sparks(x, y, "#fff", 60, 2.2);
    this.shake(2);
  }

  /** @param {number} x @param {number} y @param {string} colour @param {number} count */
  sparks(x, y, colour, count, force = 1) {
    if (!this.#lively) return;
    for (let spark = 0; spark < count; spark++) {
      const angle = Math.random() * 2 * Math.PI;
      const reach = (0.8 + Math.random() * 2.2) * force;
      const side = 0.1 + Math.random() * 0.16;
      this.#add(350 + Math.random() * 350, (surface, progress) => {
        const out = reach * (1 - (1 - progress) ** 2);
        const left = x + 0.4 + Math.cos(angle) * out;
        const bottom = y + 0.4 + Math.sin(angle) * out - 1.2 * progress ** 2;
        surface.wash(colour, 1.4 * (1 - progress), left, bottom, side, side);
      });
    }
  }

  /** @param {number} force 1 moves the matrix about a tenth of a cell */
  shake(force) {
    if (!this.#lively) return;
    const swings = [0, 1, -0.7, 0.4, -0.2, 0].map((swing) => swing * force);
    const translate = swings.map((swing) => `${swing * 0.5}% ${Math.abs(swing) * 0.45}%`);
    this.#element.animate({ translate }, 160 + 70 * force);
  }

  /** @param {number} life ms @param {(surface: Surface, progress: number) => void} draw */
  #add(life, draw) {
    if (this.#live.length < MOST_EFFECTS) this.#live.push({ age: 0, life, draw });
  }
}
