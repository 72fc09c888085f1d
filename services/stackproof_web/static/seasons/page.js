/** One season: its points table and its tournaments, which follow results and corrections. */

import { useEffect, useState } from "preact/hooks";
import { get, url } from "../api.js";
import { loadModes } from "../catalog.js";
import { formatNumber, formatOrdinal } from "../format.js";
import { pollWhileVisible } from "../polling.js";
import { setTitle } from "../router.js";
import { tournamentList } from "../tournaments/list.js";
import { heading, playerLink, userParagraphs, userText } from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty, useTask } from "../ui/states.js";
import { isMine, place } from "../ui/table.js";
import { component, html, show } from "../view.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Player } from "../ui/labels.js" */
/**
 * @typedef {object} Season
 * @property {string} id
 * @property {string} name
 * @property {string | null} description
 * @property {number[]} points For first place, second place, and so on.
 * @property {Player} organiser
 * @property {number} tournament_count
 *
 * @typedef {{tournament: string, place: number, points: number}} Result
 * @typedef {{place: number, player: Player, points: number, played: number, results: Result[]}} Row
 */

/** @type {import("../ui/table.js").Layout<Row>} */
const LAYOUT = {
  label: "Season standings",
  highlight: isMine,
  key: (row) => row.player.id,
  columns: [
    { title: "Place", kind: "narrow", cell: (row) => place(row.place) },
    { title: "Player", cell: (row) => playerLink(row.player) },
    {
      title: "Results",
      kind: "wide-only",
      cell: (row) => html`<span class="row tight">${row.results.map(resultLink)}</span>`,
    },
    { title: "Played", kind: "figure muted", cell: (row) => row.played },
    { title: "Points", kind: "figure", cell: (row) => html`<b>${formatNumber(row.points)}</b>` },
  ],
};

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, signal }) {
  const [modes, first] = await Promise.all([
    loadModes(),
    get(url`/seasons/${params.id}`, { signal }),
  ]);
  show(root, SeasonPage({ modes, first }), signal);
}

const SeasonPage = component((/** @type {{modes: Mode[], first: Season}} */ { modes, first }) => {
  const [season, setSeason] = useState(first);
  const path = url`/seasons/${first.id}`;
  useTask((signal) => pollWhileVisible(signal, () => get(path, { signal }).then(setSeason)), []);
  useEffect(() => setTitle(season.name), [season.name]);

  const scale = season.points.map((points, index) => `${formatOrdinal(index + 1)}:\u00a0${points}`);
  const standings = pagedList({
    what: "the standings",
    path: `${path}/standings`,
    query: {},
    layout: LAYOUT,
    isLive: true,
    whenEmpty: () =>
      html`<div class="panel">${empty("No points yet", "They are given as each tournament finishes.")}</div>`,
  });
  const tournaments = tournamentList(modes, {
    query: { season: season.id },
    whenEmpty: () => html`<p class="muted">None has been added yet.</p>`,
  });
  return html`<div class="stack tournament">
    ${heading("Season", userText(season.name), ["Organised by ", playerLink(season.organiser)])}
    ${season.description && userParagraphs(season.description)}
    <dl class="terms"><div><dt class="eyebrow">Points by place</dt><dd>${scale.join(" · ")}</dd></div></dl>
    <section class="stack" aria-label="Standings">
      <div class="row spread">
        <h2>Standings</h2>
        <a class="button small" href="/api/v1${path}/standings.csv" download="">Standings as CSV</a>
      </div>
      ${standings}
    </section>
    <section class="stack" aria-label="Tournaments"><h2>Tournaments</h2>${tournaments}</section>
  </div>`;
});

/** @param {Result} result */
function resultLink({ tournament, place, points }) {
  return html`<a class="muted" href=${url`/tournaments/${tournament}`}>${formatOrdinal(place)} (${points})</a>`;
}
