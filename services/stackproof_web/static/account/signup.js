import { post } from "../api.js";
import { loginPath } from "../session.js";
import { countrySelect } from "../ui/countries.js";
import { field, form } from "../ui/forms.js";
import { html } from "../view.js";
import {
  enter,
  NAME_HINT,
  nameInput,
  PASSWORD_HINT,
  passwordInput,
  showEntrance,
} from "./entrance.js";

/** @type {import("../router.js").Mount} */
export function mount(root, { query, signal }) {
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
    field("Name", nameInput(), NAME_HINT),
    field("Password", passwordInput("password", "new"), PASSWORD_HINT),
    field("Country", countrySelect("Prefer not to say")),
    html`<label class="tick">
      <input type="checkbox" name="bot" />
      This account is for a bot. Bots have their own boards, and cannot change division.
    </label>`,
  );
  const logIn = html`<p class="muted">Have an account? <a href=${loginPath()}>Log in</a></p>`;
  showEntrance(root, signal, "Sign up", signUp, logIn);
}
