/** What staff have done. Each service keeps its own log, and this shows them as one. */

import { useState } from "preact/hooks";
import { get, url } from "../api.js";
import { formatCode, formatMoment } from "../format.js";
import { actionButton } from "../ui/forms.js";
import { heading, localTime, playerName, userText } from "../ui/labels.js";
import { empty, loaded } from "../ui/states.js";
import { table } from "../ui/table.js";
import { component, html } from "../view.js";
import { staffLink } from "./players/account.js";

/** @import { Query } from "../api.js" */
/** @import { Player } from "../ui/labels.js" */
/** @import { Child } from "../view.js" */
/**
 * @typedef {object} Entry
 * @property {string} at
 * @property {Player} by
 * @property {string} action
 * @property {string} subject
 * @property {string | null} reason
 * @property {Player | null} [player]
 * @property {{id: string, name: string}} [tournament]
 *
 * @typedef {{path: string, subject: (entry: Entry) => Child}} Source
 * @typedef {Entry & {about: Child}} Row
 * @typedef {{source: Source, rows: Row[], next: string | null}} Fetched
 */

/** @type {Source[]} */
export const PLAYER_LOGS = [
  { path: "/admin/logs/accounts", subject: ({ subject }) => staffLink({ username: subject }) },
  {
    path: "/admin/logs/runs",
    subject: ({ subject, player }) =>
      player && html`<a href=${url`/admin/runs/${subject}`}>A run by ${playerName(player)}</a>`,
  },
];

/** @type {Source} */
const RULINGS = {
  path: "/admin/logs/tournaments",
  subject: (entry) => {
    const { id = "", name = "" } = entry.tournament ?? {};
    const link = html`<a href=${url`/admin/tournaments/${id}/log`}>${userText(name)}</a>`;
    if (entry.subject === "the tournament") return link;
    return html`<span>${link}: ${rulingSubject(entry)}</span>`;
  },
};

/** @type {import("../ui/table.js").Layout<Row>} */
const LAYOUT = {
  label: "Log",
  columns: [
    {
      title: "Who",
      cell: ({ by, at }) =>
        html`<b>${playerName(by)}</b><small class="remark">${localTime(at)}</small>`,
    },
    {
      title: "What",
      cell: ({ action, about, reason }) =>
        html`<span class="row tight"><b>${formatCode(action)}</b>${about}</span>
          ${reason && html`<small class="remark">${userText(reason)}</small>`}`,
    },
  ],
};

/** @type {import("./sections.js").View} */
export function view({ staff }) {
  const sources = staff.runsTournaments ? [...PLAYER_LOGS, RULINGS] : PLAYER_LOGS;
  return [heading("Console", "Log"), staffLog(sources)];
}

/**
 * What a ruling in a tournament was about, with any new deadline in the reader's zone.
 * @param {Entry} entry
 */
export function rulingSubject({ subject }) {
  return userText(subject.replace(/(?<=until )\S+$/, formatMoment));
}

/**
 * @param {Source[]} sources
 * @param {Query} [query]
 * @param {unknown} [revision] The log is fetched again when this changes.
 */
export function staffLog(sources, query = {}, revision = null) {
  return loaded(
    "the log",
    [query, revision],
    () => Promise.all(sources.map((source) => fetchMore({ source, rows: [], next: null }, query))),
    (first) => MergedLog({ first, query }),
  );
}

const MergedLog = component((/** @type {{first: Fetched[], query: Query}} */ { first, query }) => {
  const [logs, setLogs] = useState(first);
  // Below the last entry of a log that has more pages, some entries may be missing.
  const horizon = Math.max(...logs.map(({ rows, next }) => (next ? timeOf(rows.at(-1)) : 0)));
  const rows = logs
    .flatMap((log) => log.rows)
    .filter((row) => timeOf(row) >= horizon)
    .sort((a, b) => timeOf(b) - timeOf(a));
  if (!rows.length) return html`<div class="panel">${empty("Nothing in the log")}</div>`;
  const showMore = async () =>
    setLogs(await Promise.all(logs.map((log) => (log.next ? fetchMore(log, query) : log))));
  return html`${table(LAYOUT, rows)}
    ${horizon > 0 && html`<div class="row centred">${actionButton({}, "Show more", showMore)}</div>`}`;
});

/**
 * @param {Fetched} log
 * @param {Query} query
 * @returns {Promise<Fetched>}
 */
async function fetchMore({ source, rows, next }, query) {
  const page = await get(source.path, { query: { ...query, cursor: next } });
  /** @type {Entry[]} */
  const entries = page.entries;
  const added = entries.map((entry) => ({ ...entry, about: source.subject(entry) }));
  return { source, rows: [...rows, ...added], next: page.next };
}

/** @param {Entry | undefined} entry */
function timeOf(entry) {
  return entry ? Date.parse(entry.at) : 0;
}
