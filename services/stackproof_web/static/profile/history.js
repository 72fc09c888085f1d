/** Every run that a player sent, newest first, with its verdict. */

import { get, url } from "../api.js";
import { h } from "../dom.js";
import { formatCode } from "../format.js";
import { select } from "../ui/forms.js";
import { badge, rankedFigure, timingBadge, watchLink, when } from "../ui/labels.js";
import { empty, loader } from "../ui/states.js";
import { pagedTable } from "../ui/table.js";

/** @import { Mode } from "../catalog.js" */
/**
 * @typedef {object} Verdict
 * @property {string} id
 * @property {string} mode
 * @property {string | null} stage
 * @property {string} status
 * @property {boolean | null} personal_best
 * @property {{code: string, detail: string} | null} reason
 * @typedef {import("../ui/labels.js").Run & Verdict} RunRecord
 */

/** @type {Record<string, string>} */
const TONES = { verified: "good", pending: "info", held: "warn", rejected: "bad", removed: "bad" };

/**
 * @param {string} username
 * @param {Mode[]} modes
 * @param {AbortSignal} signal
 */
export function historyPanel(username, modes, signal) {
  const path = url`/players/${username}/runs`;
  const mode = select({ "aria-label": "Mode", onchange: show }, [
    ["", "Every mode"],
    ...modes.map(({ id, name }) => [id, name]),
  ]);
  const status = select({ "aria-label": "Verdict", onchange: show }, [
    ["", "Every verdict"],
    ...Object.keys(TONES).map((code) => [code, formatCode(code)]),
  ]);
  const list = h("div");
  const reload = loader(list, "the runs", signal);

  function show() {
    const query = { mode: mode.value, status: status.value, limit: 15 };
    reload(async (signal) => {
      const page = await get(path, { query, signal });
      if (page.entries.length) return pagedTable(layout(modes), page, path, query);
      const advice =
        query.mode || query.status ? "None matches these filters." : "None has been sent yet.";
      return h("div", { class: "panel" }, empty("No runs", advice));
    });
  }

  show();
  const head = h(
    "div",
    { class: "row spread" },
    h("h2", null, "History"),
    h("div", { class: "row" }, mode, status),
  );
  return h("section", { class: "stack", "aria-label": "History" }, head, list);
}

/**
 * @param {Mode[]} modes
 * @returns {import("../ui/table.js").Layout<RunRecord>}
 */
function layout(modes) {
  const modeOf = (/** @type {RunRecord} */ run) =>
    /** @type {Mode} */ (modes.find(({ id }) => id === run.mode));
  return {
    label: "Runs",
    columns: [
      {
        title: "Mode",
        cell: (run) => [modeOf(run).name, " ", h("small", { class: "muted" }, run.stage)],
      },
      { title: "Result", kind: "figure", cell: (run) => rankedFigure(modeOf(run), run) },
      {
        title: "Verdict",
        cell: (run) => [
          h(
            "span",
            { class: "row tight" },
            badge(run.status, TONES[run.status]),
            run.status === "verified" && run.personal_best && badge("new best", "warn"),
            timingBadge(modeOf(run), run),
          ),
          run.reason && h("p", { class: "muted verdict-reason" }, run.reason.detail),
        ],
      },
      { title: "When", kind: "end wide-only muted", cell: (run) => when(run.received_at) },
      {
        title: "Replay",
        untitled: true,
        kind: "narrow",
        cell: (run) => run.result && watchLink(run.id, `this ${modeOf(run).name}`),
      },
    ],
  };
}
