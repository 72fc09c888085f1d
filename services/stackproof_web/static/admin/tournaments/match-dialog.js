/** A match as it is now, with the rulings that an organiser can make on it. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { matchDetails, showModal } from "../../tournaments/match-details.js";
import { toast } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { button } from "../prompts.js";
import { RulingForm } from "./ruling-form.js";
import { rulingsOn } from "./rulings.js";

/** @import { StaffScene } from "./page.js" */
/** @import { Ruling } from "./rulings.js" */

export const MatchDialog = component(
  (/** @type {{id: string, scene: StaffScene}} */ { id, scene }) => {
    const match = scene.matches.find((each) => each.id === id);
    const [ruling, setRuling] = useState(/** @type {Ruling | null} */ (null));
    const head = useRef(/** @type {HTMLElement | null} */ (null));
    const offers = useRef(/** @type {HTMLElement | null} */ (null));
    useLayoutEffect(() => offers.current?.querySelector("button")?.focus(), [ruling]);

    const title = match ? `Match ${match.number}` : "Match";
    const close = () => head.current?.closest("dialog")?.close();
    function onDone() {
      toast(`Your ruling on ${title.toLowerCase()} is saved.`);
      close();
    }
    const buttons = (match ? rulingsOn(match, scene) : []).map((each) =>
      button(each.title, () => setRuling(each), { key: each.title, class: each.tone }),
    );
    return html`<dialog class="match-dialog" aria-label=${title} ref=${showModal} onClose=${() => scene.openMatch("")}>
    <div class="stack">
      <div class="row spread" ref=${head}><h2>${title}</h2>${button("Close", close, { class: "small" })}</div>
      ${match ? matchDetails(match, scene) : html`<p>This match is no longer in the tournament.</p>`}
      ${
        ruling
          ? [
              html`<h3>${ruling.title}</h3>`,
              RulingForm({
                ruling,
                version: ruling.isOnMatch ? match?.version : undefined,
                onBack: () => setRuling(null),
                onDone,
              }),
            ]
          : html`<div class="row" role="group" aria-label="Rulings" ref=${offers}>${buttons}</div>`
      }
    </div>
  </dialog>`;
  },
);
