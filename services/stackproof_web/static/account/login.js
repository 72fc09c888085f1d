import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { loginPath } from "../session.js";
import { field, form } from "../ui/forms.js";
import { enter, entrance, nameInput, passwordInput } from "./entrance.js";

/** @type {import("../router.js").Mount} */
export function mount(root, { query }) {
  const name = nameInput();
  const logIn = form(
    {
      action: "Log in",
      async submit({ username, password }) {
        const body = { username: username.trim(), password };
        await enter((await post("/sessions", body, { token: null })).token, query);
      },
    },
    field("Name", name),
    field("Password", passwordInput("password", "current"), "Lost it? An admin can reset it."),
  );
  const signUp = h("a", { href: loginPath("signup") }, "Create an account");
  fill(root, entrance("Log in", logIn, h("p", { class: "muted" }, "New here? ", signUp)));
  name.focus();
}
