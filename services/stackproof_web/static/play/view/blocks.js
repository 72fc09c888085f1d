/** What a block looks like. Each kind is painted once for each size, then copied. */

/** @import { Block } from "../../engine/board.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const SHAPE_COLOURS = {
  I: "#35d6f0",
  J: "#4d7dff",
  L: "#ff9838",
  O: "#ffd83d",
  S: "#5fe05a",
  T: "#bd66ff",
  Z: "#ff5468",
};

/** From 2 to 1024: cyan, blue, emerald, lime, amber, flame, magenta, violet, gold, diamond. */
const TIER_COLOURS =
  "#2ee6ff #4585ff #12d98a #b4ff39 #ffb31f #ff6a2b #ff38b8 #a763ff #ffe03d #ffffff".split(" ");
const BEYOND_1024 = "#ffc2dd";
const STONE = "#5b6880";
const INK = "#07090d";
const FONT = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

/** Room around a sprite for its glow, in cells. */
const HALO = 0.5;
const MOST_SPRITES = 200;
/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** @param {Block} block */
export function colourOf({ shape, value }) {
  if (value) return TIER_COLOURS[Math.log2(value) - 1] ?? BEYOND_1024;
  return shape ? SHAPE_COLOURS[shape] : STONE;
}

/** The blocks of a piece, in dealing order. @param {import("../../engine/pieces.js").Piece} piece */
export function blocksOf({ shape, values }) {
  return [0, 1, 2, 3].map((index) => (values ? { value: values[index] } : { shape }));
}

/**
 * @param {Pen} pen @param {Block} block
 * @param {number} left @param {number} top @param {number} size all in device pixels
 * @param {{ghost?: boolean, scale?: number}} [look]
 */
export function drawBlock(pen, block, left, top, size, { ghost = false, scale = 1 } = {}) {
  const key = `${block.shape} ${block.value} ${size} ${ghost}`;
  let sprite = sprites.get(key);
  if (!sprite) {
    // Resizing a window passes through many sizes.
    if (sprites.size >= MOST_SPRITES) sprites.clear();
    sprite = paint(block, size, ghost);
    sprites.set(key, sprite);
  }
  const side = sprite.width * scale;
  const inset = (size - side) / 2;
  pen.drawImage(sprite, Math.round(left + inset), Math.round(top + inset), side, side);
}

/** @param {Block} block @param {number} size @param {boolean} ghost */
function paint(block, size, ghost) {
  const margin = block.value && !ghost ? Math.round(size * HALO) : 0;
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = size + 2 * margin;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.translate(margin, margin);
  pen.fillStyle = pen.strokeStyle = colourOf(block);
  if (ghost) paintGhost(pen, size, block.value);
  else if (block.value) paintTile(pen, size, block.value);
  else paintBrick(pen, size, !block.shape);
  return canvas;
}

/** @param {Pen} pen @param {number} size @param {number} inset @param {number} radius in cells */
function square(pen, size, inset, radius) {
  const [start, side] = [size * inset, size * (1 - 2 * inset)];
  pen.beginPath();
  pen.roundRect(start, start, side, side, size * radius);
}

/** @param {Pen} pen @param {number} size @param {boolean} hatched */
function paintBrick(pen, size, hatched) {
  square(pen, size, 0.025, 0.1);
  pen.fill();
  pen.clip();
  const sheen = pen.createLinearGradient(0, 0, 0, size);
  sheen.addColorStop(0, "#ffffff38");
  sheen.addColorStop(0.55, "#ffffff00");
  pen.fillStyle = sheen;
  pen.fillRect(0, 0, size, size);
  pen.fillStyle = "#ffffff70";
  pen.fillRect(0, 0, size, size * 0.08);
  pen.fillStyle = pen.strokeStyle = "#00000045";
  pen.fillRect(0, size * 0.84, size, size);
  pen.lineWidth = size * 0.09;
  if (hatched) {
    pen.stroke(new Path2D(`M0 ${size}L${size} 0M0 ${size / 2}L${size / 2} 0`));
    pen.stroke(new Path2D(`M${size / 2} ${size}L${size} ${size / 2}`));
  } else {
    pen.fillStyle = "#00000016";
    pen.fillRect(size * 0.26, size * 0.24, size * 0.48, size * 0.44);
  }
}

/** Low tiles are neon tubes; from 128 they are lit right through. @param {Pen} pen @param {number} size @param {number} value */
function paintTile(pen, size, value) {
  const colour = colourOf({ value });
  const solid = value >= 128;
  square(pen, size, 0.07, 0.16);
  pen.shadowColor = solid ? colour : `${colour}90`;
  pen.shadowBlur = size * (solid ? 0.45 : 0.22);
  pen.fill();
  pen.shadowColor = "transparent";
  if (!solid) {
    square(pen, size, 0.125, 0.11);
    pen.fillStyle = `${INK}b8`;
    pen.fill();
  }
  pen.fillStyle = solid ? INK : "#ffffff";
  paintNumber(pen, size, value);
}

/** @param {Pen} pen @param {number} size @param {number | undefined} value */
function paintGhost(pen, size, value) {
  square(pen, size, 0.08, 0.1);
  pen.globalAlpha = 0.13;
  pen.fill();
  pen.globalAlpha = 0.65;
  pen.lineWidth = Math.max(1, size * 0.06);
  if (value) pen.setLineDash([size * 0.14, size * 0.1]);
  pen.stroke();
  if (value) paintNumber(pen, size, value);
}

/** @param {Pen} pen @param {number} size @param {number} value */
function paintNumber(pen, size, value) {
  const text = value < 10_000 ? String(value) : `${Math.floor(value / 1024)}k`;
  pen.font = `800 ${size * ([0.58, 0.5, 0.42][text.length - 1] ?? 0.36)}px ${FONT}`;
  pen.textAlign = "center";
  const height = pen.measureText(text).actualBoundingBoxAscent;
  pen.fillText(text, size / 2, (size + height) / 2, size * 0.78);
}
