/** Uploads a finished run, and says on the game-over card what became of it. */

import { ApiError, get, sleep, url } from "../../api.js";
import { download } from "../../dom.js";
import { formatOrdinal, formatSentence, formatTime } from "../../format.js";
import { currentSession, loginPath } from "../../session.js";
import { badge } from "../../ui/labels.js";
import { explain } from "../../ui/states.js";
import { html } from "../../view.js";
import { CHAMPION_TITLES } from "../blurbs.js";
import { button, describeProgress } from "../cards.js";
import { keepLastRun } from "../last-run.js";
import { sendWhileClosing } from "./closing.js";
import { announceUpload, deliver, newSavedRun, save } from "./outbox.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Child } from "../../view.js" */
/** @import { SavedRun } from "./outbox.js" */

/** @type {Record<string, string>} */
const WHY_OFFLINE = {
  no_ticket: "the server could not be reached when it began",
  ticket_expired: "its ticket had expired",
  too_early: "it arrived sooner than a game of its length can",
  too_late: "a pause or a slow connection made it arrive too late",
};

export class Verdict {
  /** The server's record of the run, once it is judged. @type {any} */
  record = null;
  /** Whether the game was stopped because it no longer counted. */
  isVoid = false;
  /** Resolves when `upload` has nothing more to say. */
  judged = Promise.resolve();
  /** Plays the copy in this browser until the server has one. */
  watchPath = "/watch/last";
  /** @type {[tone: string, status: string, ...lines: Child[]]} */
  #message = ["info", "Sending", "Sending your run…"];
  /** Until the server has it. @type {SavedRun | null} */
  #unsent = null;
  #mode;
  #onChange;

  /**
   * @param {Mode} mode
   * @param {SavedRun["run"]} run
   * @param {string | undefined} player
   * @param {() => void} onChange told when `view` has something new to show
   */
  constructor(mode, run, player, onChange) {
    this.#mode = mode;
    this.run = run;
    this.player = player;
    this.#onChange = onChange;
    keepLastRun(run, player);
  }

  /** For a run that is not sent. @param {Child} why */
  keepLocal(why) {
    this.#message = ["info", "Unranked", why];
  }

  /**
   * Save the run, send it, and follow it to its verdict. Only the following stops at the signal.
   * @param {AbortSignal} signal
   * @param {Promise<object>} [lateFields] fields of the run that are worth a short wait
   */
  upload(signal, lateFields) {
    this.judged = this.#upload(signal, lateFields);
  }

  /** @param {AbortSignal} signal @param {Promise<object>} [lateFields] */
  async #upload(signal, lateFields) {
    if (!this.player) {
      const signUp = html`<a href=${loginPath("signup")}>Sign up</a>`;
      return this.keepLocal(["This was trial mode. ", signUp, " to have your runs ranked."]);
    }
    const saved = newSavedRun(this.run, this.player);
    this.#unsent = saved;
    let isStored = save(saved);
    if (lateFields) {
      saved.run = { ...saved.run, ...(await lateFields) };
      isStored = save(saved);
    }
    try {
      let delayed = false;
      const received = await deliver(saved, (why) => {
        delayed = true;
        this.#sayDelayed(why, isStored);
      });
      this.#unsent = null;
      if (delayed && signal.aborted) announceUpload(received);
      this.watchPath = url`/watch/${received.id}`;
      this.#say("info", "Verifying", "The server has your run and is replaying it…");
      this.record = await judged(received, signal);
      this.#onChange();
    } catch (error) {
      this.#unsent = null;
      if (!signal.aborted) this.#say("bad", "Not accepted", explain(error), this.#downloadButton());
    }
  }

  /** The tab is closing, which would cut an ordinary upload short. */
  sendBeforeClosing() {
    if (this.#unsent) sendWhileClosing(this.#unsent);
  }

  /** @param {{onBoards?: boolean}} [options] whether to say where the run stands on the boards */
  view({ onBoards = true } = {}) {
    const { record } = this;
    const [tone, status, ...lines] = record
      ? describe(this.#mode, record, onBoards)
      : this.#message;
    return html`<div class="verdict notice ${tone}" role="status">
      <p class="row"><strong>${status}</strong>${record && badges(this.#mode, record, onBoards)}</p>
      ${lines.filter(Boolean).map((line) => html`<p>${line}</p>`)}
    </div>`;
  }

  #downloadButton() {
    const onClick = () => download(`${this.#mode.id}.json`, JSON.stringify(this.run));
    return button("Download the run", onClick, "small");
  }

  /** @param {string} why @param {boolean} isStored */
  #sayDelayed(why, isStored) {
    const logIn = !currentSession() && html`<a href=${loginPath()}>Log in</a>`;
    if (isStored) {
      const promise = "The run is saved in this browser, and will be sent as soon as it can be.";
      this.#say("warn", "Saved", `${why} ${promise}`, logIn, this.#downloadButton());
    } else {
      const advice =
        "This browser has no room to save the run: keep this tab open, or download it.";
      this.#say("bad", "Not saved", `${why} ${advice}`, logIn, this.#downloadButton());
    }
  }

  /** @param {string} tone @param {string} status @param {...Child} lines */
  #say(tone, status, ...lines) {
    this.#message = [tone, status, ...lines];
    this.#onChange();
  }
}

