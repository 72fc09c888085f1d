/** A mode's leaderboard. */

import { ApiError, get, url, withQuery } from "../api.js";
import { loadMode, loadModes, loadStages } from "../catalog.js";
import { fill, h } from "../dom.js";
import { formatCode, formatCount, formatNumber, formatTime } from "../format.js";
import { setAddress, setTitle } from "../router.js";
import { countryTag } from "../ui/countries.js";
import {
  badge,
  heading,
  modeTabs,
  playerLink,
  rankedFigure,
  timingBadge,
  watchLink,
  when,
} from "../ui/labels.js";
import { reportButton } from "../ui/report.js";
import { empty, explain, loader } from "../ui/states.js";
import { isMine, pagedTable, place } from "../ui/table.js";
import { filterPanel, finder, readFilters } from "./filters.js";

/** @import { Mode, Stage } from "../catalog.js" */
/** @import { Player, Run } from "../ui/labels.js" */
/** @import { Column } from "../ui/table.js" */
/** @import { Filters } from "./filters.js" */
/** @typedef {Run & {rank: number, player: Player, run_id: string, country: string | null}} Entry */

// Few enough that the player in the middle is on the screen.
const AROUND = 9;

const LEDES = {
  time: "The fastest finish of each player. Live runs are timed by the server’s stopwatch.",
  score: "The highest score of each player. Live runs are timed by the server’s stopwatch.",
  pieces: "Who solved each stage with the fewest pieces. The first to do it keeps the place.",
  moves: "Who solved each stage in the fewest moves. The first to do it keeps the place.",
};

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  const [modes, mode] = await Promise.all([loadModes(), loadMode(params.mode ?? "sprint")]);
  const stages = mode.puzzle ? await loadStages(mode.id) : [];
  if (signal.aborted) return;
  const filters = readFilters(query, stages);
  const [tabs, board] = [h("div"), h("div")];
  const total = h("p", { class: "muted", role: "status" });
  const play = h("a", { class: "button primary", "aria-label": `Play ${mode.name}` }, "Play");
  const reload = loader(board, "the board", signal);

  function show() {
    const stage = stages.find(({ id }) => id === filters.stage);
    play.href = withQuery(url`/play/${mode.id}`, { stage: filters.stage });
    const carried = { ...filters, rules: "", stage: "", around: "" };
    fill(
      tabs,
      modeTabs(modes, mode, ({ id }) => withQuery(url`/leaderboards/${id}`, carried)),
    );
    fill(total);
    reload(async (signal) => {
      const page = await fetchBoard(mode, filters, signal);
      if (page instanceof ApiError) return empty("Not on this board", explain(page));
      fill(total, formatCount(page.total, "player"), stage && ` · par ${stage.par}`);
      if (!page.entries.length) return nobodyYet(mode, filters);
      return boardTable(mode, stage, filters, page);
    });
  }

  /** @param {Filters} changes */
  function change(changes) {
    Object.assign(filters, changes);
    setAddress(withQuery(url`/leaderboards/${mode.id}`, filters));
    show();
  }

  setTitle(`${mode.name} leaderboard`);
  root.classList.add("stack");
  root.dataset.family = mode.family;
  fill(
    root,
    h(
      "div",
      { class: "row spread board-head" },
      heading(`Leaderboard · ${mode.game}`, mode.name, LEDES[mode.ranked_by]),
      play,
    ),
    tabs,
    filterPanel(mode, stages, filters, change),
    h("div", { class: "row spread" }, total, finder(filters, change)),
    board,
  );
  show();
}

/**
 * The first page, or the reason why the player asked for is not on it.
 * @param {Mode} mode
 * @param {Filters} filters
 * @param {AbortSignal} signal
 */
async function fetchBoard(mode, filters, signal) {
  const query = { ...filters, limit: filters.around && AROUND };
  try {
    return await get(url`/leaderboards/${mode.id}`, { query, signal });
  } catch (error) {
    if (filters.around && error instanceof ApiError && error.status === 404) return error;
    throw error;
  }
}

/**
 * @param {Mode} mode
 * @param {Filters} filters
 */
function nobodyYet(mode, filters) {
  const advice =
    mode.puzzle || filters.timing
      ? "First place is there for the taking."
      : "First place is there for the taking. Offline runs are under “Any timing”.";
  return h("div", { class: "panel" }, empty("Nobody is on this board yet", advice));
}

/**
 * @param {Mode} mode
 * @param {Stage | undefined} stage
 * @param {Filters} filters
 * @param {{entries: Entry[], next: string | null}} page
 */
function boardTable(mode, stage, filters, page) {
  const sought = filters.around.toLowerCase();
  /** @param {Entry} entry */
  const marks = (entry) => [
    timingBadge(mode, entry),
    stage && entry.result[mode.ranked_by] <= stage.par && badge("par", "good", "The proven best"),
  ];
  /** @type {Column<Entry>[]} */
  const columns = [
    { title: "Rank", kind: "narrow", cell: (entry) => place(entry.rank) },
    {
      title: "Player",
      cell: (entry) =>
        h(
          "span",
          { class: "row tight" },
          playerLink(entry.player),
          countryTag(entry.country),
          marks(entry),
        ),
    },
    {
      title: formatCode(mode.ranked_by),
      kind: "figure",
      // A board of any timing ranks by the log's own clock.
      cell: (entry) =>
        h("b", null, rankedFigure(mode, filters.timing ? { ...entry, ranked_ms: null } : entry)),
    },
    ...details(mode).map((column) => ({ ...column, kind: "figure wide-only muted" })),
    { title: "When", kind: "end wide-only muted", cell: (entry) => when(entry.received_at) },
    {
      title: "Actions",
      untitled: true,
      kind: "narrow board-actions",
      cell: ({ run_id, player }) => [
        watchLink(run_id, `${player.username}’s run`),
        reportButton(run_id, player.username),
      ],
    },
  ];
  return pagedTable(
    {
      label: `${mode.name} leaderboard`,
      columns,
      highlight: (entry) =>
        sought ? entry.player.username.toLowerCase() === sought : isMine(entry),
    },
    page,
    url`/leaderboards/${mode.id}`,
    { ...filters, around: "" },
  );
}

/**
 * The figures that are worth a column beside the ranked one.
 * @param {Mode} mode
 * @returns {Column<Entry>[]}
 */
function details(mode) {
  /** @type {(title: string, name: string) => Column<Entry>} */
  const count = (title, name) => ({ title, cell: ({ result }) => formatNumber(result[name]) });
  if (mode.puzzle) return [];
  if (mode.ranked_by === "score") {
    return [
      count("Level", "level"),
      mode.family === "merge" ? count("Top tile", "max_tile") : count("Lines", "lines"),
      { title: "Length", cell: ({ result }) => formatTime(result.time_ms, 0) },
    ];
  }
  return [
    count("Pieces", "pieces"),
    {
      title: "PPS",
      hint: "Pieces a second",
      cell: ({ result }) => ((1000 * result.pieces) / Math.max(1, result.time_ms)).toFixed(2),
    },
    {
      title: "KPP",
      hint: "Keys a piece",
      cell: ({ result }) => (result.keys / result.pieces).toFixed(2),
    },
  ];
}
