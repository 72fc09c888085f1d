/** One match, as a card in a bracket or a round. */

import { formatCode } from "../format.js";
import { countdown } from "../ui/clock.js";
import { botBadge, nameOf } from "../ui/labels.js";
import { classes, component, html } from "../view.js";
import { awaitsRun, playsIn } from "./shapes.js";

/** @import { Match, Scene, Side } from "./shapes.js" */

/** The word over a finished card. A match that was simply played out needs none. @type {Record<string, string>} */
const DECISIONS = { games: "", organiser: "awarded" };

/**
 * @param {Match} match
 * @param {Pick<Scene, "highlighted" | "openMatch">} scene
 */
export function matchCard(match, { highlighted, openMatch }) {
  return MatchCard({
    key: match.id,
    match,
    highlighted: playsIn(match, highlighted) ? highlighted : "",
    openMatch,
  });
}

/** @typedef {{match: Match, highlighted: string, openMatch: (id: string) => void}} Props */
const MatchCard = component(
  (/** @type {Props} */ { match, highlighted, openMatch }) => {
    const { status } = match;
    const flag = status === "cancelled" ? null : match.flag;
    // Its name is its own text, with the words that the layout stands for added.
    return html`<button type="button" class=${classes("match", highlighted && "followed")}
      data-status=${status} data-flag=${flag} onClick=${() => openMatch(match.id)}>
      ${spoken(`Match ${match.number}:`)}
      <span class="match-tag"><span aria-hidden="true">${match.number}</span><em>${flag ?? note(match)}</em></span>
      ${match.sides.map((side) => sideRow(side, match, highlighted))}
      ${match.winner && spoken(`won by ${nameOf(match.winner)}`)}
    </button>`;
  },
  { onlyOnChange: true },
);

/** @param {string} text */
function spoken(text) {
  return html`<span class="visually-hidden">${text}</span>`;
}

/** @param {Match} match */
function note(match) {
  const { status, sides, games, decided_by } = match;
  if (status === "cancelled") return status;
  if (status !== "open") return decided_by && (DECISIONS[decided_by] ?? formatCode(decided_by));
  const due = sides.find((side) => side.show_up_by)?.show_up_by;
  if (due) return [countdown(due), awaitsRun(match) ? " for a run" : " to show up"];
  return games.at(-1)?.status === "playing" ? "live" : "open";
}

/**
 * @param {Side} side
 * @param {Match} match
 * @param {string} highlighted
 */
function sideRow(side, match, highlighted) {
  const { player } = side;
  const { status } = match;
  const won = player && player.id === match.winner?.id;
  const look = classes(
    "match-side",
    !player && "vacant",
    status === "finished" && (won ? "won" : "lost"),
    status === "open" && side.show_up_by && "awaited",
    player?.id === highlighted && "followed",
  );
  const hasScore = player && (status === "open" || match.games.length > 0);
  const name = sideName(side, match);
  return html`<span class=${look}>
    ${side === match.sides[1] && spoken("against")}
    <small aria-hidden="true">${side.seed}</small>
    <span class="match-name"><bdi title=${name}>${name}</bdi>${player && botBadge(player)}</span>
    <b>${hasScore ? side.wins : won && "W"}</b>
  </span>`;
}

/**
 * @param {Side} side
 * @param {Match} match
 */
export function sideName({ player, source, seed }, match) {
  if (player) return nameOf(player);
  if (seed && !source) return `Seed ${seed}`;
  if (!source || match.status === "finished") return "Nobody";
  return `${formatCode(source.takes)} of ${source.number}`;
}
