/** A player's own account: name, country, password, tokens, data, and leaving. */

import { useRef, useState } from "preact/hooks";
import { get, getAll, request } from "../api.js";
import { download } from "../dom.js";
import { formatDate } from "../format.js";
import { forgetPlayer } from "../play/storage.js";
import { navigate, showPage } from "../router.js";
import { currentSession, loginPath, onSessionChange, setSession } from "../session.js";
import { countrySelect } from "../ui/countries.js";
import { actionButton, closeButton, field, form, openDialog } from "../ui/forms.js";
import { badge, heading } from "../ui/labels.js";
import { toast } from "../ui/states.js";
import { component, html, show } from "../view.js";
import { CodesPanel } from "./codes.js";
import { nameInput, PASSWORD_HINT, passwordInput } from "./inputs.js";
import { announceCodes } from "./notices.js";
import { TokenPanel } from "./tokens.js";

/**
 * @typedef {object} Account
 * @property {string} id
 * @property {string} username
 * @property {string | null} country
 * @property {boolean} bot
 * @property {boolean} banned
 * @property {string | null} ban_reason
 * @property {string[]} roles
 * @property {string} created_at
 */

const EXPORTED_LISTS = ["scores", "reports", "ratings", "tournaments", "challenges", "runs"];

/** @type {import("../router.js").Mount} */
export async function mount(root, { signal }) {
  const session = currentSession();
  if (!session) return navigate(loginPath(), { replace: true });
  // Another tab may log out, or in as someone else: these forms must not act for them.
  onSessionChange(() => currentSession()?.id !== session.id && showPage(), signal);
  show(root, AccountPage({ account: await get("/accounts/me", { signal }) }), signal);
}

const AccountPage = component((/** @type {{account: Account}} */ { account }) => {
  const [passwords, setPasswords] = useState(0);
  /** @param {string[]} codes */
  const onCodes = (codes) => {
    announceCodes(account.id, codes);
    scrollTo(0, 0);
  };
  const badges = [...account.roles, account.bot && "bot"].map((text) => text && badge(text));
  const facts = html`<span class="row">Playing since ${formatDate(account.created_at)}${badges}</span>`;
  return html`<div class="stack">
    <div class="row spread">${heading("You", "Account", facts)}${actionButton({}, "Log out", logOut)}</div>
    ${section("Profile", "Links to an old name keep working.", ProfileForm({ account }))}
    ${section(
      "Password",
      "Changing it logs out your other devices.",
      passwordForm(() => setPasswords((count) => count + 1)),
    )}
    ${section("Recovery codes", "Each gets you back in once if you are locked out.", CodesPanel({ onCodes }))}
    ${section(
      "Tokens",
      "Your log-ins, and play tokens for your own programs. A play token can get tickets and submit runs, and nothing else.",
      TokenPanel({ passwords }),
    )}
    ${section(
      "Your data",
      "One JSON file with your account, settings, scores, ratings, tournaments and reports, and every run with its inputs.",
      html`<div class="row">${actionButton({}, "Download my data", exportData)}</div>`,
    )}
    ${section(
      "Delete account",
      "Takes you off every board, for good.",
      html`<div class="row"><button class="danger" onClick=${askToDelete}>Delete my account</button></div>`,
    )}
  </div>`;
});

/**
 * @param {string} title
 * @param {string} explanation
 * @param {import("../view.js").Child} content
 */
function section(title, explanation, content) {
  return html`<section class="panel account-section" aria-label=${title}>
    <div><h2>${title}</h2><p class="muted">${explanation}</p></div>
    ${content}
  </section>`;
}

const ProfileForm = component((/** @type {{account: Account}} */ { account }) => {
  const shown = useRef(account);
  return form(
    {
      action: "Save profile",
      async submit({ username, country }, element) {
        // Only what was edited here is sent: the rest may have been changed elsewhere meanwhile.
        const typed = Object.entries({ username: username.trim(), country: country || null });
        const before = new Map(Object.entries(shown.current));
        const body = Object.fromEntries(
          typed.filter(([name, value]) => value !== before.get(name)),
        );
        const saved = await request("PATCH", "/accounts/me", { body });
        shown.current = saved;
        element.username.value = saved.username;
        element.country.value = saved.country ?? "";
        const session = currentSession();
        if (session) setSession({ ...session, username: saved.username });
        return "Saved.";
      },
    },
    field("Name", nameInput(account.username)),
    field("Country", countrySelect("Prefer not to say", account.country)),
  );
});

/** @param {() => void} onChanged */
function passwordForm(onChanged) {
  return form(
    {
      action: "Change password",
      async submit(body, element) {
        await request("PUT", "/accounts/me/password", { body });
        element.reset();
        onChanged();
        return "Your password is changed, and your other devices are logged out.";
      },
    },
    field("Current password", passwordInput("current_password", "current")),
    field("New password", passwordInput("password", "new"), PASSWORD_HINT),
  );
}

/** Each service keeps its own part of a player's data. */
async function exportData() {
  const [account, ...lists] = await Promise.all([
    get("/exports/account"),
    ...EXPORTED_LISTS.map(async (name) => ({ [name]: await getAll(`/exports/${name}`) })),
  ]);
  const name = `stackproof-${currentSession()?.username}.json`;
  download(name, JSON.stringify(Object.assign(account, ...lists)));
}

function askToDelete() {
  openDialog("Delete your account?", (close) =>
    form(
      {
        action: "Delete for good",
        tone: "danger",
        beside: closeButton(close, "Keep my account"),
        async submit(body) {
          const player = currentSession()?.id;
          await request("DELETE", "/accounts/me", { body });
          leave("Your account is deleted.");
          if (player) forgetPlayer(player);
        },
      },
      html`<p>This cannot be undone, and nobody can take your name afterwards.</p>`,
      field("Your password", passwordInput("password", "current")),
    ),
  );
}

async function logOut() {
  const token = currentSession()?.token;
  leave("You are logged out.");
  await request("DELETE", "/sessions/current", { token }).catch(() =>
    toast("This browser has forgotten your log-in, but the server did not confirm it.", "warn"),
  );
}

/** @param {string} message */
function leave(message) {
  navigate("/");
  setSession(null);
  toast(message);
}
