/** Asking the moderators to look at a run. */

import { post, url } from "../api.js";
import { h } from "../dom.js";
import { currentSession, loginPath } from "../session.js";
import { closeButton, field, form, openDialog } from "./forms.js";
import { toast } from "./states.js";

/**
 * @param {string} runId
 * @param {string} [username] Whose run it is.
 */
export function reportButton(runId, username) {
  const title = username ? `Report ${username}’s run` : "Report this run";
  const onclick = () =>
    openDialog(title, (close) => (currentSession() ? reasonForm(runId, close) : askToLogIn(close)));
  return h(
    "button",
    { type: "button", class: "quiet small report", "aria-label": title, onclick },
    "Report",
  );
}

/**
 * @param {string} runId
 * @param {() => void} close
 */
function reasonForm(runId, close) {
  return form(
    {
      action: "Send report",
      beside: closeButton(close),
      async submit({ reason }) {
        await post(url`/runs/${runId}/reports`, { reason });
        close();
        toast("Thank you. The run is in the moderators’ queue.");
      },
    },
    field(
      "What looks wrong?",
      h("textarea", { name: "reason", rows: 4, required: true, maxlength: 500 }),
      "Its inputs are already proven legal. Say why you doubt that this player made them.",
    ),
  );
}

/** @param {() => void} close */
function askToLogIn(close) {
  const logIn = h("a", { class: "button primary", href: loginPath() }, "Log in");
  return [
    h("p", null, "Reports carry your name, so you need to log in first."),
    h("div", { class: "row" }, logIn, closeButton(close)),
  ];
}
