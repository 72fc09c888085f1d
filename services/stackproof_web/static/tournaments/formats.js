/** What differs between tournament formats. No other file names one. */

import { formatCode } from "../format.js";
import { roundsOf } from "./layout.js";

/** @import { Section } from "./layout.js" */
/** @import { Match, Tournament } from "./shapes.js" */
/**
 * @typedef {object} Format
 * @property {string} name
 * @property {"attempts" | "points" | "wins"} rankedBy Chooses the columns of the standings.
 * @property {(matches: Match[]) => Section[]} [brackets] Without it, matches are listed by round.
 * @property {boolean} [pairsByRound] A round's matches exist only once the last round is over.
 */

export const DEFAULT_FORMAT = "single_elimination";

const FROM_THE_END = ["Final", "Semi-finals", "Quarter-finals"];

/** @type {Record<string, Format>} */
const FORMATS = {
  qualifier: { name: "Qualifier", rankedBy: "attempts" },
  round_robin: { name: "Round robin", rankedBy: "points" },
  swiss: { name: "Swiss", rankedBy: "points", pairsByRound: true },
  single_elimination: {
    name: "Single elimination",
    rankedBy: "wins",
    brackets: (matches) => [
      {
        title: "Bracket",
        rounds: roundsOf(
          matches,
          "winners",
          (round, left) => FROM_THE_END[left] ?? `Round ${round}`,
        ),
      },
      { title: "Third place", rounds: roundsOf(matches, "third_place", () => "Play-off") },
    ],
  },
  double_elimination: {
    name: "Double elimination",
    rankedBy: "wins",
    brackets: (matches) => [
      {
        title: "Winners’ bracket",
        rounds: [
          ...roundsOf(matches, "winners", endingIn("Winners’ final")),
          ...roundsOf(matches, "grand_final", (round) => (round === 1 ? "Grand final" : "Reset")),
        ],
      },
      { title: "Losers’ bracket", rounds: roundsOf(matches, "losers", endingIn("Losers’ final")) },
    ],
  },
};

/**
 * A format that the server has gained since this page loaded is shown as a table of points.
 * @param {Pick<Tournament, "format">} tournament
 * @returns {Format}
 */
export function formatOf({ format }) {
  return FORMATS[format] ?? { name: formatCode(format), rankedBy: "points" };
}

/**
 * @param {string} final
 * @returns {(round: number, left: number) => string}
 */
function endingIn(final) {
  return (round, left) => (left ? `Round ${round}` : final);
}
