/** What a player must know on any page: new recovery codes, a ban, a log-in that has ended. */

import { get } from "../api.js";
import {
  currentSession,
  hasSessionEnded,
  loginPath,
  onSessionChange,
  setSession,
} from "../session.js";
import { userText } from "../ui/labels.js";
import { html, show } from "../view.js";
import { codeList } from "./codes.js";
import { tabValue } from "./tab-value.js";

// A reload must not lose them: the server shows them only once.
const unsaved = tabValue("recovery-codes");
const root = /** @type {HTMLElement} */ (document.getElementById("notices"));
/** @type {import("./page.js").Account | null} */
let account = null;
let isEndDismissed = false;

export function startNotices() {
  let token = currentSession()?.token;
  onSessionChange(() => {
    if (token === currentSession()?.token) return;
    token = currentSession()?.token;
    isEndDismissed = false;
    refreshAccount();
  });
  addEventListener("addresschange", draw);
  refreshAccount();
}

/**
 * Show these above every page until the player says that they are saved.
 * @param {string} player Their id.
 * @param {string[]} codes
 */
export function announceCodes(player, codes) {
  unsaved.set(codes.length ? { player, codes } : null);
  draw();
}

/** Notice a ban, a new role, or a name that was changed on another device or by staff. */
export async function refreshAccount() {
  const session = currentSession();
  if (unsaved.get()?.player !== session?.id) unsaved.set(null);
  account = null;
  draw();
  const answer = session && (await get("/accounts/me").catch(() => null));
  if (!answer || currentSession() !== session) return;
  account = answer;
  if (answer.username !== session.username) setSession({ ...session, username: answer.username });
  draw();
  dispatchEvent(new Event("accountchange"));
}

/** Whether the player is known to have a role. "accountchange" fires when that is learned. */
export function isStaff() {
  return account?.id === currentSession()?.id && Boolean(account?.roles.length);
}

function draw() {
  show(root, [endNotice(), banNotice(), codesNotice()]);
}

function endNotice() {
  if (!hasSessionEnded() || isEndDismissed) return null;
  const dismiss = () => {
    isEndDismissed = true;
    draw();
  };
  return html`<div class="notice warn row spread" role="status">
    <p>Your log-in has ended: it was revoked, or the password was changed. <a href=${loginPath()}>Log in again</a>.</p>
    <button type="button" class="small" onClick=${dismiss}>Dismiss</button>
  </div>`;
}

function banNotice() {
  if (!account?.banned) return null;
  return html`<p class="notice bad" role="status">
    This account is banned, so it cannot play for the boards or in tournaments.${" "}
    The reason: ${userText(account.ban_reason ?? "ask a moderator")}
  </p>`;
}

function codesNotice() {
  const codes = unsaved.get()?.codes;
  if (!codes) return null;
  const dismiss = () => announceCodes("", []);
  const saved = html`<button type="button" class="small" onClick=${dismiss}>I have saved them</button>`;
  return codeList(codes, saved);
}
