/** The API's tournament JSON, and what the pages call its parts. */

import { badge } from "../ui/labels.js";

/** @import { Player, Run } from "../ui/labels.js" */
/**
 * @typedef {Run & {player: Player, run_id: string, status: string, counts: boolean}} GameRun
 *
 * @typedef {object} Standing
 * @property {number | null} place
 * @property {Player} player
 * @property {number} seed
 * @property {string} status
 * @property {boolean} checked_in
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
 * @property {Player} organiser
 * @property {"open" | "human" | "bot"} division
 * @property {number | null} best_of
 * @property {number | null} attempts
 * @property {number | null} rounds
 * @property {"shared" | "per_player"} seeds
 * @property {string | null} closes_at
 * @property {number | null} match_minutes
 * @property {{tournament: string, top: number} | null} from
 * @property {boolean} require_paced
 * @property {boolean} open_registration
 * @property {boolean} check_in
 * @property {number} max_entrants
 * @property {number} entrant_count
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {Standing[]} standings
 * @property {string[]} tie_breaks
 * @property {string} cursor
 *
 * @typedef {object} Side
 * @property {Player | null} player
 * @property {number | null} seed
 * @property {number} wins
 * @property {boolean} ready
 * @property {{match: string, number: number, takes: "winner" | "loser"} | null} source
 *
 * @typedef {{number: number, status: string, winner: Player | null, runs: GameRun[]}} Game
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {number} number
 * @property {string} bracket
 * @property {number} round
 * @property {number} position
 * @property {"waiting" | "open" | "finished"} status
 * @property {Player[]} players
 * @property {Player | null} winner
 * @property {Side[]} sides
 * @property {Game[]} games
 * @property {number} best_of
 * @property {string | null} deadline
 * @property {string | null} decided_by
 * @property {string | null} flag
 *
 * @typedef {object} FeedEvent
 * @property {string} type
 * @property {string | null} match
 * @property {number | null} match_number
 * @property {Player | null} player
 * @property {number | null} game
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

/** @param {Tournament} tournament */
export function isElimination({ format }) {
  return format.endsWith("_elimination");
}

/**
 * @param {Match} match
 * @param {string | undefined} playerId
 */
export function playsIn(match, playerId) {
  return match.players.some(({ id }) => id === playerId);
}
