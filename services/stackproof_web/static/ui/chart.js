/** A line chart that fits its container and is read by pointer or with the arrow keys. */

import { fill, h, svg } from "../dom.js";

/**
 * @typedef {{x: number, y: number, label?: string}} Point
 * @typedef {object} Series
 * @property {string} name
 * @property {Point[]} points In order of x.
 * @property {string} [color] Any CSS colour.
 * @property {boolean} [step] Hold each value until the next.
 * @property {boolean} [guide] Drawn, but skipped by the pointer and the keys.
 * @property {boolean} [dots] Dots in place of a line.
 *
 * @typedef {object} Chart
 * @property {string} label
 * @property {Series[]} series
 * @property {(x: number) => string} formatX
 * @property {(y: number) => string} formatY
 * @property {number} [height]
 * @property {number} [finest] The smallest step between ticks that the formats can tell apart.
 * @property {boolean} [fromZero]
 */

const MARGIN = { top: 10, right: 16, bottom: 26 };
const CHARACTER_WIDTH = 7;

/** @param {Chart} chart */
export function lineChart(chart) {
  const points = chart.series
    .flatMap((series) => (series.guide ? [] : series.points))
    .sort((a, b) => a.x - b.x);
  const readout = h("output", { class: "figure" });
  const cursor = svg("circle", { class: "chart-cursor", r: 7, visibility: "hidden" });
  const plot = svg("svg", { height: chart.height ?? 260, role: "img", "aria-label": chart.label });
  /** @type {(point: Point) => [number, number]} */
  let locate = () => [0, 0];
  let chosen = points.length;

  /** @param {number} index */
  function choose(index) {
    chosen = Math.max(0, Math.min(points.length - 1, index));
    const point = points[chosen];
    const [cx, cy] = locate(point);
    for (const [name, value] of Object.entries({ cx, cy, visibility: "visible" })) {
      cursor.setAttribute(name, String(value));
    }
    readout.value = point.label ?? `${chart.formatX(point.x)} · ${chart.formatY(point.y)}`;
  }

  /** @param {PointerEvent} event */
  function chooseNearest(event) {
    const { left, top } = plot.getBoundingClientRect();
    const distances = points
      .map(locate)
      .map(([x, y]) => Math.hypot(event.clientX - left - x, event.clientY - top - y));
    choose(distances.indexOf(distances.reduce((a, b) => Math.min(a, b))));
  }

  /** @param {KeyboardEvent} event */
  function chooseNeighbour(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    choose(chosen + step);
  }

  const legend = chart.series.map(({ name, color }) =>
    h("span", { class: "chart-key", style: color && { "--series": color } }, name),
  );
  const figure = h("figure", { class: "chart" }, plot, h("figcaption", null, legend, readout));
  if (!points.length) return figure;
  plot.tabIndex = 0;
  plot.addEventListener("pointermove", chooseNearest);
  plot.addEventListener("pointerdown", chooseNearest);
  plot.addEventListener("keydown", chooseNeighbour);
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    locate = draw(plot, chart, points, contentRect.width);
    plot.append(cursor);
    if (chosen < points.length) choose(chosen);
  }).observe(figure);
  return figure;
}

/**
 * Draw the axes and the series, and return where a point falls.
 * @param {SVGSVGElement} plot
 * @param {Chart} chart
 * @param {Point[]} points
 * @param {number} width
 */
function draw(plot, chart, points, width) {
  const { height = 260, finest = 0 } = chart;
  const values = points.map((point) => point.y).sort((a, b) => a - b);
  const levels = ticks(chart.fromZero ? 0 : values[0], values[values.length - 1], 4, finest);
  const left = 14 + CHARACTER_WIDTH * Math.max(...levels.map((y) => chart.formatY(y).length));
  const right = width - MARGIN.right;
  const [first, last] = [points[0].x, points[points.length - 1].x];
  const toX = scale(first, last, left + 8, right);
  const toY = scale(levels[0], levels[levels.length - 1], height - MARGIN.bottom, MARGIN.top);
  /** @type {(point: Point) => [number, number]} */
  const locate = (point) => [toX(point.x), toY(point.y)];
  fill(
    plot,
    levels.map((y) => [
      svg("line", { x1: left, x2: right, y1: toY(y), y2: toY(y) }),
      svg("text", { x: left - 8, y: toY(y) + 4, "text-anchor": "end" }, chart.formatY(y)),
    ]),
    ticks(first, last, Math.max(2, width / 85), finest)
      .filter((x) => x >= first && x <= last)
      .map((x) => {
        const anchor = toX(x) > right - 20 ? "end" : "middle";
        return svg("text", { x: toX(x), y: height - 6, "text-anchor": anchor }, chart.formatX(x));
      }),
    chart.series.map((series) => marks(series, series.points.map(locate))),
  );
  return locate;
}

/**
 * @param {Series} series
 * @param {[number, number][]} places
 */
function marks({ color, dots, step }, places) {
  const moves = places.map(([x, y], index) => {
    if (index === 0) return `M${x} ${y}`;
    return step ? `H${x}V${y}` : `L${x} ${y}`;
  });
  return svg(
    "g",
    { style: color && { "--series": color } },
    dots || places.length === 1
      ? places.map(([x, y]) => svg("rect", { x: x - 3, y: y - 3, width: 6, height: 6 }))
      : svg("path", { d: moves.join("") }),
  );
}

/**
 * About `count` round numbers that span `low` to `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {number} finest
 */
function ticks(low, high, count, finest) {
  const rough = Math.max((high - low) / count, finest) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** @type {(low: number, high: number, from: number, to: number) => (value: number) => number} */
const scale = (low, high, from, to) => (value) =>
  from + (to - from) * (high === low ? 0.5 : (value - low) / (high - low));
