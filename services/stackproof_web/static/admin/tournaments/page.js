/** /admin/tournaments/ID: running one tournament. It keeps up with the play by itself. */

import { useEffect, useState } from "preact/hooks";
import { ApiError, url } from "../../api.js";
import { loadMode } from "../../catalog.js";
import { formatCount } from "../../format.js";
import { setAddress, setTitle } from "../../router.js";
import { fetchSnapshot, useFeed } from "../../tournaments/feed.js";
import { formatOf } from "../../tournaments/formats.js";
import { statusBadge } from "../../tournaments/shapes.js";
import { Standings } from "../../tournaments/standings.js";
import { ticker } from "../../tournaments/ticker.js";
import { heading, localTime, userText } from "../../ui/labels.js";
import { empty } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { rulingSubject, staffLog } from "../log.js";
import { commands } from "./commands.js";
import { Entrants } from "./entrants.js";
import { MatchDialog } from "./match-dialog.js";
import { Matches } from "./matches.js";
import { Needs } from "./needs.js";
import { settingsTab } from "./planning.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Scene, Snapshot } from "../../tournaments/shapes.js" */
/** @import { Child } from "../../view.js" */
/** @import { Staff, Visit } from "../sections.js" */
/** @typedef {Scene & {staff: Staff}} StaffScene All that the page's parts draw from. */

/**
 * A tab that `holdsTyping` stays drawn behind the others, so that nothing typed is lost.
 * @type {{name: string, title: string, view: (scene: StaffScene) => Child, holdsTyping?: boolean}[]}
 */
const TABS = [
  { name: "entrants", title: "Entrants", view: Entrants, holdsTyping: true },
  { name: "matches", title: "Matches", view: Matches },
  { name: "standings", title: "Results", view: resultsTab },
  { name: "settings", title: "Settings", view: settingsTab, holdsTyping: true },
  { name: "log", title: "Log", view: logTab },
];

/** @type {import("../sections.js").View} */
export async function tournamentPage(visit) {
  const { params, signal, staff } = visit;
  const first = await fetchSnapshot(params.id, signal);
  const { organiser, co_organisers, mode } = first.tournament;
  if (!staff.has("admin") && ![organiser, ...co_organisers].some(({ id }) => id === staff.id)) {
    const detail = `Only ${organiser.username}, the co-organisers and admins manage this tournament.`;
    throw new ApiError(403, "forbidden", detail);
  }
  return TournamentPage({ first, mode: await loadMode(mode), visit });
}

/** @typedef {{first: Snapshot, mode: Mode, visit: Visit}} Props */
const TournamentPage = component((/** @type {Props} */ { first, mode, visit }) => {
  const { snapshot, news, outage } = useFeed(first);
  const { tournament } = snapshot;
  const [opened, openMatch] = useState(visit.query.get("match") ?? "");
  const [visited, setVisited] = useState(() => [visit.params.part ?? usualTab(first)]);
  const current = TABS.find(({ name }) => name === visited[0]) ?? TABS[0];
  const pathOf = (/** @type {string} */ tab) => url`/admin/tournaments/${tournament.id}/${tab}`;
  /** @param {string} name */
  function showTab(name) {
    setAddress(pathOf(name));
    setVisited((before) => [...new Set([name, ...before])]);
  }
  useEffect(() => setTitle(`${tournament.name} · Console`), [tournament.name]);
  if (outage?.status === 404) return empty("This tournament was deleted");

  const { staff } = visit;
  const hasRole = staff.has("organiser") || staff.has("moderator");
  /** @type {StaffScene} */
  const scene = {
    ...snapshot,
    mode,
    staff,
    hasRole,
    visitor: staff.id,
    highlighted: "",
    openMatch,
  };
  const links = TABS.map((tab) => {
    /** @param {MouseEvent} event */
    const onClick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      showTab(tab.name);
    };
    return html`<a href=${pathOf(tab.name)} aria-current=${tab === current && "page"} onClick=${onClick}>${tab.title}</a>`;
  });
  const panes = TABS.map(
    (tab) =>
      (tab === current || (tab.holdsTyping && visited.includes(tab.name))) &&
      html`<div class="stack" key=${tab.name} hidden=${tab !== current}>${tab.view(scene)}</div>`,
  );
  return html`<div class="row spread">
      ${title(scene)}
      <div class="row">${commands(scene, (started) => showTab(usualTab(started)))}</div>
    </div>
    ${Needs({ scene, staff })}
    <div class="row spread">
      <nav class="tabs tournament-tabs" aria-label="Tournament">${links}</nav>
      ${ticker(news, outage)}
    </div>
    ${panes}
    ${opened && MatchDialog({ key: opened, id: opened, scene })}`;
});

/** @param {Pick<Snapshot, "tournament">} snapshot */
function usualTab({ tournament }) {
  if (!tournament.started_at) return "entrants";
  const isPlayed = tournament.status === "running" && formatOf(tournament).rankedBy !== "attempts";
  return isPlayed ? "matches" : "standings";
}

/** @param {StaffScene} scene */
function title({ tournament }) {
  const { id, name, status, starts_at, entrant_count } = tournament;
  const facts = html`<span class="row">
    ${statusBadge(tournament)}
    <span>${formatCount(entrant_count, "player")}</span>
    ${status === "registration" && starts_at && html`<span>· starts ${localTime(starts_at)}</span>`}
    <a href=${url`/tournaments/${id}`}>Public page</a>
  </span>`;
  return heading(formatOf(tournament).name, userText(name), facts);
}

/** @param {StaffScene} scene */
function resultsTab(scene) {
  const exports = ["standings", ...(scene.matches.length ? ["matches"] : [])].map((name) => {
    const href = url`/api/v1/tournaments/${scene.tournament.id}/${name}.csv`;
    return html`<a class="button small" href=${href} download="">Export ${name}</a>`;
  });
  return [html`<div class="row">${exports}</div>`, Standings(scene)];
}

/** @param {StaffScene} scene */
function logTab({ tournament }) {
  const path = url`/admin/tournaments/${tournament.id}/log`;
  return staffLog([{ path, subject: rulingSubject }], {}, tournament.status);
}
