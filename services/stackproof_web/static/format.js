/** Numbers, times and results as a player reads them. */

/** @import { Measure } from "./catalog.js" */

const numbers = new Intl.NumberFormat("en");
const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const moments = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/**
 * "1:01.250", with `digits` places after the point, cut and never rounded up.
 * @param {number} ms
 */
export function formatTime(ms, digits = 3) {
  const whole = Math.max(0, Math.floor(ms));
  const [hours, minutes] = [Math.floor(whole / 3_600_000), Math.floor(whole / 60_000) % 60];
  const lead = hours ? `${hours}:${pad(minutes, 2)}` : minutes;
  const fraction = digits ? `.${pad(whole % 1000, 3).slice(0, digits)}` : "";
  return `${lead}:${pad(Math.floor(whole / 1000) % 60, 2)}${fraction}`;
}

/** @param {number} value */
export function formatNumber(value) {
  return numbers.format(value);
}

/**
 * "1 move", "1,200 moves".
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun, plural = `${noun}s`) {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

/** @param {number} place */
export function formatOrdinal(place) {
  /** @type {Record<string, string>} */
  const suffixes = { one: "st", two: "nd", few: "rd" };
  return formatNumber(place) + (suffixes[ordinals.select(place)] ?? "th");
}

/**
 * The figure that a run is ranked by.
 * @param {Measure} measure
 * @param {{result: Record<string, any>, ranked_ms?: number | null}} run
 * @returns {number}
 */
export function rankedValue(measure, run) {
  return measure === "time" ? (run.ranked_ms ?? run.result.time_ms) : run.result[measure];
}

/**
 * @param {Measure} measure
 * @param {number} value
 */
export function formatMeasure(measure, value) {
  if (measure === "time") return formatTime(value);
  return measure === "score" ? formatNumber(value) : formatCount(value, measure.slice(0, -1));
}

/** @param {string | number} moment */
export function formatDate(moment) {
  return dates.format(new Date(moment));
}

/**
 * In the reader's own zone, which it names.
 * @param {string | number} moment
 */
export function formatMoment(moment) {
  return moments.format(new Date(moment));
}

/**
 * "5 minutes ago", "in 2 hours".
 * @param {string} moment
 */
export function formatRelative(moment, now = Date.now()) {
  const seconds = (Date.parse(moment) - now) / 1000;
  const unit = UNITS.find(([, length]) => Math.abs(seconds) >= length);
  if (!unit) return seconds > 5 ? "in under a minute" : "just now";
  return relative.format(Math.trunc(seconds / unit[1]), unit[0]);
}

/**
 * "topped_out" as "Topped out".
 * @param {string} code
 */
export function formatCode(code) {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
}

/**
 * The API's details are clauses. One that starts with a place, such as `inputs[17]`, keeps its case.
 * @param {string} clause
 */
export function formatSentence(clause) {
  return clause
    .replace(/^[a-z](?=[a-z]*[ :])/, (first) => first.toUpperCase())
    .replace(/[^.?!]$/, "$&.");
}

/** @type {(value: number, width: number) => string} */
const pad = (value, width) => String(value).padStart(width, "0");
