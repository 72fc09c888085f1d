/** A mode's leaderboard. */

import { useState } from "preact/hooks";
import { ApiError, url, withQuery } from "../api.js";
import { loadAllModes, loadMode, loadStages } from "../catalog.js";
import { formatCount } from "../format.js";
import { setAddress, setTitle } from "../router.js";
import { loadFollowed } from "../ui/follows.js";
import { heading, IMPORT_NOTICE, modeTabs } from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty, explain } from "../ui/states.js";
import { isMine } from "../ui/table.js";
import { component, html, show } from "../view.js";
import { boardColumns } from "./columns.js";
import { FilterPanel, readFilters } from "./filters.js";
import { Finder } from "./finder.js";

/** @import { Mode, Stage } from "../catalog.js" */
/** @import { Filters } from "./filters.js" */

// Few enough that the player in the middle is on the screen.
const AROUND = 9;

const LEDES = {
  time: "The fastest finish of each player. Live runs are timed by the server’s stopwatch.",
  score: "The highest score of each player. Live runs are timed by the server’s stopwatch.",
  pieces: "Who solved each stage with the fewest pieces. The first to do it wins a tie.",
  moves:
    "Who solved each stage in the fewest moves. A tie goes to fewer steps, then to the first to do it.",
};

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  const [modes, mode, followed] = await Promise.all([
    loadAllModes(),
    loadMode(params.mode ?? "sprint"),
    loadFollowed(signal),
  ]);
  const stages = mode.puzzle ? await loadStages(mode.id) : [];
  if (signal.aborted) return;
  setTitle(`${mode.name} leaderboard`);
  const initial = readFilters(query, stages);
  if (mode.imported) initial.timing = "";
  show(root, Leaderboard({ modes, mode, stages, followed, initial }), signal);
}

/** @typedef {{modes: Mode[], mode: Mode, stages: Stage[], followed: Set<string> | null, initial: Filters}} Props */
const Leaderboard = component((/** @type {Props} */ { modes, mode, stages, followed, initial }) => {
  const [filters, setFilters] = useState(initial);
  const stage = stages.find(({ id }) => id === filters.stage);
  const path = url`/leaderboards/${mode.id}`;
  const sought = filters.around.toLowerCase();

  /** @param {Filters} changes */
  function change(changes) {
    const changed = { ...filters, ...changes };
    setAddress(withQuery(path, changed));
    setFilters(changed);
  }

  const board = pagedList({
    what: "the board",
    path,
    query: { ...filters, around: "" },
    firstQuery: { around: filters.around, limit: filters.around && AROUND },
    layout: {
      label: `${mode.name} leaderboard`,
      columns: boardColumns(mode, stage, filters, followed),
      key: (entry) => entry.run_id,
      highlight: (entry) =>
        sought ? entry.player.username.toLowerCase() === sought : isMine(entry),
    },
    above: ({ total }) =>
      total > 0 &&
      html`<p class="muted" role="status">${formatCount(total, "player")}${stage && ` · par ${stage.par}`}</p>`,
    recover(error) {
      if (!(sought && error instanceof ApiError && error.status === 404)) throw error;
      return { entries: [], next: null, absence: explain(error) };
    },
    whenEmpty: ({ absence }) => emptyBoard(mode, filters, change, absence),
  });
  const carried = { ...filters, rules: "", stage: "", around: "" };
  /** @type {(each: Mode) => string} */
  const href = ({ id }) => withQuery(url`/leaderboards/${id}`, carried);
  const playedHere = modes.filter((each) => !each.imported);
  const imported = modes.filter((each) => each.imported);
  const play = withQuery(url`/play/${mode.id}`, { stage: filters.stage });
  const action = mode.imported
    ? html`<a class="button primary" href="/import">Import</a>`
    : html`<a class="button primary" href=${play} aria-label="Play ${mode.name}">Play</a>`;
  return html`<div class="stack" data-family=${mode.family}>
    <div class="row spread board-head">
      ${heading(`Leaderboard · ${mode.game}`, mode.name, !mode.imported && LEDES[mode.ranked_by])}
      ${action}
    </div>
    ${modeTabs(playedHere, mode, href)}
    <div class="row imported-boards">
      <span class="eyebrow">Imported</span>${modeTabs(imported, mode, href, "Imported games")}
    </div>
    ${mode.imported && html`<p class="notice">${IMPORT_NOTICE}</p>`}
    ${FilterPanel({ mode, stages, filters, change })}
    ${Finder({ filters, change })}
    ${board}
  </div>`;
});

/**
 * @param {Mode} mode
 * @param {Filters} filters
 * @param {(changes: Filters) => void} change
 * @param {string} [absence] Why the player who was sought is not on the board.
 */
function emptyBoard(mode, filters, change, absence) {
  const widen =
    !mode.puzzle &&
    !mode.imported &&
    !filters.timing &&
    html`<button type="button" onClick=${() => change({ timing: "any" })}>Include offline runs</button>`;
  const advice = filters.following
    ? "Neither you nor anyone you follow has a run here. Each player’s page has a Follow button."
    : "First place is there for the taking.";
  const title = absence ? "Not on this board" : "Nobody is on this board yet";
  return html`<div class="panel">${empty(title, absence ?? advice, widen)}</div>`;
}
