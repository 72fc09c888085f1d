/** The controls that choose a board. Their names are the API's, and so is the page's query. */

import { useState } from "preact/hooks";
import { currentSession } from "../session.js";
import { countrySelect } from "../ui/countries.js";
import { choice, field, select } from "../ui/forms.js";
import { component, html } from "../view.js";

/** @import { Mode, Stage } from "../catalog.js" */
/** @typedef {Record<string, string>} Filters An empty value is the API's default. */

const NAMES = "rules stage period date timing division country following around".split(" ");

const PERIODS = [
  ["", "All time"],
  ["month", "Month"],
  ["week", "Week"],
  ["day", "Day"],
];
const TIMINGS = [
  ["", "Live"],
  ["any", "Any timing"],
];
const DIVISIONS = [
  ["", "Humans"],
  ["bot", "Bots"],
];
export const AUDIENCES = [
  ["", "All players"],
  ["true", "Following"],
];
/** @type {Filters} */
const DEFAULTS = { period: "all", timing: "live", division: "human", following: "false" };

/**
 * @param {URLSearchParams} query
 * @param {Stage[]} stages
 * @returns {Filters}
 */
export function readFilters(query, stages) {
  const filters = Object.fromEntries(
    NAMES.map((name) => [name, query.get(name) === DEFAULTS[name] ? "" : (query.get(name) ?? "")]),
  );
  filters.stage = stages.length ? filters.stage || stages[0].id : "";
  filters.country = filters.country.toUpperCase();
  if (!currentSession()) filters.following = "";
  return filters;
}

/** @typedef {{mode: Mode, stages: Stage[], filters: Filters, change: (changes: Filters) => void}} Props */
export const FilterPanel = component((/** @type {Props} */ { mode, stages, filters, change }) => {
  // On a phone the controls would push the board off the screen, so unused ones start folded.
  const [startsOpen] = useState(
    () =>
      !matchMedia("(max-width: 44rem)").matches ||
      Object.entries(filters).some(([name, value]) => value && name !== "around"),
  );

  /** @param {string} name */
  const setter = (name) => (/** @type {string} */ value) => change({ [name]: value });
  /** @param {string} label @param {string[][]} options @param {string} name */
  const group = (label, options, name, onChoose = setter(name)) =>
    html`<div class="field">
      <span aria-hidden="true">${label}</span>${choice(label, options, filters[name], onChoose)}
    </div>`;
  /** @param {string} period */
  const choosePeriod = (period) => change({ period, date: period && filters.date });
  /** @param {{currentTarget: HTMLInputElement}} event */
  function chooseDate({ currentTarget: { value } }) {
    // A year is typed a digit at a time, and the first three are not worth asking about.
    if (!value.startsWith("0")) change({ date: value });
  }

  const stageNames = stages.map(({ id, name }, index) => [id, `${index + 1}. ${name}`]);
  const date = html`<input type="date" value=${filters.date} disabled=${!filters.period} onChange=${chooseDate} />`;
  return html`<details class="board-fold" open=${startsOpen}>
    <summary>Filters</summary>
    <div class="board-filters" role="group" aria-label="Filters">
      ${mode.puzzle && field("Stage", select({}, stageNames, filters.stage, setter("stage")))}
      ${group("Period", PERIODS, "period", choosePeriod)}
      ${field("Containing the day (UTC)", date)}
      ${!mode.puzzle && !mode.imported && group("Timing", TIMINGS, "timing")}
      ${group("Division", DIVISIONS, "division")}
      ${currentSession() && group("Players", AUDIENCES, "following")}
      ${field("Country", countrySelect("Everywhere", filters.country, setter("country")))}
    </div>
  </details>`;
});
