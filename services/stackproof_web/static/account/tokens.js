/** Making, listing and revoking the tokens that a player's programs use. */

import { getAll, post, request, url } from "../api.js";
import { fill, h } from "../dom.js";
import { actionButton, field, form } from "../ui/forms.js";
import { badge, when } from "../ui/labels.js";
import { load, toast } from "../ui/states.js";
import { table } from "../ui/table.js";

/** @typedef {{id: string, name: string, scope: string, created_at: string, current: boolean}} Token */

/** @param {AbortSignal} signal */
export function tokenPanel(signal) {
  const list = h("div", { tabindex: -1 });
  const secret = h("div", { class: "outcome" });
  const refresh = () =>
    load(list, "your tokens", signal, async () =>
      tokenTable(await getAll("/tokens", { signal }), revoke),
    );

  /** @param {Token} token */
  async function revoke(token) {
    await request("DELETE", url`/tokens/${token.id}`);
    toast(`“${token.name}” no longer works.`);
    fill(secret);
    list.focus();
    await refresh();
  }

  const create = form(
    {
      action: "Create token",
      async submit({ name }, element) {
        const { token } = await post("/tokens", { name, scope: "play" });
        element.reset();
        showOnce(secret, token);
        await refresh();
      },
    },
    field("Token name", h("input", { name: "name", required: true, autocomplete: "off" })),
  );
  refresh();
  return h("div", { class: "stack" }, list, create, secret);
}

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
        { title: "Name", cell: (token) => h("p", null, token.name) },
        { title: "Scope", cell: (token) => badge(token.scope === "all" ? "log-in" : token.scope) },
        { title: "Made", kind: "wide-only", cell: (token) => when(token.created_at) },
        { title: "Revoke", untitled: true, kind: "end", cell: revokeButton },
      ],
    },
    tokens,
  );
}

/**
 * @param {HTMLElement} place
 * @param {string} token
 */
function showOnce(place, token) {
  const text = h("input", { class: "figure", readonly: true, value: token });
  const copy = actionButton({ class: "small" }, "Copy", async () => {
    await navigator.clipboard.writeText(token);
    toast("Copied.");
  });
  const shown = field("Your new token", text, "Copy it now: it is shown only once.");
  // Browsers offer the clipboard to secure origins alone; the selected text can always be copied.
  fill(
    place,
    h("div", { class: "notice good stack" }, shown, isSecureContext && h("div", null, copy)),
  );
  text.focus();
  text.select();
}
