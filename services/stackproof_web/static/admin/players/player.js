/** /admin/players/NAME: one account, with its runs and what staff have done about it. */

import { useState } from "preact/hooks";
import { url } from "../../api.js";
import { loadAllModes } from "../../catalog.js";
import { formatDate } from "../../format.js";
import { setAddress } from "../../router.js";
import { botBadge, heading, userText, verdictBadge, when } from "../../ui/labels.js";
import { pagedList } from "../../ui/paged-list.js";
import { empty, loaded } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { PLAYER_LOGS, staffLog } from "../log.js";
import { button } from "../prompts.js";
import { runLink } from "../runs/queue.js";
import { accountBadges } from "./account.js";
import { ban, makeRecoveryLink, rename, setRoles, unban } from "./actions.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Account } from "./account.js" */

/** @typedef {{first: Account, staff: import("../sections.js").Staff}} Props */
export const PlayerPage = component((/** @type {Props} */ { first, staff }) => {
  const [{ account, changes }, setState] = useState({ account: first, changes: 0 });
  const { username, banned } = account;
  /** @param {Account} changed */
  function onDone(changed) {
    setAddress(url`/admin/players/${changed.username}`);
    setState((before) => ({ account: changed, changes: before.changes + 1 }));
  }
  /** @type {(text: string, action: typeof rename, tone?: string) => unknown} */
  const offer = (text, action, tone) =>
    button(text, () => action(account, onDone), { class: tone });
  const facts = html`<span class="row">
    Joined ${formatDate(account.created_at)}${botBadge(account)}${accountBadges(account)}
  </span>`;
  return html`${heading("Player", userText(username), facts)}
    ${banned && html`<p class="notice bad">Banned: ${userText(account.ban_reason ?? "")}</p>`}
    <div class="row">
      ${staff.has("admin") && [offer("Roles", setRoles), offer("Recovery link", makeRecoveryLink)]}
      ${offer("Rename", rename)}
      ${banned ? offer("Lift the ban", unban) : offer("Ban", ban, "danger")}
      <a class="button quiet" href=${url`/players/${username}`}>Public profile</a>
    </div>
    <div class="columns">
      <section class="stack">
        <h2>Runs</h2>
        ${loaded("runs", [], loadAllModes, (modes) => runList(username, modes))}
      </section>
      <section class="stack">
        <h2>Staff actions</h2>
        ${staffLog(PLAYER_LOGS, { player: username }, changes)}
      </section>
    </div>`;
});

/** @type {(username: string, modes: Mode[]) => import("../../view.js").Child} */
function runList(username, modes) {
  /** @type {import("../../ui/paged-list.js").List<import("../runs/evidence.js").CaseRun>} */
  const list = {
    what: "runs",
    path: url`/players/${username}/runs`,
    query: { limit: 20 },
    layout: {
      label: "Runs",
      columns: [
        { title: "Run", cell: (run) => runLink(run, modes) },
        { title: "Verdict", cell: verdictBadge },
        { title: "Sent", kind: "end muted wide-only", cell: (run) => when(run.received_at) },
      ],
    },
    whenEmpty: () => html`<div class="panel">${empty("No runs")}</div>`,
  };
  return pagedList(list);
}
