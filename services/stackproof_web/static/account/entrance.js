/** What the log-in, sign-up and recovery pages have in common. */

import { navigate } from "../router.js";
import { setSession } from "../session.js";
import { html, show } from "../view.js";
import { announceCodes } from "./notices.js";

/** @import { Child } from "../view.js" */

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

/**
 * Log in with a fresh token, and go where the player was heading.
 * @param {import("../session.js").Session & {recovery_codes?: string[]}} session
 * @param {URLSearchParams} query
 */
export function enter(session, query) {
  setSession(session);
  announceCodes(session.id, session.recovery_codes ?? []);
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
