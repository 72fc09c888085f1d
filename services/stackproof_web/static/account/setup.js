/** Where the operator's one-time link leads: it makes the visitor's account an admin. */

import { post } from "../api.js";
import { currentSession, loginPath } from "../session.js";
import { form } from "../ui/forms.js";
import { html } from "../view.js";
import { showEntrance } from "./entrance.js";
import { refreshAccount } from "./notices.js";
import { tabValue } from "./tab-value.js";

// It waits here while the visitor signs up, and so stays out of addresses and the server's log.
const pending = tabValue("admin-link");

/** @type {import("../router.js").Mount} */
export function mount(root, { signal }) {
  addEventListener("hashchange", () => location.reload(), { signal });
  pending.set(new URLSearchParams(location.hash.slice(1)).get("code") ?? pending.get());
  /** @param {import("../view.js").Child} content */
  const draw = (content) => showEntrance(root, signal, "The first admin", content);
  const session = currentSession();
  if (!pending.get()) {
    return draw(html`<p>Open the whole link that <code>stackproof up</code> printed.</p>`);
  }
  if (!session) {
    return draw(html`<p>This link makes one account an admin. First you need that account.</p>
      <div class="row">
        <a class="button primary" href=${loginPath("signup")}>Create an account</a>
        <a class="button" href=${loginPath()}>I have one</a>
      </div>`);
  }
  const accept = form(
    {
      action: `Make ${session.username} an admin`,
      async submit() {
        await post("/accounts/me/admin", { code: pending.get() });
        pending.set(null);
        refreshAccount();
        draw(html`<p class="notice good" role="status">${session.username} is now an admin.</p>
          <div class="row"><a class="button primary" href="/admin">Open the console</a></div>`);
      },
    },
    html`<p>An admin runs tournaments, moderates, and gives roles to others. The link works once.</p>`,
  );
  draw(accept);
}
