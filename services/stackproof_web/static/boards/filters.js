/** The controls that choose a board. Their names are the API's, and so is the page's query. */

import { h } from "../dom.js";
import { currentSession } from "../session.js";
import { countrySelect } from "../ui/countries.js";
import { choice, field, select } from "../ui/forms.js";

/** @import { Mode, Stage } from "../catalog.js" */
/** @typedef {Record<string, string>} Filters An empty value is the API's default. */

const NAMES = ["rules", "stage", "period", "date", "timing", "division", "country", "around"];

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
/** @type {Filters} */
const DEFAULTS = { period: "all", timing: "live", division: "human" };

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
  return filters;
}

/**
 * @param {Mode} mode
 * @param {Stage[]} stages
 * @param {Filters} filters
 * @param {(changes: Filters) => void} change
 */
export function filterPanel(mode, stages, filters, change) {
  const stageNames = stages.map(({ id, name }, index) => [id, `${index + 1}. ${name}`]);
  const stage = select({}, stageNames, filters.stage);
  stage.addEventListener("change", () => change({ stage: stage.value }));

  const country = countrySelect("Everywhere", filters.country);
  country.addEventListener("change", () => change({ country: country.value }));

  const date = h("input", { type: "date", value: filters.date, disabled: !filters.period });
  // A year is typed a digit at a time, and the first three are not worth asking about.
  date.addEventListener("change", () => date.value.startsWith("0") || change({ date: date.value }));
  /** @param {string} period */
  function choosePeriod(period) {
    date.disabled = !period;
    if (!period) date.value = "";
    change({ period, date: date.value });
  }

  const controls = h(
    "div",
    { class: "board-filters", role: "group", "aria-label": "Filters" },
    mode.puzzle && field("Stage", stage),
    group("Period", PERIODS, filters.period, choosePeriod),
    field("Containing the day (UTC)", date),
    !mode.puzzle && group("Timing", TIMINGS, filters.timing, (timing) => change({ timing })),
    group("Division", DIVISIONS, filters.division, (division) => change({ division })),
    field("Country", country),
  );
  // On a phone the controls would push the board off the screen, so unused ones start folded.
  const open =
    !matchMedia("(max-width: 44rem)").matches ||
    Object.entries(filters).some(([name, value]) => value && name !== "around");
  return h("details", { class: "board-fold", open }, h("summary", null, "Filters"), controls);
}

/**
 * @param {Filters} filters
 * @param {(changes: Filters) => void} change
 */
export function finder(filters, change) {
  const name = h("input", {
    type: "search",
    value: filters.around,
    placeholder: "Find a player",
    "aria-label": "Find a player",
    autocapitalize: "none",
  });
  /** @param {string} around */
  function find(around) {
    name.value = around;
    change({ around });
  }
  const session = currentSession();
  const element = h(
    "form",
    { class: "row board-finder", role: "search" },
    name,
    h("button", { type: "button", onclick: () => find("") }, "Top"),
    session && h("button", { type: "button", onclick: () => find(session.username) }, "Around me"),
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    find(name.value.trim());
  });
  return element;
}

/** @type {typeof choice} */
function group(label, options, chosen, onChoose) {
  const title = h("span", { "aria-hidden": true }, label);
  return h("div", { class: "field" }, title, choice(label, options, chosen, onChoose));
}
