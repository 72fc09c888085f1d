/** The addresses of a tournament's overlays, to paste into OBS. */

import { useState } from "preact/hooks";
import { isStaff } from "../account/notices.js";
import { post, url, withQuery } from "../api.js";
import { actionButton, closeButton, openDialog } from "../ui/forms.js";
import { component, html } from "../view.js";

/** @param {import("../tournaments/shapes.js").Scene} scene */
export function overlaysButton({ tournament: { id, co_organisers }, visitor }) {
  const isCoOrganiser = co_organisers.some((player) => player.id === visitor);
  const open = () =>
    openDialog("Stream overlays", (close) => [
      Links({ id, isCoOrganiser }),
      closeButton(close, "Close"),
    ]);
  return html`<button type="button" class="small" onClick=${open}>Stream overlays</button>`;
}

const Links = component(
  (/** @type {{id: string, isCoOrganiser: boolean}} */ { id, isCoOrganiser }) => {
    const [key, setKey] = useState("");
    /** @param {string} kind @param {string} label */
    const address = (kind, label, query = {}) => {
      const value = location.origin + withQuery(url`/overlays/${id}/${kind}`, query);
      return html`<label class="stack tight">${label}<input readOnly value=${value} /></label>`;
    };
    async function getKey() {
      setKey((await post(url`/admin/tournaments/${id}/broadcast-keys`)).key);
    }
    return html`<div class="stack">
    <p class="muted">Add one to OBS as a browser source. They are transparent, and keep up by themselves.</p>
    ${address("match", "A match being played; add ?player=NAME to follow one player")}
    ${address("bracket", "The bracket")}
    ${address("standings", "The standings")}
    ${(isStaff() || isCoOrganiser) && !key && actionButton({}, "Get a staff address", getKey)}
    ${key && address("match", "A match with nothing held back, for 12 hours or until you log out. Keep this secret, and delay the stream", { key })}
  </div>`;
  },
);
