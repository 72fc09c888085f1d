/** Applying what an event says has changed. Whatever did not change stays the same object. */

/** @import { Changes, Match, Snapshot, Standing } from "./shapes.js" */

/**
 * @param {Snapshot} snapshot
 * @param {Changes} changes
 * @returns {Snapshot}
 */
export function applyChanges({ tournament, standings, matches }, changes) {
  return {
    tournament: changes.tournament ? { ...tournament, ...changes.tournament } : tournament,
    standings: changedStandings(standings, changes),
    matches: withNewNames(changedMatches(matches, changes), changes),
  };
}

/**
 * @param {Standing[]} standings
 * @param {Changes} changes
 */
function changedStandings(standings, { standings: changed, order }) {
  if (!changed && !order) return standings;
  const rows = new Map(standings.map((row) => [row.player.id, row]));
  for (const [id, fields] of Object.entries(changed ?? {})) {
    if (fields) rows.set(id, /** @type {Standing} */ ({ ...rows.get(id), ...fields }));
    else rows.delete(id);
  }
  if (!order) return [...rows.values()];
  const bySeed = new Map([...rows.values()].map((row) => [row.seed, row]));
  return order.flatMap((seed) => bySeed.get(seed) ?? []);
}

/**
 * @param {Match[]} matches
 * @param {Changes} changes
 */
function changedMatches(matches, { matches: changed, removed_matches: removed }) {
  if (!changed && !removed) return matches;
  const byId = new Map(matches.map((match) => [match.id, match]));
  for (const id of removed ?? []) byId.delete(id);
  for (const match of changed ?? []) byId.set(match.id, match);
  return [...byId.values()].sort((a, b) => a.number - b.number);
}

/**
 * A player's new name, or their deletion, comes in their row alone, and not in each of their matches.
 * @param {Match[]} matches
 * @param {Changes} changes
 */
function withNewNames(matches, { standings = {} }) {
  if (!Object.values(standings).some((row) => row?.player)) return matches;
  /** @param {any} value */
  const renamed = (value) => standings[value?.id]?.player;
  return matches.map((match) =>
    match.players.some(renamed)
      ? JSON.parse(JSON.stringify(match), (_, value) => renamed(value) ?? value)
      : match,
  );
}
