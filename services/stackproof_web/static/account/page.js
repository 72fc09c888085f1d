/** A player's own account: name, country, password, tokens, data, and leaving. */

import { get, getAll, request } from "../api.js";
import { download } from "../dom.js";
import { formatDate } from "../format.js";
import { navigate, showPage } from "../router.js";
import { currentSession, loginPath, onSessionChange, setSession } from "../session.js";
import { countrySelect } from "../ui/countries.js";
import { actionButton, closeButton, field, form, openDialog } from "../ui/forms.js";
import { badge, heading } from "../ui/labels.js";
import { toast } from "../ui/states.js";
import { html, show } from "../view.js";
import { nameInput, PASSWORD_HINT, passwordInput } from "./entrance.js";
import { TokenPanel } from "./tokens.js";

/**
 * @typedef {object} Account
 * @property {string} id
 * @property {string} username
 * @property {string | null} country
 * @property {boolean} bot
 * @property {boolean} banned
 * @property {string[]} roles
 * @property {string} created_at
 */

/** @type {import("../router.js").Mount} */
export async function mount(root, { signal }) {
  const session = currentSession();
  if (!session) return navigate(loginPath(), { replace: true });
  // Another tab may log out, or in as someone else: these forms must not act for them.
  onSessionChange(() => currentSession()?.id !== session.id && showPage(), signal);
  show(root, accountPage(await get("/accounts/me", { signal })), signal);
}

/** @param {Account} account */
function accountPage(account) {
  const badges = [...account.roles, account.bot && "bot"].map((text) => text && badge(text));
  const facts = html`<span class="row">Playing since ${formatDate(account.created_at)}${badges}</span>`;
  const ban = "This account is banned: it is on no board and cannot submit runs.";
  return html`<div class="stack">
    <div class="row spread">${heading("You", "Account", facts)}${actionButton({}, "Log out", logOut)}</div>
    ${account.banned && html`<p class="notice bad">${ban}</p>`}
    ${section("Profile", "Links to an old name keep working.", profileForm(account))}
    ${section("Password", "Changing it logs out your other devices.", passwordForm())}
    ${section(
      "Tokens",
      "Your log-ins, and play tokens for your own programs. A play token can get tickets and submit runs, and nothing else.",
      TokenPanel({}),
    )}
    ${section(
      "Your data",
      "One JSON file with your account, every run with its inputs, and your scores.",
      html`<div class="row">${actionButton({}, "Download my data", exportData)}</div>`,
    )}
    ${section(
      "Delete account",
      "Takes you off every board, for good.",
      html`<div class="row"><button class="danger" onClick=${askToDelete}>Delete my account</button></div>`,
    )}
  </div>`;
}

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

/** @param {Account} account */
function profileForm(account) {
  let saved = account;
  return form(
    {
      action: "Save profile",
      async submit({ username, country }) {
        const renamed = username.trim() !== saved.username;
        const body = { username: renamed ? username.trim() : undefined, country: country || null };
        saved = await request("PATCH", "/accounts/me", { body });
        const session = currentSession();
        if (session) setSession({ ...session, username: saved.username });
        return "Saved.";
      },
    },
    field("Name", nameInput(account.username)),
    field("Country", countrySelect("Prefer not to say", account.country)),
  );
}

function passwordForm() {
  return form(
    {
      action: "Change password",
      async submit(body, element) {
        await request("PUT", "/accounts/me/password", { body });
        element.reset();
        return "Your password is changed, and your other devices are logged out.";
      },
    },
    field("Current password", passwordInput("current_password", "current")),
    field("New password", passwordInput("password", "new"), PASSWORD_HINT),
  );
}

/** Each service keeps its own part of a player's data. */
async function exportData() {
  const [account, runs, scores] = await Promise.all([
    get("/exports/account"),
    getAll("/exports/runs"),
    getAll("/exports/scores"),
  ]);
  const name = `stackproof-${currentSession()?.username}.json`;
  download(name, JSON.stringify({ ...account, runs, scores }));
}

function askToDelete() {
  openDialog("Delete your account?", (close) =>
    form(
      {
        action: "Delete for good",
        tone: "danger",
        beside: closeButton(close, "Keep my account"),
        async submit(body) {
          await request("DELETE", "/accounts/me", { body });
          leave("Your account is deleted.");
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
