/** A player's public profile. */

import { get, getAll, url } from "../api.js";
import { loadModes } from "../catalog.js";
import { fill, h } from "../dom.js";
import { formatDate } from "../format.js";
import { setAddress, setTitle } from "../router.js";
import { currentSession } from "../session.js";
import { tournamentTable } from "../tournaments/list.js";
import { countryName } from "../ui/countries.js";
import { badge, heading } from "../ui/labels.js";
import { load } from "../ui/states.js";
import { bestsPanel } from "./bests.js";
import { historyPanel } from "./history.js";
import { progressPanel } from "./progress.js";

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, signal }) {
  const [modes, player] = await Promise.all([
    loadModes(),
    get(url`/players/${params.name}`, { signal }),
  ]);
  if (signal.aborted) return;
  const { username } = player;
  if (username !== params.name) setAddress(url`/players/${username}`);
  setTitle(username);

  const [records, history, tournaments] = [
    h("div", { class: "stack" }),
    historyPanel(username, modes, signal),
    h("section", { class: "stack" }),
  ];
  const facts = [
    player.country && countryName(player.country),
    `Joined ${formatDate(player.created_at)}`,
  ];
  const isOwn = player.id === currentSession()?.id;
  root.classList.add("stack", "profile");
  fill(
    root,
    h(
      "div",
      { class: "profile-head" },
      emblem(player.id),
      heading(
        "Player",
        h("bdi", null, username),
        h(
          "span",
          { class: "row" },
          facts.filter(Boolean).join(" · "),
          player.bot && badge("bot", "info"),
        ),
      ),
      isOwn && h("a", { class: "button small", href: "/account" }, "Edit"),
    ),
    records,
    history,
    tournaments,
  );

  load(records, "personal bests", signal, async () => {
    const bests = await getAll(url`/players/${username}/bests`, { signal });
    return [
      await bestsPanel(player, modes, bests),
      bests.length > 0 && progressPanel(username, modes, bests, signal),
    ];
  });
  load(tournaments, "tournaments", signal, async () => {
    const query = { player: username, limit: 10 };
    const page = await get("/tournaments", { query, signal });
    return (
      page.entries.length > 0 && [h("h2", null, "Tournaments"), tournamentTable(modes, page, query)]
    );
  });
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
    const blocks = Array.from({ length: 1 + draw(5) }, () =>
      h("i", { style: { "--hue": hue + 30 * draw(3) } }),
    );
    return h("span", null, blocks);
  });
  return h("div", { class: "emblem", "aria-hidden": true }, columns);
}
