/** Setting a new password, with a recovery code or from an admin's one-time link. */

import { ApiError, post } from "../api.js";
import { field, form } from "../ui/forms.js";
import { toast } from "../ui/states.js";
import { html } from "../view.js";
import { enter, showEntrance } from "./entrance.js";
import { nameInput, PASSWORD_HINT, passwordInput } from "./inputs.js";

const SPENT_LINK = "this link has been used, has expired or was replaced; ask an admin for another";

/** @type {import("../router.js").Mount} */
export function mount(root, { query, signal }) {
  // Pasting a link over this page changes only the fragment.
  addEventListener("hashchange", () => location.reload(), { signal });
  const link = new URLSearchParams(location.hash.slice(1));
  const linkCode = link.get("code");
  const codeInput = html`<input name="code" class="figure" required autocomplete="one-time-code"
    autocapitalize="none" spellcheck=${false} />`;
  const recover = form(
    {
      action: "Set password and log in",
      async submit(values) {
        const body = { code: linkCode, ...values };
        const session = await post("/sessions/recovery", body, { token: null }).catch((error) => {
          throw linkCode && error.code === "bad_code"
            ? new ApiError(403, error.code, SPENT_LINK)
            : error;
        });
        enter(session, query);
        toast("Your new password is set. All of your earlier log-ins and tokens have ended.");
      },
    },
    field("Name", nameInput(link.get("name") ?? undefined)),
    !linkCode &&
      field("Recovery code", codeInput, "One of those that you saved when you signed up."),
    field("New password", passwordInput("password", "new"), PASSWORD_HINT),
  );
  const advice = !linkCode && html`<p class="muted">No code? Ask an admin for a one-time link.</p>`;
  showEntrance(root, signal, "Set a new password", recover, advice);
}
