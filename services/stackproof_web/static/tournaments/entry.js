/** What the visitor can do in a tournament right now: register, check in, play, or wait. */

import { request, url, withQuery } from "../api.js";
import { h } from "../dom.js";
import { formatCount, formatMoment, formatOrdinal } from "../format.js";
import { currentSession, loginPath } from "../session.js";
import { actionButton } from "../ui/forms.js";
import { toast } from "../ui/states.js";
import { playsIn } from "./shapes.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./page.js" */
/** @import { Standing, Tournament } from "./shapes.js" */
/** @typedef {[message: string, ...actions: Child[]]} Prompt */

const STEPS = {
  Register: ["PUT", "registration", "You are registered."],
  Withdraw: ["DELETE", "registration", "You have withdrawn."],
  "Check in": ["PUT", "check-in", "You are checked in."],
};

/** @param {Scene} scene */
export function entryPanel(scene) {
  const { tournament } = scene;
  const own = tournament.standings.find(({ player }) => player.id === currentSession()?.id);
  const prompt =
    tournament.status === "registration" ? beforeStart(tournament, own) : afterStart(scene, own);
  if (!prompt) return null;
  const [message, ...actions] = prompt;
  return h(
    "section",
    { class: "entry row spread", "aria-label": "Your part" },
    h("p", null, message),
    actions.length > 0 && h("div", { class: "row" }, ...actions),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Standing | undefined} own
 * @returns {Prompt}
 */
function beforeStart(tournament, own) {
  /** @param {keyof typeof STEPS} name */
  function button(name) {
    const [method, what, done] = STEPS[name];
    const look =
      method === "DELETE"
        ? { class: "quiet", "data-key": name }
        : { class: "primary", "data-key": "entry" };
    // The change comes back through the event feed, like anyone else's.
    return actionButton(look, name, async () => {
      await request(method, url`/tournaments/${tournament.id}/${what}`);
      toast(done);
    });
  }
  if (own) {
    const withdraw = button("Withdraw");
    if (tournament.check_in && !own.checked_in) {
      return [
        "You are registered. Check in before the start to keep your place.",
        button("Check in"),
        withdraw,
      ];
    }
    return ["You are in. A Play button appears here when the organiser starts.", withdraw];
  }
  if (!tournament.open_registration) return ["The organiser chooses who plays in this one."];
  if (tournament.entrant_count >= tournament.max_entrants) return ["Every place is taken."];
  if (!currentSession()) {
    return [
      "Registration is open.",
      h("a", { class: "button primary", href: loginPath() }, "Log in to register"),
    ];
  }
  return ["Registration is open.", button("Register")];
}

/**
 * @param {Scene} scene
 * @param {Standing | undefined} own
 * @returns {Prompt | null}
 */
function afterStart({ tournament, matches }, own) {
  if (tournament.status === "cancelled") return ["This tournament was cancelled."];
  if (!own) return null;
  if (!["active", "eliminated"].includes(own.status))
    return [`You are out of this tournament: ${own.status}.`];
  if (tournament.status === "finished" || own.status === "eliminated") {
    return [own.place ? `You finished ${formatOrdinal(own.place)}.` : "Your tournament is over."];
  }
  const href = withQuery(url`/play/${tournament.mode}`, { tournament: tournament.id });
  const play = h("a", { class: "button primary", href, "data-key": "entry" }, "Play");
  if (tournament.format === "qualifier") {
    const left = Number(tournament.attempts) - own.attempts_used;
    if (left <= 0) return ["You have used every attempt."];
    return [`You have ${formatCount(left, "attempt")} left. Starting a game spends one.`, play];
  }
  const match = matches.find((each) => each.status === "open" && playsIn(each, own.player.id));
  if (!match) return ["You have no open match. This page will show your next one."];
  const opponent = match.sides.find((side) => side.player?.id !== own.player.id);
  const lines = [
    `Your match against ${opponent?.player?.username} is open.`,
    opponent?.ready && "They are ready.",
    match.deadline && `Play it by ${formatMoment(match.deadline)}.`,
  ];
  return [lines.filter(Boolean).join(" "), play];
}
