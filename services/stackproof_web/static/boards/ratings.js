/** Players' ratings in a mode, from their tournament matches. */

import { useState } from "preact/hooks";
import { url, withQuery } from "../api.js";
import { loadMode, loadModes } from "../catalog.js";
import { formatNumber } from "../format.js";
import { setAddress, setTitle } from "../router.js";
import { currentSession } from "../session.js";
import { choice } from "../ui/forms.js";
import { heading, modeTabs, playerLink } from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty } from "../ui/states.js";
import { isMine, place } from "../ui/table.js";
import { component, html, show } from "../view.js";
import { AUDIENCES } from "./filters.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Filters } from "./filters.js" */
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
  key: (row) => row.player.id,
  columns: [
    { title: "Rank", kind: "narrow", cell: (row) => place(row.rank) },
    { title: "Player", cell: (row) => playerLink(row.player) },
    { title: "Rating", kind: "figure", cell: (row) => html`<b>${row.rating.toFixed(1)}</b>` },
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
  setTitle(`${mode.name} ratings`);
  const initial = {
    division: query.get("division") ?? "",
    following: (currentSession() && query.get("following")) ?? "",
  };
  show(root, Ratings({ modes: modes.filter((each) => !each.puzzle), mode, initial }), signal);
}

/** @typedef {{modes: Mode[], mode: Mode, initial: Filters}} Props */
const Ratings = component((/** @type {Props} */ { modes, mode, initial }) => {
  const [filters, setFilters] = useState(initial);
  const path = url`/ratings/${mode.id}`;

  /** @param {string} label @param {string[][]} options @param {string} name */
  const filter = (label, options, name) =>
    choice(label, options, filters[name], (value) => {
      const changed = { ...filters, [name]: value };
      setAddress(withQuery(path, changed));
      setFilters(changed);
    });
  return html`<div class="stack" data-family=${mode.family}>
    ${heading(`Ratings · ${mode.game}`, mode.name, LEDE)}
    ${modeTabs(modes, mode, ({ id }) => withQuery(url`/ratings/${id}`, filters))}
    <div class="row spread">
      ${filter("Division", DIVISIONS, "division")}
      ${currentSession() && filter("Players", AUDIENCES, "following")}
    </div>
    ${pagedList({ what: "the ratings", path, query: filters, layout: LAYOUT, isLive: true, whenEmpty: nobodyYet })}
  </div>`;
});

function nobodyYet() {
  const browse = html`<a class="button" href="/tournaments">Find a tournament</a>`;
  const advice = "A rating appears after a player’s first finished match.";
  return html`<div class="panel">${empty("Nobody is rated yet", advice, browse)}</div>`;
}
