/** Recovery codes: showing a new set, and making one. */

import { useState } from "preact/hooks";
import { get, post } from "../api.js";
import { download } from "../dom.js";
import { formatCount } from "../format.js";
import { currentSession } from "../session.js";
import { closeButton, field, form, openDialog } from "../ui/forms.js";
import { loaded } from "../ui/states.js";
import { component, html } from "../view.js";
import { passwordInput } from "./inputs.js";

/**
 * @param {string[]} codes
 * @param {import("../view.js").Child} [beside] Next to the download button.
 */
export function codeList(codes, beside) {
  const save = () => {
    const name = currentSession()?.username;
    const heading = `Recovery codes of ${name}. Use one at ${location.origin}/recover`;
    download(`stackproof-${name}-codes.txt`, [heading, "", ...codes, ""].join("\n"), "text/plain");
  };
  return html`<section class="notice good stack" aria-label="Your recovery codes">
    <p>
      <strong>Save these recovery codes.</strong> Each gets you back in once if you are locked out. They are not shown again.
    </p>
    <ul class="recovery-codes figure">${codes.map((code) => html`<li>${code}</li>`)}</ul>
    <div class="row"><button type="button" class="small" onClick=${save}>Download</button>${beside}</div>
  </section>`;
}

/** @typedef {{onCodes: (codes: string[]) => void}} Props */
export const CodesPanel = component((/** @type {Props} */ { onCodes }) => {
  const [sets, setSets] = useState(0);
  const ask = () =>
    openDialog("Make new recovery codes?", (close) =>
      form(
        {
          action: "Make codes",
          beside: closeButton(close),
          async submit(body) {
            const answer = await post("/accounts/me/recovery-codes", body);
            close();
            onCodes(answer.recovery_codes);
            setSets((count) => count + 1);
          },
        },
        html`<p>Any that you have now stop working.</p>`,
        field("Your password", passwordInput("password", "current")),
      ),
    );
  const left = loaded(
    "your codes",
    [sets],
    (signal) => get("/accounts/me/recovery-codes", { signal }),
    ({ left }) =>
      left
        ? html`<p>You have ${formatCount(left, "unused code")}.</p>`
        : html`<p class="notice warn">You have none. Make some before you need one.</p>`,
  );
  return html`<div class="stack">
    ${left}
    <div class="row"><button type="button" onClick=${ask}>Make new codes</button></div>
  </div>`;
});
