/** Held, reported and flagged runs, in the server's order: tournaments' first, and then the oldest. */

import { getAll, url } from "../../api.js";
import { formatCount, formatSentence } from "../../format.js";
import { badge, heading, playerName, rankedFigure, userText, when } from "../../ui/labels.js";
import { pagedList } from "../../ui/paged-list.js";
import { empty } from "../../ui/states.js";
import { html } from "../../view.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { CaseRun, Report } from "./evidence.js" */
/** @typedef {{run: CaseRun, reports: Report[], flags: import("./fair-play.js").Flag[], urgent: boolean}} Entry */

const PATH = "/admin/runs/queue";
const LOOK_AHEAD = 200;

/** @param {Mode[]} modes */
export function queue(modes) {
  /** @type {import("../../ui/table.js").Layout<Entry>} */
  const layout = {
    label: "Queue",
    key: ({ run }) => run.id,
    columns: [
      {
        title: "Run",
        cell: ({ run }) =>
          html`${runLink(run, modes)}<small class="remark">${playerName(run.player)}</small>`,
      },
      { title: "Why", cell: why },
      { title: "Sent", kind: "end muted wide-only", cell: ({ run }) => when(run.received_at) },
    ],
  };
  return [
    heading(
      "Console",
      "Queue",
      "Held, reported and flagged runs. Those that block a match come first.",
    ),
    pagedList({
      what: "the queue",
      path: PATH,
      query: { limit: LOOK_AHEAD },
      layout,
      isLive: true,
      whenEmpty: () => empty("The queue is empty", "Runs appear here by themselves."),
    }),
  ];
}

/**
 * @param {CaseRun} run
 * @param {Mode[]} modes
 */
export function runLink(run, modes) {
  const mode = modes.find(({ id }) => id === run.mode);
  const text = mode ? `${mode.name} · ${rankedFigure(mode, run)}` : run.mode;
  return html`<a class="player" href=${url`/admin/runs/${run.id}`}>${text}</a>`;
}

/**
 * The ids of the runs at the head of the queue.
 * @param {AbortSignal} [signal]
 * @returns {Promise<string[]>}
 */
export async function fetchQueued(signal) {
  return (await getAll(PATH, { signal }, LOOK_AHEAD)).map(({ run }) => run.id);
}

/** @param {Entry} entry */
function why({ run, reports, flags, urgent }) {
  const isHeld = run.status === "held";
  const held = isHeld && run.reason?.code === "implausible" ? run.reason.detail : null;
  const cause = held ? formatSentence(held) : (reports[0]?.reason ?? flags[0]?.text);
  return html`<span class="row tight">
      ${urgent && badge("tournament", "bad")}
      ${isHeld && badge("held", "warn")}
      ${flags.length > 0 && badge("flagged", "warn")}
      ${reports.length > 0 && badge(formatCount(reports.length, "report"), "info")}
    </span>
    <small class="remark">${userText(cause ?? "")}</small>`;
}
