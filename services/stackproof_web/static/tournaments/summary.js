/** A tournament in words: its name, its description, its terms and its podium. */

import { url } from "../api.js";
import { formatCode, formatCount, formatNumber, formatSentence } from "../format.js";
import { heading, localTime, playerLink, userParagraphs, userText } from "../ui/labels.js";
import { place } from "../ui/table.js";
import { html } from "../view.js";
import { formatOf } from "./formats.js";
import { statusBadge } from "./shapes.js";

/** @import { Child } from "../view.js" */
/** @import { Scene, Standing, Tournament } from "./shapes.js" */

const MOST_NAMES_A_PLACE = 8;

/** @param {Scene} scene */
export function summary({ tournament, standings, mode, visitor }) {
  const { organiser, co_organisers, description, start_problem } = tournament;
  const organisers = [organiser, ...co_organisers].map((player, index) => [
    index > 0 && ", ",
    playerLink(player),
  ]);
  const isRunByVisitor = [organiser, ...co_organisers].some(({ id }) => id === visitor);
  const byline = html`<span class="row">
    ${statusBadge(tournament)}
    <span>Organised by ${organisers}</span>
    ${isRunByVisitor && html`<a class="button small" href=${url`/admin/tournaments/${tournament.id}`}>Manage</a>`}
  </span>`;
  const terms = [
    ...entryTerms(tournament),
    ...playTerms(tournament),
    ...seriesTerms(tournament),
  ].map(
    ([name, value]) => value && html`<div><dt class="eyebrow">${name}</dt><dd>${value}</dd></div>`,
  );
  return [
    heading(`${mode.name} · ${formatOf(tournament).name}`, userText(tournament.name), byline),
    description && userParagraphs(description),
    html`<dl class="terms">${terms}</dl>`,
    start_problem &&
      html`<p class="notice warn">It could not start on time. ${formatSentence(start_problem)}</p>`,
    // Places are within a group, so groups have no podium between them.
    tournament.status === "finished" && !tournament.groups && podium(standings),
  ];
}

/** @typedef {(tournament: Tournament) => [name: string, value: Child][]} Terms */

/** @type {Terms} */
function entryTerms(tournament) {
  const { entrant_count, max_entrants, starts_at, started_at, closes_at } = tournament;
  const isUpcoming = tournament.status === "registration";
  const limit = isUpcoming && tournament.open_registration && ` of ${formatNumber(max_entrants)}`;
  const { check_in, check_in_opens_at: opens } = tournament;
  return [
    ["Players", [formatNumber(entrant_count), limit]],
    [
      "Check-in",
      isUpcoming && check_in && (opens ? ["From ", localTime(opens)] : "Before the start"),
    ],
    ["Starts", isUpcoming && starts_at && localTime(starts_at)],
    ["Started", started_at && localTime(started_at)],
    ["Closes", closes_at && localTime(closes_at)],
    ["Late entry", tournament.late_entry && "Allowed"],
    ["Division", { open: null, human: "Humans", bot: "Bots" }[tournament.division]],
    ["Bots", tournament.division === "open" && tournament.allow_bots && "May enter"],
  ];
}

/** @type {Terms} */
function playTerms(tournament) {
  const { best_of, best_of_by_round, match_minutes, show_up_minutes } = tournament;
  const exceptions = Object.entries(best_of_by_round ?? {}).map(
    ([round, games]) => ` · ${roundName(round)}: best of ${games}`,
  );
  return [
    ["Groups", tournament.groups],
    ["Matches", best_of && [`Best of ${best_of}`, exceptions]],
    ["Attempts", tournament.attempts],
    ["Rounds", tournament.rounds],
    ["Pieces", tournament.seeds === "shared" ? "Same for both" : "Own for each"],
    ["Time a match", match_minutes ? formatCount(match_minutes, "minute") : null],
    ["Time to show up", show_up_minutes ? formatCount(show_up_minutes, "minute") : null],
    ["Proof of pace", tournament.require_paced && "Required"],
    ["Ratings", !tournament.rated && "Unrated"],
  ];
}

/** @type {Terms} */
function seriesTerms({ from, season, season_name, repeat, next }) {
  const link = (/** @type {string} */ id, /** @type {string} */ text) =>
    html`<a href=${url`/tournaments/${id}`}>${text}</a>`;
  return [
    ["Qualifying", from && link(from.tournament, `Top ${from.top} of an earlier stage`)],
    [
      "Season",
      season && html`<a href=${url`/seasons/${season}`}>${userText(season_name ?? "")}</a>`,
    ],
    ["Repeats", repeat && [formatCode(repeat), next && [" · ", link(next, "The next one")]]],
  ];
}

/**
 * "2" as "Round 2", and "semi_final" as "Semi-final".
 * @param {string} round
 */
function roundName(round) {
  return Number(round) ? `Round ${round}` : formatCode(round.replace("_", "-"));
}

/**
 * A step for each of the first three places, however many players share it.
 * @param {Standing[]} standings
 */
function podium(standings) {
  const steps = [1, 2, 3].flatMap((number) => {
    const sharers = standings.filter((row) => row.place === number);
    const unnamed = sharers.length - MOST_NAMES_A_PLACE;
    if (!sharers.length) return [];
    return html`<li>
      ${place(number)}
      <div class="podium-names">
        ${sharers.slice(0, MOST_NAMES_A_PLACE).map((row) => playerLink(row.player))}
        ${unnamed > 0 && html`<span class="muted">and ${formatNumber(unnamed)} more</span>`}
      </div>
    </li>`;
  });
  return steps.length > 0 && html`<ol class="podium" aria-label="Podium">${steps}</ol>`;
}
