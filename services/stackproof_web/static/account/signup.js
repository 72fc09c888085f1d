import { ApiError, post } from "../api.js";
import { loginPath } from "../session.js";
import { countrySelect } from "../ui/countries.js";
import { field, form } from "../ui/forms.js";
import { html } from "../view.js";
import { enter, showEntrance } from "./entrance.js";
import { NAME_HINT, nameInput, PASSWORD_HINT, passwordInput } from "./inputs.js";

/** @type {import("../router.js").Mount} */
export function mount(root, { query, signal }) {
  let mayExist = false;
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
        try {
          enter(await post("/accounts", body, { token: null }), query);
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          mayExist ||= error.isTemporary;
          const session = mayExist && error.code === "name_taken" && (await resume(body));
          if (!session) throw error;
          enter(session, query);
        }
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

/**
 * An earlier try whose answer was lost may have made the account. Null if it is someone else's.
 * @param {{username: string, password: string}} credentials
 */
async function resume({ username, password }) {
  try {
    const session = await post("/sessions", { username, password }, { token: null });
    const codes = await post("/accounts/me/recovery-codes", { password }, { token: session.token });
    return { ...session, ...codes };
  } catch (error) {
    if (error instanceof ApiError && error.code === "bad_credentials") return null;
    throw error;
  }
}
