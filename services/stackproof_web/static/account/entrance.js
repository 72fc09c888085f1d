/** What the log-in and sign-up pages have in common. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { navigate } from "../router.js";
import { setSession } from "../session.js";

/** @import { Attributes, Child } from "../dom.js" */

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
 * @param {string} title
 * @param {...Child} content
 */
export function entrance(title, ...content) {
  const cells = [...PICTURE.join("")].map((cell) => h("i", { "data-cell": cell }));
  return h(
    "div",
    { class: "entrance" },
    h("section", { class: "stack" }, h("h1", null, title), ...content),
    h(
      "aside",
      { class: "stack" },
      h("h2", null, "Don’t claim it. Prove it."),
      h("p", { class: "muted" }, "The server replays every key you pressed before it ranks a run."),
      h("div", { class: "entrance-well", "aria-hidden": true }, cells),
    ),
  );
}

/** @param {Attributes} [attributes] */
export function nameInput(attributes) {
  return h("input", {
    name: "username",
    required: true,
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
    ...attributes,
  });
}

/**
 * @param {string} name
 * @param {"current" | "new"} age
 */
export function passwordInput(name, age) {
  return h("input", { name, type: "password", required: true, autocomplete: `${age}-password` });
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
  const target = URL.canParse(next, location.origin) ? new URL(next, location.origin).href : "";
  return target.startsWith(`${location.origin}/`) ? target : "/";
}
