/** /settings. */

import { heading } from "../../ui/labels.js";
import { html, show } from "../../view.js";
import { SettingsForm } from "./form.js";

/** @type {import("../../router.js").Mount} */
export function mount(root, { signal }) {
  const form = SettingsForm({ family: "zone" });
  show(root, html`<div class="stack">${heading("Play", "Settings")}${form}</div>`, signal);
}
