/** Every tournament, newest first. */

import { useState } from "preact/hooks";
import { url, withQuery } from "../api.js";
import { loadModes } from "../catalog.js";
import { formatNumber } from "../format.js";
import { setAddress } from "../router.js";
import { currentSession } from "../session.js";
import { choice, select } from "../ui/forms.js";
import { heading, localTime, userText, when } from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty } from "../ui/states.js";
import { component, html, show } from "../view.js";
import { formatOf } from "./formats.js";
import { statusBadge } from "./shapes.js";

/** @import { Mode } from "../catalog.js" */
/** @import { List } from "../ui/paged-list.js" */
/** @import { Tournament } from "./shapes.js" */

const STATUSES = [
  ["", "All"],
  ["registration", "Upcoming"],
  ["running", "Running"],
  ["finished", "Finished"],
];

const LEDE =
  "Nobody reports a score here. A verified run decides each game and moves the bracket on.";

/** @type {import("../router.js").Mount} */
export async function mount(root, { query, signal }) {
  const initial = Object.fromEntries(
    ["status", "mode", "player"].map((name) => [name, query.get(name) ?? ""]),
  );
  show(root, Tournaments({ modes: await loadModes(), initial }), signal);
}

/** @typedef {{modes: Mode[], initial: Record<string, string>}} Props */
const Tournaments = component((/** @type {Props} */ { modes, initial }) => {
  const [filters, setFilters] = useState(initial);
  /** @param {string} name */
  const setter = (name) => (/** @type {string} */ value) => {
    const changed = { ...filters, [name]: value };
    setAddress(withQuery("/tournaments", changed));
    setFilters(changed);
  };
  const raced = modes.filter((mode) => !mode.puzzle).map(({ id, name }) => [id, name]);
  const username = currentSession()?.username;
  const entrants = [
    ["", "Anyone’s"],
    [username ?? "", "Mine"],
  ];
  const advice = Object.values(filters).some(Boolean)
    ? "None matches these filters."
    : "They appear here as organisers create them.";
  return html`<div class="stack">
    <div class="row spread">
      ${heading("Compete", "Tournaments", LEDE)}
      <div class="row">
        <a class="button" href="/live">Live now</a>
        <a class="button" href="/seasons">Seasons</a>
      </div>
    </div>
    <div class="row spread">
      ${choice("Status", STATUSES, filters.status, setter("status"))}
      <div class="row">
        ${username && choice("Entrant", entrants, filters.player, setter("player"))}
        ${select({ "aria-label": "Mode" }, [["", "Every mode"], ...raced], filters.mode, setter("mode"))}
      </div>
    </div>
    ${tournamentList(modes, {
      query: filters,
      whenEmpty: () => html`<div class="panel">${empty("No tournaments", advice)}</div>`,
    })}
  </div>`;
});

/**
 * A table of tournaments that keeps their statuses current.
 * @param {Mode[]} modes
 * @param {Pick<List<Tournament>, "query" | "above" | "whenEmpty">} options
 */
export function tournamentList(modes, options) {
  /** @param {Tournament} tournament */
  function title(tournament) {
    const { id, name, mode, status, starts_at } = tournament;
    const start = status === "registration" && starts_at && [" · Starts ", localTime(starts_at)];
    return html`<a class="player" href=${url`/tournaments/${id}`}>${userText(name)}</a>
      <p class="muted">
        <small>${modes.find((each) => each.id === mode)?.name} · ${formatOf(tournament).name}${start}</small>
      </p>`;
  }
  return pagedList({
    ...options,
    what: "the tournaments",
    path: "/tournaments",
    isLive: true,
    layout: {
      label: "Tournaments",
      key: (row) => row.id,
      columns: [
        { title: "Tournament", cell: title },
        { title: "Status", cell: statusBadge },
        { title: "Players", kind: "figure", cell: (row) => formatNumber(row.entrant_count) },
        { title: "Created", kind: "end wide-only muted", cell: (row) => when(row.created_at) },
      ],
    },
  });
}
