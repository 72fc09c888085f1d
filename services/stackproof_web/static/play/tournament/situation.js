/** A player's situation in a tournament, in words: the last result, the clock, and what comes next. */

import { useEffect, useState } from "preact/hooks";
import {
  formatMeasure,
  formatMoment,
  formatOrdinal,
  formatTime,
  rankedValue,
} from "../../format.js";
import { currentSession } from "../../session.js";
import { markedName } from "../../ui/labels.js";
import { component, html } from "../../view.js";
import { describeProgress } from "../cards.js";
import { msUntil } from "./feed.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Match } from "../../tournaments/shapes.js" */
/** @import { Entry, Notice } from "./feed.js" */

/** @type {Record<string, string>} */
const UNPLAYED_WINS = {
  no_show: "who did not come",
  abandoned: "who did not come to the next game",
  forfeit: "by forfeit",
  deadline: "at the deadline",
  organiser: "by the organiser’s ruling",
};

/** @param {{id: string} | null | undefined} player */
const isMe = (player) => player?.id === currentSession()?.id;

/** The time left, counting down. */
const Clock = component((/** @type {{until: string}} */ { until }) => {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return html`<b class="figure" role="timer">${formatTime(msUntil(until) + 999, 0)}</b>`;
});

/** Who has to come by when, and what happens otherwise. @param {Entry} entry */
export function showUpClock({ match, opponent, phase, ticket }) {
  const late = match?.sides.find((side) => side.show_up_by);
  if (!late?.show_up_by) return null;
  const clock = Clock({ until: late.show_up_by });
  const name = opponent && markedName(opponent);
  if (phase === "awaiting_result")
    return html`${name}’s run must come within ${clock}, or you win the game.`;
  if (ticket && isMe(late.player))
    return html`${name} has finished. Your run must come within ${clock}.`;
  return isMe(late.player)
    ? html`${name} is ready. Be ready within ${clock}, or you forfeit the match.`
    : html`${name} has ${clock} to come, or you win the match.`;
}

/** @param {Entry} entry @param {Notice[]} notices @param {Mode} mode */
export function situation(entry, notices, mode) {
  const { match, last_match, message } = entry;
  const latest = match?.games.length ? match : last_match;
  const clock = showUpClock(entry);
  // The match says by itself that an outage voided a game, even to a page opened later.
  const news = notices.filter(({ type, cause }) => !(type === "game_voided" && cause === "outage"));
  const place = placeLine(entry);
  const isFinal = place && entry.tournament.status === "finished";
  const isSaid = isFinal || clock || notices.some((notice) => notice.message.startsWith(message));
  const deadline = entry.can_play && match?.deadline;
  return html`<div class="situation" role="status">
    ${latest && matchResult(latest, mode)}
    ${news.map((notice) => html`<p class="notice warn">${notice.message}</p>`)}
    ${place}
    ${!isSaid && html`<p>${message}</p>`}
    ${clock && html`<p class="notice info">${clock}</p>`}
    ${deadline && html`<p class="muted">The match must be played by ${formatMoment(deadline)}.</p>`}
  </div>`;
}

/** Whether the run that was just played counted. @param {Entry} entry @param {any} record */
export function whetherCounted({ last_run: run }, record) {
  if (!record || run?.run_id !== record.id) return null;
  if (run.counts) return html`<p class="notice good">This run counted for the tournament.</p>`;
  const { code, detail } = run.not_counted ?? {};
  const verb = code === "held" ? "does not count yet" : "did not count";
  return html`<p class="notice bad"><b>This run ${verb} for the tournament.</b> ${detail}</p>`;
}

/** @param {Entry} entry */
function placeLine({ place, phase, tournament, last_run, last_match }) {
  if (!place || ["out", "cancelled"].includes(phase) || !(last_run || last_match)) return null;
  const isOver = tournament.status === "finished";
  if (isOver && place === 1) return html`<p class="situation-headline">You won the tournament!</p>`;
  const verb = isOver ? "finished" : "are";
  return html`<p>You ${verb} <b>${formatOrdinal(place)}</b> in this tournament.</p>`;
}

/** @param {Match} match @param {Mode} mode */
function matchResult(match, mode) {
  const mine = match.sides.find((side) => isMe(side.player));
  const theirs = match.sides.find((side) => side !== mine);
  if (!mine || !theirs?.player) return null;
  const name = markedName(theirs.player);
  const score = `${mine.wins}–${theirs.wins}`;
  const game = match.games.at(-1);
  const gameLine = game && gameResult(game, name);
  const isOver = match.status === "finished";
  return [
    isOver && html`<p class="situation-headline">${matchHeadline(match, name, score)}</p>`,
    gameLine && html`<p class=${isOver ? "" : "situation-headline"}>${gameLine}</p>`,
    game && game.status !== "void" && runFigures(game, mode),
    !isOver &&
      match.best_of > 1 &&
      html`<p>You and ${name} are at ${score}, best of ${match.best_of}.</p>`,
  ];
}

/** @param {Match} match @param {string} name @param {string} score */
function matchHeadline({ winner, decided_by }, name, score) {
  if (!winner) return `You and ${name} both forfeited the match.`;
  const how = UNPLAYED_WINS[decided_by ?? ""];
  if (isMe(winner)) return `You won the match against ${name}, ${how ?? score}.`;
  return `${name} won the match, ${how?.replace("who did", "because you did") ?? score}.`;
}

/** @param {Match["games"][number]} game @param {string} name */
function gameResult({ number, status, winner, void_cause }, name) {
  if (winner && status !== "void") return `${isMe(winner) ? "You" : name} won game ${number}.`;
  if (status === "tied") return `Game ${number} was a tie, and is played again.`;
  if (status !== "void") return null;
  return void_cause === "outage"
    ? `Game ${number} is played again: the server was down or behind, which could have changed it.`
    : `Game ${number} was declared void.`;
}

/** Both players' results, once the game is decided. @param {Match["games"][number]} game @param {Mode} mode */
function runFigures({ runs, status }, mode) {
  if (status === "playing") return null;
  const rows = runs.map((run) => {
    const isUnfinished = mode.ranked_by !== "score" && run.result?.end !== "completed";
    const figure =
      run.result &&
      (isUnfinished
        ? `Unfinished, ${describeProgress(run.result)}`
        : formatMeasure(mode.ranked_by, rankedValue(mode.ranked_by, run)));
    const note = run.not_counted && ` (${run.not_counted.code})`;
    const name = isMe(run.player) ? "You" : markedName(run.player);
    return html`<div><dt>${name}</dt><dd class="figure">${figure || "No run"}${note}</dd></div>`;
  });
  return html`<dl class="situation-runs">${rows}</dl>`;
}
