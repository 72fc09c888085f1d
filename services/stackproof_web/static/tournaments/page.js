/** One tournament, which redraws itself as it is played. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { url, withQuery } from "../api.js";
import { loadMode } from "../catalog.js";
import { formatCode } from "../format.js";
import { overlaysButton } from "../overlays/links.js";
import { setTitle } from "../router.js";
import { currentSession, onSessionChange } from "../session.js";
import { select } from "../ui/forms.js";
import { nameOf } from "../ui/labels.js";
import { empty, useTask } from "../ui/states.js";
import { component, html, show } from "../view.js";
import { brackets } from "./bracket.js";
import { fetchSnapshot, useFeed } from "./feed.js";
import { formatOf } from "./formats.js";
import { matchDialog } from "./match-details.js";
import { NextStep } from "./next-step.js";
import { Rounds } from "./rounds.js";
import { Standings } from "./standings.js";
import { summary } from "./summary.js";
import { ticker } from "./ticker.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Scene, Snapshot, Standing } from "./shapes.js" */

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, signal }) {
  const first = await fetchSnapshot(params.id, signal);
  const mode = await loadMode(first.tournament.mode);
  show(root, TournamentPage({ first, mode }), signal);
}

const TournamentPage = component((/** @type {{first: Snapshot, mode: Mode}} */ { first, mode }) => {
  const { snapshot, news, outage } = useFeed(first);
  const { tournament, standings, matches } = snapshot;
  const [visitor, setVisitor] = useState(currentSession()?.id);
  const [highlighted, setHighlighted] = useState(visitor ?? "");
  const [openedMatch, openMatch] = useState("");
  useTask((signal) => onSessionChange(() => setVisitor(currentSession()?.id), signal), []);
  useEffect(() => setTitle(tournament.name), [tournament.name]);

  if (outage?.status === 404) {
    const others = html`<a class="button" href="/tournaments">All tournaments</a>`;
    return empty("This tournament was deleted", "Its organiser has removed it.", others);
  }
  /** @type {Scene} */
  const scene = { ...snapshot, mode, visitor, highlighted, openMatch };
  const body = formatOf(tournament).brackets
    ? [brackets(scene), Standings(scene)]
    : [Standings(scene), matches.length > 0 && Rounds(scene)];
  return html`<div class="stack tournament" data-family=${mode.family}>
    <div class="stack">${summary(scene)}${NextStep(scene)}</div>
    <div class="row spread">
      ${ticker(news, outage)}
      <div class="row">
        ${tournament.status === "running" && html`<a class="button small" href=${withQuery("/live", { tournament: tournament.id })}>Watch live</a>`}
        ${tournament.started_at && PlayerPicker({ standings, highlighted, setHighlighted })}
      </div>
    </div>
    ${body}
    <div class="row">${tournament.started_at && downloads(scene)}${overlaysButton(scene)}</div>
    ${openedMatch && matchDialog(openedMatch, scene)}
  </div>`;
});

/** @typedef {{standings: Standing[], highlighted: string, setHighlighted: (id: string) => void}} Picker */
const PlayerPicker = component((/** @type {Picker} */ props) => {
  const { standings, highlighted, setHighlighted } = props;
  const players = standings.map(({ player }) => player);
  // Results reorder the standings all the time, and this list of up to 1,024 need not follow them.
  const names = players.map(({ username }) => username).sort();
  return useMemo(() => {
    const options = players
      .map((player) => [player.id, nameOf(player) + (player.bot ? " (bot)" : "")])
      .sort((a, b) => a[1].localeCompare(b[1]));
    const chosen = players.some(({ id }) => id === highlighted) ? highlighted : "";
    return html`<div class="row">
      <label for="highlighted" class="muted">Follow</label>
      ${select({ id: "highlighted" }, [["", "Nobody"], ...options], chosen, setHighlighted)}
    </div>`;
  }, [names.join(" "), highlighted]);
});

/** @param {Scene} scene */
function downloads({ tournament, matches }) {
  return ["standings", ...(matches.length ? ["matches"] : [])].map((name) => {
    const href = url`/api/v1/tournaments/${tournament.id}/${name}.csv`;
    return html`<a class="button small" href=${href} download="">${formatCode(name)} as CSV</a>`;
  });
}
