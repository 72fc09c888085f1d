/** One line that says the latest thing to happen, or that the page has lost its connection. */

import { playerName } from "../ui/labels.js";
import { classes, html } from "../view.js";

/** @import { ApiError } from "../api.js" */
/** @import { Child } from "../view.js" */
/** @import { FeedEvent } from "./shapes.js" */

/** @type {Record<string, (name: Child, match: string, game: number | null) => Child>} */
const NEWS = {
  entered: (name) => [name, " entered"],
  withdrew: (name) => [name, " withdrew"],
  checked_in: (name) => [name, " checked in"],
  edited: () => "The organiser changed the details",
  started: () => "The tournament has started",
  round_paired: () => "The next round is paired",
  bye: (name) => [name, " has a bye"],
  attempt_began: (name) => [name, " began an attempt"],
  game_began: (_, match, game) => `Game ${game} of ${match} began`,
  game_finished: (name, match, game) => [name, ` won game ${game} of ${match}`],
  game_tied: (_, match, game) => `Game ${game} of ${match} was tied`,
  game_voided: (_, match, game) => `Game ${game} of ${match} will be played again`,
  run_held: () => "A run is waiting for a moderator",
  match_finished: (name, match) => [name, ` won ${match}`],
  result_undone: (_, match) => `The result of ${match} was undone`,
  disqualified: (name) => [name, " was disqualified"],
  reinstated: (name) => [name, " was reinstated"],
  finished: () => "The tournament is over",
  cancelled: () => "The tournament was cancelled",
};

/**
 * Whether a spectator would care about it.
 * @param {FeedEvent} event
 */
export function isNews({ type }) {
  return type in NEWS;
}

/**
 * @param {FeedEvent | undefined} news
 * @param {ApiError | null} outage
 */
export function ticker(news, outage) {
  const text = outage ? whyStopped(outage) : news ? describe(news) : "Updates by itself";
  return html`<p class=${classes("ticker", outage && "warn")} role="status">${text}</p>`;
}

/** @param {FeedEvent} event */
function describe({ type, player, match_number, game }) {
  return NEWS[type](player ? playerName(player) : "Nobody", `match ${match_number}`, game);
}

/** @param {ApiError} outage */
function whyStopped({ isTemporary, retryAfter }) {
  if (!isTemporary) return "This page has stopped updating. Reload it.";
  return retryAfter ? "The server is busy. Trying again…" : "Connection lost. Trying again…";
}
