/** Asking the moderators to look at a run. */

import { post, url } from "../api.js";
import { currentSession, loginPath } from "../session.js";
import { html } from "../view.js";
import { closeButton, field, form, openDialog } from "./forms.js";
import { toast } from "./states.js";

/** @import { Player } from "./labels.js" */

/**
 * Reasons that were typed and not sent, by run, so that closing the dialog loses nothing.
 * @type {Map<string, string>}
 */
const drafts = new Map();

/**
 * Nothing, for the visitor's own run.
 * @param {string} runId
 * @param {Player} owner
 */
export function reportButton(runId, owner) {
  if (owner.id === currentSession()?.id) return null;
  const title = `Report ${owner.username}’s run`;
  const open = () =>
    openDialog(title, (close) => (currentSession() ? reasonForm(runId, close) : askToLogIn(close)));
  return html`<button type="button" class="quiet small report" aria-label=${title} onClick=${open}>
    Report
  </button>`;
}

/**
 * @param {string} runId
 * @param {() => void} close
 */
function reasonForm(runId, close) {
  /** @param {{currentTarget: HTMLTextAreaElement}} event */
  const keep = (event) => drafts.set(runId, event.currentTarget.value);
  return form(
    {
      action: "Send report",
      beside: closeButton(close),
      async submit({ reason }) {
        await post(url`/runs/${runId}/reports`, { reason });
        drafts.delete(runId);
        close();
        toast("Thank you. The run is in the moderators’ queue.");
      },
    },
    field(
      "What looks wrong?",
      html`<textarea name="reason" rows="4" maxlength="500" required
        defaultValue=${drafts.get(runId)} onInput=${keep} />`,
      "Its inputs are already proven legal. Say why you doubt that this player made them.",
    ),
  );
}

/** @param {() => void} close */
function askToLogIn(close) {
  return html`<p>Reports carry your name, so you need to log in first.</p>
    <div class="row"><a class="button primary" href=${loginPath()}>Log in</a>${closeButton(close)}</div>`;
}
