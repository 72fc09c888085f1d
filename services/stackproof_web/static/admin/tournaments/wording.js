/** Players and matches within a sentence. */

import { formatNumber } from "../../format.js";
import { sideName } from "../../tournaments/match-card.js";
import { nameOf } from "../../ui/labels.js";

const MOST_NAMES = 12;

/** @param {import("../../ui/labels.js").Player[]} players */
export function namesOf(players) {
  const rest = players.length - MOST_NAMES;
  const named = players.slice(0, MOST_NAMES).map(nameOf).join(", ");
  return rest > 0 ? `${named} and ${formatNumber(rest)} more` : named;
}

/**
 * "Match 3: ada against bob".
 * @param {import("../../tournaments/shapes.js").Match} match
 */
export function matchName(match) {
  return `Match ${match.number}: ${match.sides.map((side) => sideName(side, match)).join(" against ")}`;
}
