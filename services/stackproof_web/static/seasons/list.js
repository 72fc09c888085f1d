/** Every season. */

import { url } from "../api.js";
import { formatNumber } from "../format.js";
import { heading, playerLink, userText } from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty } from "../ui/states.js";
import { html, show } from "../view.js";

/** @type {import("../ui/table.js").Layout<import("./page.js").Season>} */
const LAYOUT = {
  label: "Seasons",
  columns: [
    {
      title: "Season",
      cell: ({ id, name }) =>
        html`<a class="player" href=${url`/seasons/${id}`}>${userText(name)}</a>`,
    },
    { title: "Organiser", kind: "wide-only", cell: (season) => playerLink(season.organiser) },
    {
      title: "Tournaments",
      kind: "figure",
      cell: (season) => formatNumber(season.tournament_count),
    },
  ],
};

/** @type {import("../router.js").Mount} */
export function mount(root, { signal }) {
  const seasons = pagedList({
    what: "the seasons",
    path: "/seasons",
    query: {},
    layout: LAYOUT,
    whenEmpty: () =>
      html`<div class="panel">${empty("No seasons", "They appear here as organisers create them.")}</div>`,
  });
  const lede = "A season is a series of tournaments, whose places earn points.";
  show(
    root,
    html`<div class="stack">${heading("Compete", "Seasons", lede)}${seasons}</div>`,
    signal,
  );
}
