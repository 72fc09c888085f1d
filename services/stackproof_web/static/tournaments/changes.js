/** Applying what an event says has changed. Whatever did not change stays the same object. */

/** @import { Player } from "../ui/labels.js" */
/** @import { Changes, FeedEvent, Match, Snapshot, Standing } from "./shapes.js" */

/**
 * @param {Snapshot} snapshot
 * @param {FeedEvent} event
 */
export function applyEvent(snapshot, { changes, player }) {
  return withCurrentName(changes ? withChanges(snapshot, changes) : snapshot, player);
}

/**
 * @param {Snapshot} snapshot
 * @param {Changes} changes
 * @returns {Snapshot}
 */
function withChanges({ tournament, standings, matches }, changes) {
  return {
    tournament: changes.tournament ? { ...tournament, ...changes.tournament } : tournament,
    standings: changedStandings(standings, changes),
    matches: changedMatches(matches, changes),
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
 * A deletion or a new name is not among an event's changes. It shows in the player that it names.
 * @param {Snapshot} snapshot
 * @param {Player | null} player
 * @returns {Snapshot}
 */
function withCurrentName(snapshot, player) {
  const known = snapshot.standings.find((row) => row.player.id === player?.id)?.player;
  if (!player || !known || known.username === player.username) return snapshot;
  const current = { ...known, username: player.username };
  return JSON.parse(JSON.stringify(snapshot), (_, value) =>
    value?.id === player.id ? current : value,
  );
}
