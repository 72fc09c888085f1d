/** /live: the games that are being broadcast now, or with `?tournament=ID` those of one event. */

import { useState } from "preact/hooks";
import { getAll, url } from "../api.js";
import { loadModes } from "../catalog.js";
import { pollWhileVisible } from "../polling.js";
import { heading, playerName, userText, when } from "../ui/labels.js";
import { empty, useTask } from "../ui/states.js";
import { table } from "../ui/table.js";
import { component, html, show } from "../view.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Summary } from "./following.js" */

/** @param {Summary} broadcast */
export function watchPath({ id, tournament, match }) {
  return tournament && match ? url`/tournaments/${tournament}/matches/${match}` : url`/live/${id}`;
}

/** @param {string | null} only a tournament's id @param {AbortSignal} signal */
async function fetchLive(only, signal) {
  /** @type {Summary[]} */
  const live = await getAll("/broadcasts", { signal, token: null });
  return live.filter(({ tournament }) => !only || tournament === only);
}

/** The names of the running tournaments, by id. @param {AbortSignal} signal */
async function fetchTitles(signal) {
  /** @type {{id: string, name: string}[]} */
  const running = await getAll("/tournaments", {
    query: { status: "running" },
    signal,
    token: null,
  });
  return new Map(running.map(({ id, name }) => [id, name]));
}

/** @type {import("../router.js").Mount} */
export async function mount(root, { query, signal }) {
  const only = query.get("tournament");
  const [modes, first] = await Promise.all([loadModes(), fetchLive(only, signal)]);
  show(root, LiveNow({ modes, first, only }), signal);
}

/** @typedef {{modes: Mode[], first: Summary[], only: string | null}} Props */
const LiveNow = component((/** @type {Props} */ { modes, first, only }) => {
  const [live, setLive] = useState(first);
  useTask(
    (signal) => pollWhileVisible(signal, async () => setLive(await fetchLive(only, signal))),
    [],
  );
  const [titles, setTitles] = useState(/** @type {Map<string, string>} */ (new Map()));
  const tournaments = [...new Set(live.map(({ tournament }) => tournament))].sort().join("");
  useTask(
    (signal) => {
      // Without its name, a tournament still has its link.
      if (tournaments) fetchTitles(signal).then(setTitles, () => {});
    },
    [tournaments],
  );
  const advice = "Tournament games appear here as they begin. To show your own, see Settings.";
  /** @type {{title: string, kind?: string, cell: (game: Summary[]) => import("../view.js").Child}[]} */
  const columns = [
    { title: "Game", cell: (game) => html`<a href=${watchPath(game[0])}>${names(game)}</a>` },
    { title: "Mode", cell: ([{ mode }]) => modes.find(({ id }) => id === mode)?.name ?? mode },
    { title: "Played for", cell: ([{ tournament }]) => playedFor(tournament, titles) },
    { title: "Began", kind: "wide-only", cell: ([{ started_at }]) => when(started_at) },
  ];
  return html`<div class="stack">
    ${heading("Watch", only ? "Live now in this tournament" : "Live now")}
    ${live.length ? table({ label: "Live games", columns }, byGame(live)) : empty("Nobody is live", advice)}
  </div>`;
});

/** A match's two broadcasts are one game. Tournament games come first. @param {Summary[]} live */
function byGame(live) {
  /** @type {Map<string, Summary[]>} */
  const games = new Map();
  for (const broadcast of live) {
    const key = broadcast.match ?? broadcast.player.id;
    const others = games.get(key)?.filter(({ player }) => player.id !== broadcast.player.id);
    games.set(key, [broadcast, ...(others ?? [])]);
  }
  return [...games.values()].sort(([a], [b]) => Number(!a.tournament) - Number(!b.tournament));
}

/** @param {Summary[]} game */
function names(game) {
  return game.map(({ player }, index) => [index > 0 && " against ", playerName(player)]);
}

/** @param {string | null} tournament @param {Map<string, string>} titles */
function playedFor(tournament, titles) {
  return tournament
    ? html`<a href=${url`/tournaments/${tournament}`}>${userText(titles.get(tournament) ?? "A tournament")}</a>`
    : "The boards";
}
