/** What the visitor can do in a tournament right now: register, check in, play, or wait. */

import { url, withQuery } from "../api.js";
import { formatCount, formatOrdinal } from "../format.js";
import { countdown, useNow } from "../ui/clock.js";
import { localTime, playerName } from "../ui/labels.js";
import { component, html } from "../view.js";
import { formatOf } from "./formats.js";
import { asEntrant, asNewcomer, withdrawButton } from "./registration.js";
import { awaitsRun, byeRounds, groupName, playsIn } from "./shapes.js";

/** @import { Child } from "../view.js" */
/** @import { Match, Scene, Standing, Tournament } from "./shapes.js" */
/** @typedef {{message: Child, action?: Child, exit?: Child}} Step */

/** @type {Record<string, string>} */
const EXITS = {
  withdrawn: "You have withdrawn from this tournament.",
  disqualified: "You were disqualified from this tournament.",
  banned: "You are out of this tournament, because your account is banned.",
};

export const NextStep = component((/** @type {Scene} */ scene) => {
  const step = stepOf(scene, useNow());
  return (
    step &&
    html`<section class="next-step row spread" aria-label="Your part">
      <p>${step.message}</p>
      <div class="row">${step.action}${step.exit}</div>
    </section>`
  );
});

/**
 * @param {Scene} scene
 * @param {number} now
 * @returns {Step | null}
 */
function stepOf(scene, now) {
  const { tournament, standings, visitor } = scene;
  const own = standings.find(({ player }) => player.id === visitor);
  if (tournament.status === "cancelled") return { message: "This tournament was cancelled." };
  if (!own) return asNewcomer(tournament);
  if (own.status in EXITS) return { message: EXITS[own.status] };
  if (tournament.status === "registration") return asEntrant(tournament, own, now);
  if (tournament.status === "finished" || own.status === "eliminated") {
    return { message: outcome(own) };
  }
  const step =
    formatOf(tournament).rankedBy === "attempts"
      ? nextAttempt(tournament, own, now)
      : nextMatch(scene, own, now);
  return { exit: withdrawButton(tournament), ...step };
}

/** @param {Standing} own */
function outcome({ place, group }) {
  if (!place) return "Your tournament is over. You have no place, as none of your games counted.";
  return `You finished ${formatOrdinal(place)}${group ? ` in ${groupName(group)}` : ""}.`;
}

/**
 * @param {Tournament} tournament
 * @param {Standing} own
 * @param {number} now
 * @returns {Step}
 */
function nextAttempt(tournament, own, now) {
  const left = Number(tournament.attempts) - own.attempts_used;
  if (isPast(tournament.closes_at, now)) {
    return { message: "It has closed. The last runs are being judged.", exit: null };
  }
  if (left <= 0) return { message: "You have used every attempt." };
  const message = `You have ${formatCount(left, "attempt")} left. Starting a game spends one.`;
  return { message, action: playLink(tournament) };
}

/**
 * @param {Scene} scene
 * @param {Standing} own
 * @param {number} now
 * @returns {Step}
 */
function nextMatch({ tournament, matches }, own, now) {
  const ahead = matches.filter(
    (each) => each.status !== "finished" && playsIn(each, own.player.id),
  );
  const open = ahead.find((match) => match.status === "open");
  if (open) return openMatch(tournament, open, own, now);
  if (ahead.length) return { message: "Your next match opens when earlier ones are over." };
  const round = matches.at(-1)?.round ?? 0;
  const bye = byeRounds(own, matches).includes(round) && "You have a bye in this round. ";
  if (formatOf(tournament).pairsByRound && round < Number(tournament.rounds)) {
    return { message: [bye, "You are paired again when the round is over."] };
  }
  return { message: [bye, "You have no match left. Others are still playing."], exit: null };
}

/**
 * @param {Tournament} tournament
 * @param {Match} match
 * @param {Standing} own
 * @param {number} now
 * @returns {Step}
 */
function openMatch(tournament, match, own, now) {
  const isOwn = (/** @type {Match["sides"][0]} */ side) => side.player?.id === own.player.id;
  const [mine, theirs] = isOwn(match.sides[0]) ? match.sides : match.sides.toReversed();
  const subject = ["Your match against ", theirs.player && playerName(theirs.player)];
  if (match.flag === "held") {
    return { message: [subject, " is waiting for a moderator to look at a run."] };
  }
  if (match.flag === "overdue") {
    return { message: [subject, " is overdue. The organiser will decide it."] };
  }
  if (isPast(match.deadline, now)) return { message: [subject, " has reached its deadline."] };
  const [youLose, theyLose] = awaitsRun(match)
    ? [" You lose unless your run comes within ", " They lose unless their run comes within "]
    : [" You forfeit it unless you come within ", " They forfeit it unless they come within "];
  const message = [
    [subject, " is open."],
    theirs.ready && " They are ready.",
    mine.show_up_by && [youLose, countdown(mine.show_up_by), "."],
    theirs.show_up_by && [theyLose, countdown(theirs.show_up_by), "."],
    match.deadline && [" Play it by ", localTime(match.deadline), "."],
  ];
  return { message, action: playLink(tournament) };
}

/** @param {Tournament} tournament */
function playLink({ id, mode }) {
  const href = withQuery(url`/play/${mode}`, { tournament: id });
  return html`<a class="button primary" href=${href}>Play</a>`;
}

/** @type {(moment: string | null, now: number) => boolean} */
const isPast = (moment, now) => moment !== null && Date.parse(moment) <= now;
