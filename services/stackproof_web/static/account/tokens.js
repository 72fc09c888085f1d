/** Making, listing and revoking the tokens that a player's programs use. */

import { useRef, useState } from "preact/hooks";
import { getAll, post, request, url } from "../api.js";
import { actionButton, field, form } from "../ui/forms.js";
import { badge, localTime, userText } from "../ui/labels.js";
import { shownOnce } from "../ui/shown-once.js";
import { loaded, toast } from "../ui/states.js";
import { table } from "../ui/table.js";
import { component, html } from "../view.js";

/** @typedef {{id: string, name: string, scope: string, created_at: string, current: boolean}} Token */

/** `passwords` counts changes of password, each of which ends log-ins. */
export const TokenPanel = component((/** @type {{passwords: number}} */ { passwords }) => {
  const [changes, setChanges] = useState(0);
  const [created, setCreated] = useState(/** @type {{id: string, token: string} | null} */ (null));
  const list = useRef(/** @type {HTMLElement | null} */ (null));

  /** @param {Token} token */
  async function revoke(token) {
    await request("DELETE", url`/tokens/${token.id}`).catch((error) => {
      if (error.status !== 404) throw error; // Otherwise it has already ended elsewhere.
    });
    toast(["“", userText(token.name), "” no longer works."]);
    setCreated((shown) => (shown?.id === token.id ? null : shown));
    list.current?.focus();
    setChanges((count) => count + 1);
  }

  const create = form(
    {
      action: "Create token",
      async submit({ name }, element) {
        setCreated(await post("/tokens", { name, scope: "play" }));
        element.reset();
        setChanges((count) => count + 1);
      },
    },
    field("Token name", html`<input name="name" required autocomplete="off" />`),
  );
  const tokens = loaded(
    "your tokens",
    [changes, passwords],
    (signal) => getAll("/tokens", { signal }),
    (all) => tokenTable(all, revoke),
  );
  return html`<div class="stack">
    <div tabindex="-1" ref=${list}>${tokens}</div>
    ${create}
    ${created && shownOnce("Your new token", created.token)}
  </div>`;
});

/**
 * @param {Token[]} tokens
 * @param {(token: Token) => Promise<void>} revoke
 */
function tokenTable(tokens, revoke) {
  /** @param {Token} token */
  const revokeButton = (token) =>
    token.current
      ? badge("this browser", "good")
      : actionButton({ class: "small", "aria-label": `Revoke ${token.name}` }, "Revoke", () =>
          revoke(token),
        );
  return table(
    {
      label: "Your tokens",
      columns: [
        {
          title: "Name",
          cell: (token) =>
            html`<p>${userText(token.name)}</p><small class="muted">${localTime(token.created_at)}</small>`,
        },
        { title: "Scope", cell: (token) => badge(token.scope === "all" ? "log-in" : token.scope) },
        { title: "Revoke", untitled: true, kind: "end", cell: revokeButton },
      ],
    },
    tokens,
  );
}
