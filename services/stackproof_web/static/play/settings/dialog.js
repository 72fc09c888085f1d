/** The settings over a game, which waits behind them. */

import { openDialog } from "../../ui/forms.js";
import { html } from "../../view.js";
import { button } from "../cards.js";
import { SettingsForm } from "./form.js";

/** @type {HTMLDialogElement | undefined} */
let dialog;

/** @param {import("../input/bindings.js").KeyFamily} family @param {() => void} onClose */
export function openSettings(family, onClose) {
  dialog = openDialog("Settings", (close) => [
    html`<div class="settings-back">${button("Back to the game", close, "primary")}</div>`,
    SettingsForm({ family }),
  ]);
  dialog.classList.add("settings-dialog");
  dialog.addEventListener("close", onClose);
}

export function closeSettings() {
  dialog?.close();
}
