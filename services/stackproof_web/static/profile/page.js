/** A player's public profile. */

import { get, getAll, url } from "../api.js";
import { loadAllModes } from "../catalog.js";
import { formatDate } from "../format.js";
import { setAddress, setTitle } from "../router.js";
import { currentSession } from "../session.js";
import { tournamentList } from "../tournaments/list.js";
import { countryName } from "../ui/countries.js";
import { followButton, loadFollowed } from "../ui/follows.js";
import { badge, botBadge, heading, userText } from "../ui/labels.js";
import { loaded } from "../ui/states.js";
import { html, show } from "../view.js";
import { bestsPanel } from "./bests.js";
import { History } from "./history.js";
import { Progress } from "./progress.js";

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, signal }) {
  const [modes, player, followed] = await Promise.all([
    loadAllModes(),
    get(url`/players/${params.name}`, { signal }),
    loadFollowed(signal),
  ]);
  if (signal.aborted) return;
  const { username } = player;
  if (username !== params.name) setAddress(url`/players/${username}`);
  setTitle(username);

  const origin = player.country && `${countryName(player.country)} · `;
  const facts = html`<span class="row">
    <span>${origin}Joined ${formatDate(player.created_at)}</span>
    ${botBadge(player)}
    ${player.banned && badge("banned", "bad")}
  </span>`;
  const action =
    player.id === currentSession()?.id
      ? html`<a class="button small" href="/account">Edit</a>`
      : followButton(player, followed);
  const records = loaded(
    "personal bests",
    [],
    (signal) => getAll(url`/players/${username}/bests`, { signal }),
    (bests) => [bestsPanel(player, modes, bests), Progress({ username, modes, bests })],
  );
  const tournaments = tournamentList(modes, {
    query: { player: username, limit: 10 },
    above: ({ entries }) => entries.length > 0 && html`<h2>Tournaments</h2>`,
    whenEmpty: () => null,
  });
  const page = html`<div class="stack profile">
    <div class="profile-head">
      ${emblem(player.id)}${heading("Player", userText(username), facts)}${action}
    </div>
    ${records}
    ${History({ username, modes })}
    ${tournaments}
  </div>`;
  show(root, page, signal);
}

/**
 * A small stack of blocks that is always the same for one player.
 * @param {string} id
 */
function emblem(id) {
  let state = [...id].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 7);
  /** @param {number} bound */
  const draw = (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return (state >>> 8) % bound;
  };
  const hue = draw(360);
  const columns = Array.from({ length: 5 }, () => {
    const blocks = Array.from(
      { length: 1 + draw(5) },
      () => html`<i style=${{ "--hue": hue + 30 * draw(3) }} />`,
    );
    return html`<span>${blocks}</span>`;
  });
  return html`<div class="emblem" aria-hidden="true">${columns}</div>`;
}
