import { post } from "../api.js";
import { loginPath } from "../session.js";
import { field, form } from "../ui/forms.js";
import { html } from "../view.js";
import { enter, nameInput, passwordInput, showEntrance } from "./entrance.js";

/** @type {import("../router.js").Mount} */
export function mount(root, { query, signal }) {
  const logIn = form(
    {
      action: "Log in",
      async submit({ username, password }) {
        const body = { username: username.trim(), password };
        await enter((await post("/sessions", body, { token: null })).token, query);
      },
    },
    field("Name", nameInput()),
    field("Password", passwordInput("password", "current"), "Lost it? An admin can reset it."),
  );
  const signUp = html`<p class="muted">New here? <a href=${loginPath("signup")}>Create an account</a></p>`;
  showEntrance(root, signal, "Log in", logIn, signUp);
}
