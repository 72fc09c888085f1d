/** /admin/players: finding a player. */

import { useState } from "preact/hooks";
import { get, sleep, url, withQuery } from "../../api.js";
import { setAddress } from "../../router.js";
import { field, select } from "../../ui/forms.js";
import { heading, when } from "../../ui/labels.js";
import { pagedList } from "../../ui/paged-list.js";
import { empty, useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { accountBadges, staffLink } from "./account.js";
import { PlayerPage } from "./player.js";

const TYPING_PAUSE_MS = 250;

const FILTERS = [
  ["", "Everyone"],
  ["banned", "Banned"],
  ["organiser", "Organisers"],
  ["moderator", "Moderators"],
  ["admin", "Admins"],
];

/** @type {import("../../ui/table.js").Layout<import("./account.js").Account>} */
const LAYOUT = {
  label: "Players",
  columns: [
    {
      title: "Player",
      cell: (account) =>
        html`<span class="row tight">${staffLink(account)}${accountBadges(account)}</span>`,
    },
    { title: "Joined", kind: "end muted", cell: ({ created_at }) => when(created_at) },
  ],
};

/** @type {import("../sections.js").View} */
export async function view({ params, query, signal, staff }) {
  if (!params.id) return Search({ query });
  return PlayerPage({ first: await get(url`/admin/players/${params.id}`, { signal }), staff });
}

const Search = component((/** @type {{query: URLSearchParams}} */ { query }) => {
  const [typed, setTyped] = useState(query.get("q") ?? "");
  const [q, setQ] = useState(typed);
  const [only, setOnly] = useState(query.get("only") ?? "");
  useTask(
    (signal) =>
      sleep(TYPING_PAUSE_MS, signal).then(
        () => {
          setQ(typed.trim());
          setAddress(withQuery("/admin/players", { q: typed.trim(), only }));
        },
        () => {},
      ),
    [typed, only],
  );
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = (event) => setTyped(event.currentTarget.value);
  return html`${heading("Console", "Players")}
    <div class="fields" role="search">
      ${field("Name", html`<input type="search" autocapitalize="off" value=${typed} onInput=${onInput} />`)}
      ${field("Show", select({}, FILTERS, only, setOnly))}
    </div>
    ${pagedList({
      what: "players",
      path: "/admin/players",
      query: { q, ...(only === "banned" ? { banned: true } : { role: only }) },
      layout: LAYOUT,
      whenEmpty: () => empty("Nobody matches", "Any part of a name will do."),
    })}`;
});
