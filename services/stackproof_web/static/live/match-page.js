/** /tournaments/ID/matches/MATCH: a match, game after game, as it is played. */

import { useState } from "preact/hooks";
import { get, url } from "../api.js";
import { loadMode } from "../catalog.js";
import { setTitle } from "../router.js";
import { currentSession } from "../session.js";
import { sideName } from "../tournaments/match-card.js";
import { matchDetails } from "../tournaments/match-details.js";
import { userText } from "../ui/labels.js";
import { empty, useTask } from "../ui/states.js";
import { component, html, show } from "../view.js";
import { followMatch } from "./following.js";
import { LiveMatch } from "./match.js";

/** @import { ApiError } from "../api.js" */
/** @import { Mode } from "../catalog.js" */
/** @import { Match, Scene, Tournament } from "../tournaments/shapes.js" */

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  const [tournament, first] = await Promise.all([
    get(url`/tournaments/${params.id}`, { signal }),
    get(url`/tournaments/${params.id}/matches/${params.match}`, { signal }),
  ]);
  const mode = await loadMode(tournament.mode);
  show(root, MatchPage({ tournament, first, mode, staffKey: query.get("key") }), signal);
}

/** @typedef {{tournament: Tournament, first: Match, mode: Mode, staffKey: string | null}} Props */
const MatchPage = component((/** @type {Props} */ { tournament, first, mode, staffKey }) => {
  const [match, setMatch] = useState(first);
  const [outage, setOutage] = useState(/** @type {ApiError | null} */ (null));
  const title = match.sides.map((side) => sideName(side, match)).join(" against ");
  useTask((signal) => followMatch(tournament.id, first, signal, setMatch, setOutage), []);
  useTask(() => setTitle(title), [title]);

  const back = html`<a href=${url`/tournaments/${tournament.id}`}>${userText(tournament.name)}</a>`;
  if (outage?.status === 404) return empty("This match is no longer in the tournament", back);
  const scene = /** @type {Scene} */ ({ tournament, mode, visitor: currentSession()?.id });
  const isGuarded = match.status === "open" && tournament.seeds === "shared" && !staffKey;
  return html`<div class="stack">
    <h1 class="live-title">${back}${` · Match ${match.number}`}</h1>
    ${outage && html`<p class="notice warn">The server is not answering. Trying again…</p>`}
    ${LiveMatch({ key: match.id, match, mode, staffKey })}
    ${isGuarded && html`<p class="muted live-status">Both have the same pieces, so each piece is shown once both have placed it.</p>`}
    <div class="stack live-details">${matchDetails(match, scene)}</div>
  </div>`;
});