/**
 * @param {Mode} mode @param {any} record @param {boolean} onBoards
 * @returns {[tone: string, status: string, ...lines: Child[]]}
 */
function describe(mode, record, onBoards) {
  const reason = record.reason && formatSentence(record.reason.detail);
  if (record.status === "held") return ["warn", "Held", reason, "A moderator will look at it."];
  if (record.reason?.code === "not_completed") {
    const unranked = onBoards && " Only a completed game is ranked.";
    return ["info", "Unfinished", [`You got ${describeProgress(record.result)}.`, unranked]];
  }
  if (record.status !== "verified") return ["bad", "Rejected", reason];
  return ["good", "Verified", ...(onBoards ? standing(mode, record) : []), ...timing(mode, record)];
}

/** @param {Mode} mode @param {any} record @param {boolean} onBoards */
function badges(mode, { status, timing, timing_reason, paced, personal_best }, onBoards) {
  if (status !== "verified" || timing_reason === "known_seed") return null;
  return [
    !mode.puzzle && badge(timing, timing === "live" ? "good" : "warn"),
    paced && badge("paced", "info"),
    onBoards && personal_best && badge("Personal best", "warn"),
  ];
}

/** @param {Mode} mode @param {any} record @returns {Child[]} */
function standing(mode, { rank, timing, personal_best }) {
  const offline = !mode.puzzle && timing !== "live";
  const board = offline ? "among live and offline runs" : "of all time";
  const title = rank === 1 && personal_best && !offline && CHAMPION_TITLES[mode.id];
  return [
    rank && html`You are <b>${formatOrdinal(rank)}</b> ${board}.`,
    title && `That makes you ${title}.`,
  ];
}

/** @param {Mode} mode @param {any} record @returns {Child[]} */
function timing(mode, { result, ranked_ms, timing, timing_reason }) {
  if (mode.puzzle) return [];
  const isKnown = timing_reason === "known_seed";
  if (timing !== "live" && !isKnown) {
    return [`It counts as offline, because ${WHY_OFFLINE[timing_reason] ?? timing_reason}.`];
  }
  const late = mode.ranked_by === "time" ? ranked_ms - result.time_ms : 0;
  const cause = `pauses and the connection added ${(late / 1000).toFixed(3)} s`;
  return [
    isKnown && "It counts here, but on no live board: its pieces had been dealt before.",
    late > 0 && html`It ranks as <b class="figure">${formatTime(ranked_ms)}</b>: ${cause}.`,
  ];
}

/** @param {any} received @param {AbortSignal} signal */
async function judged(received, signal) {
  let record = received;
  while (record.status === "pending") {
    try {
      record = await get(url`/runs/${record.id}`, { query: { wait: 25 }, signal });
      // A busy server may answer without waiting.
      if (record.status === "pending") await sleep(500, signal);
    } catch (error) {
      if (!(error instanceof ApiError && error.isTemporary)) throw error;
      await sleep(1000 * (error.retryAfter ?? 2), signal);
    }
  }
  return record;
}
