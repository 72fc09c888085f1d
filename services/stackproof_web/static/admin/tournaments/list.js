/** The tournaments that the visitor runs. */

import { url } from "../../api.js";
import { formatNumber } from "../../format.js";
import { formatOf } from "../../tournaments/formats.js";
import { statusBadge } from "../../tournaments/shapes.js";
import { heading, userText, when } from "../../ui/labels.js";
import { pagedList } from "../../ui/paged-list.js";
import { empty } from "../../ui/states.js";
import { html } from "../../view.js";
import { Needs } from "./needs.js";

/** @import { Tournament } from "../../tournaments/shapes.js" */

/** @type {import("../../ui/table.js").Layout<Tournament>} */
export const TOURNAMENTS = {
  label: "Tournaments",
  key: ({ id }) => id,
  columns: [
    {
      title: "Name",
      cell: ({ id, name }) =>
        html`<a class="player" href=${url`/admin/tournaments/${id}`}>${userText(name)}</a>`,
    },
    { title: "Status", cell: statusBadge },
    { title: "Format", kind: "wide-only", cell: (tournament) => formatOf(tournament).name },
    { title: "Players", kind: "figure", cell: ({ entrant_count }) => formatNumber(entrant_count) },
    {
      title: "Start",
      kind: "end muted wide-only",
      cell: ({ started_at, starts_at }) => {
        const start = started_at ?? starts_at;
        return start ? when(start) : "–";
      },
    },
  ],
};

/** @param {import("../sections.js").Staff} staff */
export function tournamentList(staff) {
  const create =
    staff.has("organiser") &&
    html`<a class="button primary" href="/admin/tournaments/new">New tournament</a>`;
  return html`<div class="row spread">${heading("Console", "Tournaments")}${create}</div>
    ${Needs({ staff })}
    ${pagedList({
      what: "tournaments",
      path: "/admin/tournaments",
      query: {},
      layout: TOURNAMENTS,
      whenEmpty: () => empty("No tournaments yet", "A name is all that your first one needs."),
    })}`;
}
