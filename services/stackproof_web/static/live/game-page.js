/** /live/ID: one player's game, and then their next. */

import { get, getAll, url } from "../api.js";
import { loadMode } from "../catalog.js";
import { pollWhileVisible } from "../polling.js";
import { navigate, setTitle } from "../router.js";
import { playerLink } from "../ui/labels.js";
import { html, show } from "../view.js";
import { Boards } from "./boards.js";
import { watchPath } from "./list.js";

/** @import { Summary } from "./following.js" */

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, signal }) {
  /** @type {Summary} */
  const first = await get(url`/broadcasts/${params.id}`, { signal, token: null });
  if (first.match) return navigate(watchPath(first), { replace: true });
  const mode = await loadMode(first.mode);
  setTitle(`${first.player.username} plays ${mode.name}`);
  const page = html`<div class="stack">
    <h1 class="live-title">${playerLink(first.player)}${` plays ${mode.name}`}</h1>
    ${Boards({ mode, ids: [first.id], players: [first.player] })}
    <p class="muted live-status">Their next broadcast follows here. <a href="/live">Live now</a></p>
  </div>`;
  show(root, page, signal);
  pollWhileVisible(signal, async () => {
    /** @type {Summary[]} */
    const live = await getAll("/broadcasts", { signal, token: null });
    const next = live.findLast(({ id, player }) => player.id === first.player.id && id > first.id);
    if (next) navigate(watchPath(next), { replace: true });
  });
}
