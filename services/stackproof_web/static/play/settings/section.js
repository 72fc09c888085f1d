import { html } from "../../view.js";
import { button } from "../cards.js";

/**
 * A panel of settings, with a button that puts them back to their defaults.
 * @param {string} title
 * @param {(() => void) | undefined} reset
 * @param {import("../../view.js").Child} content
 */
export function section(title, reset, content) {
  return html`<section class="panel stack">
    <header class="row spread">
      <h2>${title}</h2>
      ${reset && button(`Reset ${title.toLowerCase()}`, reset, "small quiet")}
    </header>
    ${content}
  </section>`;
}
