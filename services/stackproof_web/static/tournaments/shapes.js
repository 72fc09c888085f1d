/** The API's tournament JSON, and what the pages call its parts. */

import { badge } from "../ui/labels.js";

/** @import { Player, Run } from "../ui/labels.js" */
/**
 * @typedef {object} Ruling
 * @property {string} status
 * @property {boolean} counts
 * @property {{code: string, detail: string} | null} not_counted
 * @typedef {Run & Ruling & {player: Player, run_id: string}} GameRun
 *
 * @typedef {object} Standing
 * @property {number | null} place
 * @property {Player} player
 * @property {number} seed
 * @property {number | null} group
 * @property {string} status
 * @property {boolean} checked_in
 * @property {boolean} left_out
 * @property {boolean} qualified
 * @property {string | null} flag
 * @property {number} wins
 * @property {number} losses
 * @property {number} byes
 * @property {number} points
 * @property {Record<string, number>} tie_breaks
 * @property {number} attempts_used
 * @property {GameRun | null} best
 *
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} mode
 * @property {string} format
 * @property {"registration" | "running" | "finished" | "cancelled"} status
 * @property {string | null} description
 * @property {Player} organiser
 * @property {Player[]} co_organisers
 * @property {string | null} season
 * @property {string | null} season_name
 * @property {"daily" | "weekly" | null} repeat
 * @property {string | null} next
 * @property {"open" | "human" | "bot"} division
 * @property {number | null} best_of
 * @property {Record<string, number> | null} best_of_by_round
 * @property {number | null} groups
 * @property {number | null} attempts
 * @property {number | null} rounds
 * @property {"shared" | "per_player"} seeds
 * @property {string | null} closes_at
 * @property {number | null} match_minutes
 * @property {{tournament: string, top: number} | null} from
 * @property {number | null} show_up_minutes
 * @property {boolean} require_paced
 * @property {boolean} rated
 * @property {boolean} allow_bots
 * @property {boolean} late_entry
 * @property {boolean} accepts_entries
 * @property {boolean} open_registration
 * @property {boolean} check_in
 * @property {string | null} check_in_opens_at
 * @property {number} max_entrants
 * @property {number} entrant_count
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {string | null} starts_at
 * @property {string | null} start_problem
 * @property {string[]} editable The settings that can still change.
 * @property {string[]} tie_breaks
 * @property {string} cursor
 *
 * @typedef {object} Side
 * @property {Player | null} player
 * @property {number | null} seed
 * @property {number} wins
 * @property {boolean} ready
 * @property {string | null} show_up_by
 * @property {{match: string, number: number, takes: "winner" | "loser"} | null} source
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {string} status
 * @property {string | null} void_cause
 * @property {Player | null} winner
 * @property {GameRun[]} runs
 * @property {string[]} [broadcasts]
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {number} number
 * @property {string} bracket
 * @property {number} round
 * @property {number | null} group
 * @property {"waiting" | "open" | "finished" | "cancelled"} status
 * @property {Player[]} players
 * @property {Player | null} winner
 * @property {Side[]} sides
 * @property {Game[]} games
 * @property {number} best_of
 * @property {string | null} deadline
 * @property {string} version
 * @property {string | null} decided_by
 * @property {string | null} flag
 *
 * @typedef {object} FeedEvent
 * @property {string} type
 * @property {string | null} match
 * @property {number | null} match_number
 * @property {Player | null} player
 * @property {number | null} game
 * @property {Changes | null} changes
 *
 * @typedef {object} Changes
 * @property {Partial<Tournament>} [tournament]
 * @property {Match[]} [matches]
 * @property {string[]} [removed_matches]
 * @property {boolean} [refetch_matches]
 * @property {Record<string, Partial<Standing> | null>} [standings] By player id.
 * @property {number[]} [order] The standings' seeds.
 *
 * @typedef {{tournament: Tournament, standings: Standing[], matches: Match[]}} Snapshot
 *
 * @typedef {object} Viewing
 * @property {import("../catalog.js").Mode} mode
 * @property {string | undefined} visitor The id of who is logged in.
 * @property {boolean} [hasRole] Whether they are staff, who may watch others' undecided games.
 * @property {string} highlighted The id of the player to pick out.
 * @property {(id: string) => void} openMatch
 * @typedef {Snapshot & Viewing} Scene All that the views draw from.
 */

const STATUSES = {
  registration: ["Upcoming", "info"],
  running: ["Running", "good"],
  finished: ["Finished", ""],
  cancelled: ["Cancelled", "bad"],
};

/** @param {Tournament} tournament */
export function statusBadge({ status }) {
  const [text, tone] = STATUSES[status];
  return badge(text, tone);
}

/**
 * @param {Match} match
 * @param {string | undefined} playerId
 */
export function playsIn(match, playerId) {
  return match.players.some(({ id }) => id === playerId);
}

/** @param {number} group */
export function groupName(group) {
  return `Group ${group}`;
}

/** Whether the current game has one run, so that a clock is for the other. @param {Match} match */
export function awaitsRun({ games }) {
  const game = games.at(-1);
  return game?.status === "playing" && game.runs.length > 0;
}

/**
 * Rows under their group's name, or all under none.
 * @template {{group: number | null}} Row
 * @param {Row[]} rows
 * @returns {[name: string, rows: Row[]][]}
 */
export function byGroup(rows) {
  const groups = [...new Set(rows.map((row) => row.group))].sort((a, b) => Number(a) - Number(b));
  return groups.map((group) => [
    group ? groupName(group) : "",
    rows.filter((row) => row.group === group),
  ]);
}

/**
 * The rounds in which a player had a bye. A bye is not a match, so these are the rounds that they
 * missed; none, if they also missed one by entering late or leaving early.
 * @param {Standing} row
 * @param {Match[]} matches
 */
export function byeRounds({ player, byes }, matches) {
  if (!byes) return [];
  const missed = new Set(matches.map((match) => match.round));
  for (const match of matches) if (playsIn(match, player.id)) missed.delete(match.round);
  return missed.size === byes ? [...missed] : [];
}
