import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { loginPath } from "../session.js";
import { countrySelect } from "../ui/countries.js";
import { field, form } from "../ui/forms.js";
import { enter, entrance, NAME_HINT, nameInput, PASSWORD_HINT, passwordInput } from "./entrance.js";

/** @type {import("../router.js").Mount} */
export function mount(root, { query }) {
  const name = nameInput();
  const signUp = form(
    {
      action: "Create account",
      async submit({ username, password, country, bot }) {
        const body = {
          username: username.trim(),
          password,
          country: country || undefined,
          bot: Boolean(bot),
        };
        await enter((await post("/accounts", body, { token: null })).token, query);
      },
    },
    field("Name", name, NAME_HINT),
    field("Password", passwordInput("password", "new"), PASSWORD_HINT),
    field("Country", countrySelect("Prefer not to say")),
    h(
      "label",
      { class: "tick" },
      h("input", { type: "checkbox", name: "bot" }),
      "This account is for a bot. Bots have their own boards, and cannot change division.",
    ),
  );
  const logIn = h("a", { href: loginPath() }, "Log in");
  fill(root, entrance("Sign up", signUp, h("p", { class: "muted" }, "Have an account? ", logIn)));
  name.focus();
}
