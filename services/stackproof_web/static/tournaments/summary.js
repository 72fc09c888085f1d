/** A tournament in words: its terms, its podium, and the latest thing to happen. */

import { url } from "../api.js";
import { h } from "../dom.js";
import { formatCode, formatCount, formatMoment, formatNumber } from "../format.js";
import { heading, playerLink } from "../ui/labels.js";
import { place } from "../ui/table.js";
import { statusBadge } from "./shapes.js";

/** @import { Child } from "../dom.js" */
/** @import { Scene } from "./page.js" */
/** @import { FeedEvent, Tournament } from "./shapes.js" */

const MOST_ON_PODIUM = 4;

/** @param {Scene} scene */
export function summary({ tournament, mode }) {
  const byline = h(
    "span",
    { class: "row" },
    statusBadge(tournament),
    h("span", null, "Organised by ", playerLink(tournament.organiser)),
  );
  return [
    heading(
      `${mode.name} · ${formatCode(tournament.format)}`,
      h("bdi", null, tournament.name),
      byline,
    ),
    h(
      "dl",
      { class: "terms" },
      terms(tournament).map(
        ([name, value]) =>
          value && h("div", null, h("dt", { class: "eyebrow" }, name), h("dd", null, value)),
      ),
    ),
    tournament.status === "finished" && podium(tournament),
  ];
}

/**
 * @param {Tournament} tournament
 * @returns {[name: string, value: Child][]}
 */
function terms(tournament) {
  const { best_of, match_minutes, closes_at, from, entrant_count, max_entrants } = tournament;
  const isFilling = tournament.status === "registration" && tournament.open_registration;
  return [
    [
      "Players",
      formatNumber(entrant_count) + (isFilling ? ` of ${formatNumber(max_entrants)}` : ""),
    ],
    ["Matches", best_of && `Best of ${best_of}`],
    ["Attempts", tournament.attempts],
    ["Rounds", tournament.rounds],
    ["Pieces", tournament.seeds === "shared" ? "Same for both" : "Own for each"],
    ["Time a match", match_minutes && formatCount(match_minutes, "minute")],
    ["Closes", closes_at && formatMoment(closes_at)],
    ["Division", { open: null, human: "Humans", bot: "Bots" }[tournament.division]],
    ["Proof of pace", tournament.require_paced && "Required"],
    [
      "Seeded from",
      from && h("a", { href: url`/tournaments/${from.tournament}` }, `An earlier top ${from.top}`),
    ],
  ];
}

/** @param {Tournament} tournament */
function podium({ standings }) {
  const top = standings.filter((row) => row.place && row.place <= 3);
  if (!top.length || top.length > MOST_ON_PODIUM) return null;
  const steps = top.map((row) => h("li", null, place(row.place), playerLink(row.player)));
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}

/**
 * The last of these events that a spectator would care about, if any.
 * @param {FeedEvent[]} events
 */
export function headline(events) {
  return events.map(describe).findLast(Boolean);
}

/** @param {FeedEvent} event */
function describe({ type, player, match_number, game }) {
  const [name, match] = [player?.username ?? "Nobody", `match ${match_number}`];
  return {
    entered: `${name} entered`,
    withdrew: `${name} withdrew`,
    checked_in: `${name} checked in`,
    started: "The tournament has started",
    round_paired: "The next round is paired",
    attempt_began: `${name} began an attempt`,
    game_began: `Game ${game} of ${match} began`,
    game_finished: `${name} won game ${game} of ${match}`,
    game_tied: `Game ${game} of ${match} was tied`,
    game_voided: `Game ${game} of ${match} will be played again`,
    match_finished: `${name} won ${match}`,
    result_undone: `The result of ${match} was undone`,
    disqualified: `${name} was disqualified`,
    finished: "The tournament is over",
    cancelled: "The tournament was cancelled",
  }[type];
}
