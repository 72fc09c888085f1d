/** What the log-in and sign-up pages have in common. */

import { get } from "../api.js";
import { navigate } from "../router.js";
import { setSession } from "../session.js";
import { html, show } from "../view.js";

/** @import { Child } from "../view.js" */

export const NAME_HINT = "Letters, digits and _ . - with no spaces. You can change it later.";
export const PASSWORD_HINT = "At least 8 characters.";

// A stack with a well, and the I piece on its way down.
const PICTURE = [
  ".........I",
  ".........I",
  ".........I",
  "x........I",
  "xx...xx...",
  "xxx.xxxxx.",
  "xxxxxxxxx.",
  "xxxxxxxxx.",
  "xxxxxxxxx.",
];

/**
 * Draw the page, and put the cursor in its first field.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} title
 * @param {...Child} content
 */
export function showEntrance(root, signal, title, ...content) {
  const cells = [...PICTURE.join("")].map((cell) => html`<i data-cell=${cell} />`);
  const page = html`<div class="entrance">
    <section class="stack"><h1>${title}</h1>${content}</section>
    <aside class="stack">
      <h2>Don’t claim it. Prove it.</h2>
      <p class="muted">The server replays every key you pressed before it ranks a run.</p>
      <div class="entrance-well" aria-hidden="true">${cells}</div>
    </aside>
  </div>`;
  show(root, page, signal);
  root.querySelector("input")?.focus();
}

/** @param {string} [name] */
export function nameInput(name) {
  return html`<input name="username" required autocomplete="username" autocapitalize="none"
    spellcheck=${false} defaultValue=${name} />`;
}

/**
 * @param {string} name
 * @param {"current" | "new"} age
 */
export function passwordInput(name, age) {
  return html`<input name=${name} type="password" required autocomplete="${age}-password" />`;
}

/**
 * Log in with a fresh token, and go where the player was heading.
 * @param {string} token
 * @param {URLSearchParams} query
 */
export async function enter(token, query) {
  setSession({ ...(await get("/accounts/me", { token })), token });
  navigate(destination(query.get("next") ?? "/"), { replace: true });
}

/**
 * Anyone can write the link that carries `next`, so it may only lead to this site.
 * @param {string} next
 */
function destination(next) {
  try {
    const { href } = new URL(next, location.origin);
    return href.startsWith(`${location.origin}/`) ? href : "/";
  } catch {
    return "/";
  }
}
