/** A secret that the server gives only once, ready to be copied. */

import { html } from "../view.js";
import { actionButton, field } from "./forms.js";
import { toast } from "./states.js";

/**
 * @param {string} label
 * @param {string} secret
 */
export function shownOnce(label, secret) {
  const text = html`<input class="figure" readonly value=${secret} ref=${selectText} />`;
  const copy = actionButton({ class: "small" }, "Copy", async () => {
    await navigator.clipboard.writeText(secret);
    toast("Copied.");
  });
  // Browsers offer the clipboard to secure origins alone; the selected text can always be copied.
  return html`<div key=${secret} class="notice good stack">
    ${field(label, text, "Copy it now: it is shown only once.")}
    ${isSecureContext && html`<div>${copy}</div>`}
  </div>`;
}

/** @param {HTMLInputElement | null} input */
function selectText(input) {
  input?.focus();
  input?.select();
}
