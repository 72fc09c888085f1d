/** Players' ratings in a mode, from their tournament matches. */

import { get, url, withQuery } from "../api.js";
import { loadMode, loadModes } from "../catalog.js";
import { fill, h } from "../dom.js";
import { formatNumber } from "../format.js";
import { setAddress, setTitle } from "../router.js";
import { choice } from "../ui/forms.js";
import { heading, modeTabs, playerLink } from "../ui/labels.js";
import { empty, loader } from "../ui/states.js";
import { isMine, pagedTable, place } from "../ui/table.js";

/**
 * @typedef {object} Rating
 * @property {number} rank
 * @property {import("../ui/labels.js").Player} player
 * @property {number} rating
 * @property {number} mu
 * @property {number} sigma
 * @property {number} matches
 * @property {number} wins
 */

const DIVISIONS = [
  ["", "Everyone"],
  ["human", "Humans"],
  ["bot", "Bots"],
];

const LEDE =
  "Earned in tournament matches. A rating is estimated skill less three times the doubt about it, so it climbs as you win and as you play.";

/** @type {import("../ui/table.js").Layout<Rating>} */
const LAYOUT = {
  label: "Ratings",
  highlight: isMine,
  columns: [
    { title: "Rank", kind: "narrow", cell: (row) => place(row.rank) },
    { title: "Player", cell: (row) => playerLink(row.player) },
    { title: "Rating", kind: "figure", cell: (row) => h("b", null, row.rating.toFixed(1)) },
    {
      title: "Skill ± doubt",
      kind: "figure wide-only muted",
      cell: (row) => `${row.mu.toFixed(1)} ± ${row.sigma.toFixed(1)}`,
    },
    { title: "Won", kind: "figure muted", cell: (row) => formatNumber(row.wins) },
    { title: "Lost", kind: "figure muted", cell: (row) => formatNumber(row.matches - row.wins) },
  ],
};

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  const [modes, mode] = await Promise.all([loadModes(), loadMode(params.mode ?? "sprint")]);
  if (signal.aborted) return;
  const path = url`/ratings/${mode.id}`;
  const list = h("div");
  const reload = loader(list, "the ratings", signal);

  /** @param {string} division */
  function show(division) {
    setAddress(withQuery(path, { division }));
    reload(async (signal) => {
      const page = await get(path, { query: { division }, signal });
      if (page.entries.length) return pagedTable(LAYOUT, page, path, { division });
      const browse = h("a", { class: "button", href: "/tournaments" }, "Find a tournament");
      const advice = "A rating appears after a player’s first finished match.";
      return h("div", { class: "panel" }, empty("Nobody is rated yet", advice, browse));
    });
  }

  const division = query.get("division") ?? "";
  const raced = modes.filter((each) => !each.puzzle);
  setTitle(`${mode.name} ratings`);
  root.classList.add("stack");
  root.dataset.family = mode.family;
  fill(
    root,
    heading(`Ratings · ${mode.game}`, mode.name, LEDE),
    h(
      "div",
      { class: "row spread" },
      modeTabs(raced, mode, ({ id }) => url`/ratings/${id}`),
      choice("Division", DIVISIONS, division, show),
    ),
    list,
  );
  show(division);
}
