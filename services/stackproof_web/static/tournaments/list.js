/** Every tournament, newest first. */

import { get, url, withQuery } from "../api.js";
import { loadModes } from "../catalog.js";
import { fill, h } from "../dom.js";
import { formatCode, formatNumber } from "../format.js";
import { setAddress } from "../router.js";
import { currentSession } from "../session.js";
import { choice, select } from "../ui/forms.js";
import { heading, when } from "../ui/labels.js";
import { empty, loader } from "../ui/states.js";
import { pagedTable } from "../ui/table.js";
import { statusBadge } from "./shapes.js";

/** @import { Query } from "../api.js" */
/** @import { Mode } from "../catalog.js" */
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
  const modes = await loadModes();
  if (signal.aborted) return;
  const filters = Object.fromEntries(
    ["status", "mode", "player"].map((name) => [name, query.get(name) ?? ""]),
  );
  const list = h("div");
  const reload = loader(list, "the tournaments", signal);

  /** @param {Record<string, string>} changes */
  function show(changes) {
    Object.assign(filters, changes);
    setAddress(withQuery("/tournaments", filters));
    reload(async (signal) => {
      const page = await get("/tournaments", { query: filters, signal });
      if (page.entries.length) return tournamentTable(modes, page, { ...filters });
      const advice = Object.values(filters).some(Boolean)
        ? "None matches these filters."
        : [
            "Organisers create them through ",
            h("a", { href: "/api" }, "the API"),
            " or the command line.",
          ];
      return h("div", { class: "panel" }, empty("No tournaments", advice));
    });
  }

  const raced = modes.filter((mode) => !mode.puzzle).map(({ id, name }) => [id, name]);
  const mode = select({ "aria-label": "Mode" }, [["", "Every mode"], ...raced], filters.mode);
  mode.addEventListener("change", () => show({ mode: mode.value }));
  const username = currentSession()?.username;
  const mine =
    username &&
    choice(
      "Entrant",
      [
        ["", "Anyone’s"],
        [username, "Mine"],
      ],
      filters.player,
      (player) => show({ player }),
    );
  root.classList.add("stack");
  fill(
    root,
    heading("Compete", "Tournaments", LEDE),
    h(
      "div",
      { class: "row spread" },
      choice("Status", STATUSES, filters.status, (status) => show({ status })),
      h("div", { class: "row" }, mine, mode),
    ),
    list,
  );
  show({});
}

/**
 * @param {Mode[]} modes
 * @param {{entries: Tournament[], next: string | null}} page
 * @param {Query} query
 */
export function tournamentTable(modes, page, query) {
  /** @param {Tournament} tournament */
  const title = ({ id, name, mode, format }) => [
    h("a", { class: "player", href: url`/tournaments/${id}` }, h("bdi", null, name)),
    h(
      "p",
      { class: "muted" },
      h("small", null, `${modes.find((each) => each.id === mode)?.name} · ${formatCode(format)}`),
    ),
  ];
  return pagedTable(
    {
      label: "Tournaments",
      columns: [
        { title: "Tournament", cell: title },
        { title: "Status", cell: statusBadge },
        { title: "Players", kind: "figure", cell: (row) => formatNumber(row.entrant_count) },
        { title: "Created", kind: "end wide-only muted", cell: (row) => when(row.created_at) },
      ],
    },
    page,
    "/tournaments",
    query,
  );
}
