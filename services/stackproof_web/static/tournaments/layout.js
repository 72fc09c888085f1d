/** Where an elimination bracket's matches go. It knows nothing of the page. */

/** @import { Match } from "./shapes.js" */
/**
 * @typedef {{title: string, matches: Match[]}} Round
 * @typedef {{title: string, rounds: Round[]}} Section
 * @typedef {{match: Match, column: number, row: number, feeders: Placed[]}} Placed
 */

/**
 * One bracket's matches, by round.
 * @param {Match[]} matches
 * @param {string} bracket
 * @param {(round: number, roundsAfter: number) => string} name
 * @returns {Round[]}
 */
export function roundsOf(matches, bracket, name) {
  const own = matches.filter((match) => match.bracket === bracket);
  // Byes can empty a whole round of the losers' bracket.
  const numbers = [...new Set(own.map((match) => match.round))].sort((a, b) => a - b);
  return numbers.map((round, index) => ({
    title: name(round, numbers.length - 1 - index),
    matches: own.filter((match) => match.round === round),
  }));
}

/**
 * Each round is a column. A match that nothing feeds takes the next free row, and any other sits
 * level with the middle of its feeders, so byes leave no gaps and no lines cross.
 * @param {Round[]} rounds
 * @returns {{placed: Placed[], rows: number}}
 */
export function arrange(rounds) {
  const unplaced = new Map(
    rounds.flatMap(({ matches }, column) => matches.map((match) => [match.id, { match, column }])),
  );
  /** @type {Placed[]} */
  const placed = [];
  let rows = 0;

  /** @type {(id: string) => Placed[]} */
  function put(id) {
    const entry = unplaced.get(id);
    if (!entry) return [];
    unplaced.delete(id);
    const feeders = entry.match.sides.flatMap(({ source }) =>
      source?.takes === "winner" ? put(source.match) : [],
    );
    const middle = feeders.reduce((sum, feeder) => sum + feeder.row, 0) / feeders.length;
    const spot = { ...entry, feeders, row: feeders.length ? middle : rows++ };
    placed.push(spot);
    return [spot];
  }

  for (const round of rounds.toReversed()) {
    for (const match of round.matches) put(match.id);
  }
  return { placed: placed.sort((a, b) => a.column - b.column || a.row - b.row), rows };
}

/**
 * The round to begin with: all of a small bracket, and of a large one the part still in play.
 * @param {Round[]} rounds
 */
export function openingRound(rounds) {
  /** @param {number} most */
  const firstWithin = (most) => rounds.findLastIndex(({ matches }) => matches.length > most) + 1;
  if (firstWithin(16) === 0) return 0;
  const inPlay = rounds.findIndex(({ matches }) =>
    matches.some(({ status }) => status !== "finished"),
  );
  return inPlay < 0 ? firstWithin(8) : Math.min(inPlay, firstWithin(8));
}
