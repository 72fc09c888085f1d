/** The inputs for a name and a password. */

import { html } from "../view.js";

export const NAME_HINT = "Letters, digits and _ . - with no spaces. You can change it later.";
export const PASSWORD_HINT = "At least 8 characters.";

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
