/** What staff can do to an account. Each asks first, and gives the changed account to `onDone`. */

import { get, post, request, url } from "../../api.js";
import { formatCode, formatMoment } from "../../format.js";
import { closeButton, field } from "../../ui/forms.js";
import { html } from "../../view.js";
import { ask, noteField, noteOf, openPrompt, reasonField } from "../prompts.js";

/** @import { Account } from "./account.js" */
/** @typedef {(account: Account) => unknown} OnDone */

const ROLES = {
  organiser: "Creates and runs tournaments and seasons.",
  moderator: "Decides on runs; bans and renames players.",
  admin: "Does all of that, in everyone’s tournaments, and gives roles.",
};

/** @param {{username: string}} player */
const pathOf = ({ username }) => url`/admin/players/${username}`;

/** @type {(player: {username: string}, onDone: OnDone) => void} */
export function ban(player, onDone) {
  ask(
    `Ban ${player.username}`,
    {
      action: "Ban",
      tone: "danger",
      submit: ({ reason }) => post(`${pathOf(player)}/ban`, { reason }).then(onDone),
    },
    html`<p>They leave every board and forfeit their unfinished matches. Lifting the ban restores their runs.</p>`,
    reasonField("The player is shown this."),
  );
}

/** @type {(player: {username: string}, onDone: OnDone) => void} */
export function unban(player, onDone) {
  ask(
    `Lift the ban on ${player.username}`,
    {
      action: "Lift the ban",
      submit: (values) =>
        request("DELETE", `${pathOf(player)}/ban`, { body: noteOf(values) }).then(onDone),
    },
    html`<p>Their runs return to the boards. Forfeits stand until an organiser undoes them.</p>`,
    noteField(),
  );
}

/** @type {(account: Account, onDone: OnDone) => void} */
export function rename(account, onDone) {
  ask(
    `Rename ${account.username}`,
    {
      action: "Rename",
      submit: (body) => request("PATCH", pathOf(account), { body }).then(onDone),
    },
    field(
      "New name",
      html`<input name="username" required autocomplete="off" autocapitalize="off" spellcheck=${false} />`,
      "The old name will lead nowhere, and nobody can take it.",
    ),
    reasonField("For the log."),
  );
}

/** @type {(account: Account, onDone: OnDone) => void} */
export function setRoles(account, onDone) {
  /** A role whose box was left alone stays as a colleague may have set it since. @param {Record<string, string>} values */
  async function submit(values) {
    const now = await get(pathOf(account));
    const roles = Object.keys(ROLES).filter((role) =>
      role in values === account.roles.includes(role) ? now.roles.includes(role) : role in values,
    );
    const body = { roles, ...noteOf(values) };
    return request("PUT", `${pathOf(account)}/roles`, { body }).then(onDone);
  }
  const boxes = Object.entries(ROLES).map(([role, meaning]) =>
    field(
      formatCode(role),
      html`<input type="checkbox" name=${role} defaultChecked=${account.roles.includes(role)} />`,
      meaning,
    ),
  );
  ask(`Roles of ${account.username}`, { action: "Save roles", submit }, ...boxes, noteField());
}

/** @type {(account: Account, onDone: OnDone) => void} */
export function makeRecoveryLink(account, onDone) {
  /** @param {Record<string, string>} values */
  async function submit(values) {
    const link = await post(`${pathOf(account)}/recovery-link`, noteOf(values));
    onDone(account);
    showLink(account, link);
  }
  ask(
    `Recover ${account.username}’s account`,
    { action: "Make the link", submit },
    html`<p>Whoever has the link can set a new password, so first be sure of who is asking.</p>`,
    noteField(),
  );
}

/** @type {(account: Account, link: {path: string, expires_at: string}) => void} */
function showLink({ username }, { path, expires_at }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const selectAll = (event) => event.currentTarget.select();
  openPrompt(`Send this to ${username}`, (close) => [
    field(
      "Recovery link",
      html`<input readonly value=${location.origin + path} onFocus=${selectAll} />`,
      `It works once, until ${formatMoment(expires_at)}. It is not shown again.`,
    ),
    html`<div class="row">${closeButton(close, "Done")}</div>`,
  ]);
}
