/** Entering a tournament, checking in and leaving. Each change comes back through the event feed. */

import { request, url } from "../api.js";
import { currentSession, loginPath } from "../session.js";
import { actionButton, closeButton, form, openDialog } from "../ui/forms.js";
import { localTime } from "../ui/labels.js";
import { toast } from "../ui/states.js";
import { html } from "../view.js";

/** @import { Step } from "./next-step.js" */
/** @import { Standing, Tournament } from "./shapes.js" */

/**
 * @param {Tournament} tournament
 * @returns {Step | null}
 */
export function asNewcomer(tournament) {
  const isUpcoming = tournament.status === "registration";
  if (!isUpcoming && !(tournament.accepts_entries && tournament.open_registration)) return null;
  if (!tournament.open_registration)
    return { message: "The organiser chooses who plays in this one." };
  if (tournament.entrant_count >= tournament.max_entrants)
    return { message: "Every place is taken." };
  return {
    message: isUpcoming ? "Registration is open." : "It has started, and you can still join.",
    action: currentSession()
      ? confirmButton("Register", tournament, "registration", "You are registered.")
      : html`<a class="button primary" href=${loginPath()}>Log in to register</a>`,
  };
}

/**
 * Before the start.
 * @param {Tournament} tournament
 * @param {Standing} own
 * @param {number} now
 * @returns {Step}
 */
export function asEntrant(tournament, own, now) {
  const { check_in, check_in_opens_at, starts_at } = tournament;
  const exit = withdrawButton(tournament);
  if (!check_in || own.checked_in) {
    const start = starts_at ? ["at ", localTime(starts_at)] : "when the organiser starts";
    return { message: ["You are in. A Play button appears here ", start, "."], exit };
  }
  if (check_in_opens_at && now < Date.parse(check_in_opens_at)) {
    const opening = localTime(check_in_opens_at);
    return {
      message: ["You are registered. To keep your place, check in from ", opening, "."],
      exit,
    };
  }
  return {
    message: "You are registered. Check in before the start to keep your place.",
    action: confirmButton("Check in", tournament, "check-in", "You are checked in."),
    exit,
  };
}

/**
 * After the start it asks first, because the player cannot take it back.
 * @param {Tournament} tournament
 */
export function withdrawButton({ id, started_at }) {
  async function withdraw() {
    await request("DELETE", url`/tournaments/${id}/registration`);
    toast("You have withdrawn.");
  }
  async function ask() {
    openDialog("Withdraw from this tournament?", (close) =>
      form(
        {
          action: "Withdraw for good",
          tone: "danger",
          beside: closeButton(close, "Keep playing"),
          submit: () => withdraw().then(close),
        },
        html`<p>You forfeit any open match and play no more games in it.</p>`,
      ),
    );
  }
  return actionButton({ class: "quiet" }, "Withdraw", started_at ? ask : withdraw);
}

/**
 * @param {string} text
 * @param {Tournament} tournament
 * @param {"registration" | "check-in"} what
 * @param {string} confirmation
 */
function confirmButton(text, { id }, what, confirmation) {
  return actionButton({ class: "primary" }, text, async () => {
    await request("PUT", url`/tournaments/${id}/${what}`);
    toast(confirmation);
  });
}
