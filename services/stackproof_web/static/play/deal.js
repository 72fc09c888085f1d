/** Getting a game's seed. The countdown comes first, because a ticket starts the server's stopwatch. */

import { ApiError, get, post, sleep, url } from "../api.js";
import { currentSession } from "../session.js";
import { explain } from "../ui/states.js";
import { TRIAL_MODES } from "./blurbs.js";
import { readStored, store } from "./storage.js";

/** @import { Deal } from "./round.js" */

/**
 * @typedef {object} Lobby
 * @property {() => Promise<void>} countDown
 * @property {(title: string, detail: string) => void} wait show why the game cannot begin yet
 * @property {AbortSignal} signal
 */

const TICKET_TIMEOUT_MS = 4000;
/** Asking marks a player ready for 30 s, so this must be well under that. */
const READY_REFRESH_S = 15;

/** @type {Record<string, string>} */
const WAITS = {
  opponent_not_ready: "Waiting for your opponent",
  no_open_match: "Waiting for other matches",
  run_held: "Waiting for a moderator",
};

export function randomSeed() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * A ticket, or for a guest or during an outage a seed of our own.
 * @param {string} mode @param {Lobby} lobby @returns {Promise<Deal>}
 */
export async function dealSolo(mode, { countDown, signal }) {
  await countDown();
  if (!currentSession()) {
    if (TRIAL_MODES.includes(mode)) return { seed: randomSeed() };
    throw new ApiError(401, "logged_out", "You were logged out, and this mode needs an account.");
  }
  try {
    return await post("/tickets", { mode }, { signal, timeoutMs: TICKET_TIMEOUT_MS });
  } catch (error) {
    if (error instanceof ApiError && error.isTemporary) return { seed: randomSeed() };
    throw error;
  }
}

/** Note that a tournament ticket has its run. @param {string} tournament @param {Deal} deal */
export function markPlayed(tournament, { seed }) {
  store(playedKey(tournament), seed);
}

/**
 * The ticket for the player's next tournament game, however long the wait.
 *
 * Waiting on the ticket route itself would start the game without warning. So this watches the
 * tournament, and counts down when it sees that asking will succeed.
 * @param {any} tournament @param {Lobby} lobby @returns {Promise<Deal>}
 */
export async function dealTournament(tournament, { countDown, wait, signal }) {
  const path = url`/tournaments/${tournament.id}`;
  let imminent = tournament.format === "qualifier" || (await isImminent(tournament, signal));
  for (;;) {
    try {
      const { cursor } = await get(path, { signal });
      if (imminent) await countDown();
      imminent = false;
      const ticket = await post(`${path}/tickets`, undefined, { signal }).catch((error) => {
        if (!(error instanceof ApiError && error.code in WAITS)) throw error;
        wait(
          WAITS[error.code],
          "Stay on this page. A countdown will sound before the game begins.",
        );
      });
      // Until a run's verdict is in, the server hands out the ticket that it was played on.
      if (ticket && ticket.seed !== readStored(playedKey(tournament.id))) return ticket;
      if (ticket) wait("Waiting for a verdict", "Your last game is still being verified.");
      await get(`${path}/events`, { query: { cursor, wait: READY_REFRESH_S }, signal });
      await sleep(250, signal);
      imminent = tournament.format === "qualifier" || (await isImminent(tournament, signal));
    } catch (error) {
      if (!(error instanceof ApiError && error.isTemporary)) throw error;
      wait("Reconnecting", explain(error));
      await sleep(1000 * (error.retryAfter ?? 2), signal);
      imminent = true;
    }
  }
}

/** Whether asking now would begin a game. @param {any} tournament @param {AbortSignal} signal */
async function isImminent({ id, seeds }, signal) {
  const me = currentSession();
  const query = { player: me?.username, status: "open" };
  /** @type {{entries: {games: any[], sides: any[]}[]}} */
  const { entries } = await get(url`/tournaments/${id}/matches`, { query, signal });
  const isMine = (/** @type {any} */ { player }) => player?.id === me?.id;
  return entries.some(({ games, sides }) => {
    const game = games.find(({ status }) => status === "playing" || status === "held");
    if (game) return !game.runs.some(isMine);
    return seeds === "per_player" || sides.some((side) => !isMine(side) && side.ready);
  });
}

/** @param {string} tournament */
function playedKey(tournament) {
  return `played.${tournament}.${currentSession()?.id}`;
}
