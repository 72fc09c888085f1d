import { post } from "../api.js";
import { loginPath } from "../session.js";
import { field, form } from "../ui/forms.js";
import { html } from "../view.js";
import { enter, showEntrance } from "./entrance.js";
import { nameInput, passwordInput } from "./inputs.js";

/** @type {import("../router.js").Mount} */
export function mount(root, { query, signal }) {
  const logIn = form(
    {
      action: "Log in",
      async submit({ username, password }) {
        const body = { username: username.trim(), password };
        enter(await post("/sessions", body, { token: null }), query);
      },
    },
    field("Name", nameInput()),
    field("Password", passwordInput("password", "current")),
  );
  const signUp = html`<p class="muted">New here? <a href=${loginPath("signup")}>Create an account</a></p>`;
  const recover = html`<p class="muted">Locked out? <a href=${loginPath("recover")}>Use a recovery code</a></p>`;
  showEntrance(root, signal, "Log in", logIn, recover, signUp);
}
