/** The order of pieces: a setup's queue, then shuffled bags drawn from the seed. */

import { SHAPES } from "./pieces.js";

/** @typedef {import("./pieces.js").Piece} Piece */

const VALUE_BAG = Object.entries({ 2: 8, 4: 7, 8: 6, 16: 4, 32: 2, 64: 1 }).flatMap(
  ([value, copies]) => Array(copies).fill(Number(value)),
);

/** @param {number} word @param {number} bits */
const rotateLeft = (word, bits) => (word << bits) | (word >>> (32 - bits));

/** xoshiro128** 1.1 (Blackman and Vigna). @param {string} seed 32 hex digits */
function generator(seed) {
  if (!/^[0-9a-f]{32}$/i.test(seed) || /^0+$/.test(seed)) {
    throw new RangeError("seed: expected 32 hex digits, not all zero");
  }
  let [a, b, c, d] = [0, 8, 16, 24].map((at) => Number.parseInt(seed.slice(at, at + 8), 16));
  return () => {
    const output = Math.imul(rotateLeft(Math.imul(b, 5), 7), 9) >>> 0;
    const shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = rotateLeft(d, 11);
    return output;
  };
}

/** @template T @param {readonly T[]} items @param {() => number} random */
function shuffled(items, random) {
  const bag = [...items];
  for (let i = bag.length - 1; i > 0; i--) {
    const j = random() % (i + 1);
    [bag[i], bag[j]] = [bag[j], bag[i]];
  }
  return bag;
}

/** @param {string} seed @param {boolean} numbered @returns {() => Piece} */
function bags(seed, numbered) {
  const random = generator(seed);
  /** @type {import("./pieces.js").Shape[]} */
  let shapes = [];
  /** @type {number[]} */
  let values = [];
  return () => {
    if (shapes.length === 0) shapes = shuffled(SHAPES, random);
    const [shape] = shapes.splice(0, 1);
    if (!numbered) return { shape };
    if (values.length === 0) values = shuffled(VALUE_BAG, random);
    return { shape, values: values.splice(0, 4) };
  };
}

export class Dealer {
  #coming;
  #draw;

  /**
   * @param {Piece[]} queue dealt first
   * @param {string | null} seed null deals the queue alone, as in a puzzle
   * @param {boolean} numbered whether pieces carry tile values
   */
  constructor(queue, seed, numbered) {
    this.#coming = queue.map(({ shape, values }) => (numbered ? { shape, values } : { shape }));
    this.#draw = seed === null ? null : bags(seed, numbered);
  }

  /** The next pieces, or as many as are left. Looking changes nothing. @param {number} count */
  peek(count) {
    while (this.#draw && this.#coming.length < count) this.#coming.push(this.#draw());
    return this.#coming.slice(0, count);
  }

  /** @returns {Piece | undefined} */
  deal() {
    return this.#coming.shift() ?? this.#draw?.();
  }
}
