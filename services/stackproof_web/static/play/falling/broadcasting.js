/**
 * Sends a game to spectators while it is played. A run that contradicts its broadcast is rejected,
 * so only what is saved is sent, and a page that lacks a part of it takes that from the server.
 */

import { ApiError, post } from "../../api.js";
import { preferences } from "../preferences.js";
import { GameSaver, loadSnapshot, savedGames } from "./saved-game.js";

/** @import { Attempt, Header, Snapshot } from "./attempt.js" */
/** @import { Contest, Host } from "./contest.js" */
/** @typedef {Header & {ticket: string, seed: string, starts_in_ms: number}} Collected a ticket */

const EVERY_MS = 1000;
const LONGEST_PART = 5000;
/** The saved clock may be this far behind the game's. */
const UNSAVED_MS = 600;
/** The stopwatch is running while a game is recovered. */
const RECOVERY_MS = 1500;

/** The player chooses, except where a result is at stake. @param {Contest} contest */
const isBroadcast = (contest) => (contest.isBinding ? contest.isPublic : preferences().broadcast);

class Broadcaster {
  #sent = 0;
  #isSending = false;
  #nextAt = 0;
  #host;

  /** @param {Attempt} attempt @param {Host} host */
  constructor(attempt, host) {
    this.attempt = attempt;
    this.#host = host;
  }

  sendIfDue() {
    if (!this.#isSending && performance.now() >= this.#nextAt) this.send();
  }

  /** A part that overtakes the one before repeats it, so their order does not matter. */
  async send() {
    if (this.#nextAt === Infinity) return;
    const { header, inputs, clock } = this.attempt.snapshot();
    const from = this.#sent;
    const part = inputs.slice(from, from + LONGEST_PART);
    const safeClock = this.attempt.game.end ? clock : Math.max(0, clock - UNSAVED_MS);
    const isAll = from + part.length === inputs.length;
    this.#isSending = true;
    this.#nextAt = performance.now() + EVERY_MS;
    try {
      const body = { ticket: header.ticket, from, inputs: part, clock: isAll ? safeClock : 0 };
      await post("/broadcasts", body, { timeoutMs: 5000 });
      this.#sent = from + part.length;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#noteRefusal(error);
    } finally {
      this.#isSending = false;
    }
  }

  /** @param {ApiError} error */
  #noteRefusal({ code, isTemporary, retryAfter }) {
    if (code === "gap") this.#sent = 0;
    else this.#nextAt = isTemporary ? performance.now() + 1000 * (retryAfter ?? 2) : Infinity;
    if (code === "contradiction" && this.#host.isUnderWay && this.#host.attempt === this.attempt) {
      this.#host.layout.showStatus("Also played elsewhere: reload to go on", "bad");
    }
  }
}

/** @param {Host} host */
export function broadcastGames(host) {
  /** @type {Broadcaster | null} */
  let current = null;
  host.events.addEventListener("tick", () => {
    const { attempt } = host;
    if (!attempt?.isLive || host.mode.puzzle || !isBroadcast(host.contest)) return;
    if (current?.attempt !== attempt) current = new Broadcaster(attempt, host);
    current.sendIfDue();
  });
  host.events.addEventListener("phase", () => {
    if (host.phase === "over" && current?.attempt === host.attempt) current?.send();
  });
}

/**
 * Save what the server has of a game that is under way, if this browser has less: after a crash,
 * or on another device. The game then goes on from there like any saved one.
 * @param {Contest} contest
 * @param {Collected | null} [ticket] one that was collected before this page opened
 */
export async function recoverFromBroadcast(contest, ticket) {
  if (!isBroadcast(contest)) return;
  const summary = savedGames().find(({ path }) => path === contest.path);
  const saved = (summary && loadSnapshot(summary)) || (ticket && unplayed(ticket));
  if (!saved?.header.ticket) return;
  try {
    const question = { ticket: saved.header.ticket, from: 0, inputs: [] };
    const answer = await post("/broadcasts", question, { timeoutMs: RECOVERY_MS });
    /** @type {{later_inputs: Snapshot["inputs"], clock: number}} */
    const { later_inputs: inputs, clock } = answer;
    const isSaved =
      String(inputs) === String(saved.inputs.slice(0, inputs.length)) &&
      (saved.inputs[inputs.length]?.[0] ?? saved.clock) >= clock;
    if (isSaved) return;
    const details = { path: contest.path, title: contest.title, pausedByPlayer: false };
    new GameSaver(summary?.key).save({ ...saved, inputs, clock }, details, { now: true });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}

/** @param {Collected} ticket @returns {Snapshot} */
function unplayed({ mode, rules, seed, ticket, starts_in_ms }) {
  const startedAt = Date.now() + starts_in_ms;
  return { header: { mode, rules, seed, ticket }, startedAt, pausedMs: 0, clock: 0, inputs: [] };
}
