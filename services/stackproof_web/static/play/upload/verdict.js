/** The part of the game-over screen that uploads the run and says what became of it. */

import { ApiError, get, sleep, url } from "../../api.js";
import { download, fill, h } from "../../dom.js";
import { formatOrdinal, formatSentence, formatTime } from "../../format.js";
import { currentSession, loginPath } from "../../session.js";
import { explain } from "../../ui/states.js";
import { announceUpload, deliver, save, wrap } from "../outbox.js";
import { store } from "../storage.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Child } from "../../dom.js" */
/** @import { Parcel } from "../outbox.js" */

/** @type {Record<string, string>} */
const WHY_OFFLINE = {
  no_ticket: "no ticket could be had when it began",
  ticket_expired: "its ticket had expired",
  too_early: "it arrived sooner than a game of its length can",
  too_late: "it arrived too long after its own clock, through a pause or a slow link",
};

export class Verdict {
  element = h("div", { class: "verdict", role: "status" });
  /** Plays the copy in this browser until the server has one. */
  watchLink = h("a", { class: "button", href: "/watch/last" }, "Watch");
  /** @type {Parcel | null} */
  parcel = null;
  #mode;
  #run;

  /** @param {Mode} mode @param {Parcel["run"]} run */
  constructor(mode, run) {
    this.#mode = mode;
    this.#run = run;
  }

  /** For a run that is not sent. @param {Child} why */
  keepLocal(why) {
    this.#keepForWatching();
    this.#say("info", "Unranked", why);
  }

  trial() {
    const signUp = h("a", { href: loginPath("signup") }, "Sign up");
    this.keepLocal(["This was trial mode. ", signUp, " to have your runs verified and ranked."]);
  }

  /**
   * Save the run, send it, and follow it to its verdict. Only the following stops at the signal.
   * @param {string} player
   * @param {AbortSignal} signal
   * @param {Promise<object>} [lateFields] fields of the run that are worth a short wait
   */
  async upload(player, signal, lateFields) {
    const parcel = wrap(this.#run, player);
    this.parcel = parcel;
    let saved = save(parcel);
    this.#keepForWatching();
    this.#say("info", "Sending", "Sending your run…");
    if (lateFields) {
      parcel.run = { ...parcel.run, ...(await lateFields) };
      saved = save(parcel);
    }
    try {
      let delayed = false;
      const record = await deliver(parcel, (why) => {
        delayed = true;
        this.#sayDelayed(why, saved);
      });
      if (delayed && !this.element.isConnected) announceUpload(record);
      this.watchLink.href = url`/watch/${record.id}`;
      this.#say("info", "Verifying", "The server has your run and is replaying it…");
      this.#sayJudged(await judged(record, signal));
    } catch (error) {
      if (!signal.aborted) this.#say("bad", "Not accepted", explain(error), this.#downloadButton());
    }
  }

  #keepForWatching() {
    const { ticket: _ticket, receipts: _receipts, ...replay } = this.#run;
    if (!store("last-run", replay)) store("last-run", null);
  }

  #downloadButton() {
    const onclick = () => download(`${this.#mode.id}.json`, JSON.stringify(this.#run));
    return h("button", { type: "button", class: "small", onclick }, "Download the run");
  }

  /** @param {string} why @param {boolean} saved */
  #sayDelayed(why, saved) {
    const logIn = !currentSession() && h("a", { href: loginPath() }, "Log in");
    if (saved) {
      const promise = "The run is saved in this browser, and will be sent as soon as it can be.";
      this.#say("warn", "Saved", `${why} ${promise}`, logIn);
    } else {
      const advice =
        "This browser has no room to save the run: keep this tab open, or download it.";
      this.#say("bad", "Not saved", `${why} ${advice}`, logIn, this.#downloadButton());
    }
  }

  /** @param {any} record */
  #sayJudged(record) {
    const reason = record.reason && formatSentence(record.reason.detail);
    if (record.status === "held") {
      this.#say("warn", "Held", reason, "A moderator will look at it.");
    } else if (record.status !== "verified") {
      const unfinished = record.reason?.code === "not_completed";
      const why = unfinished ? "Only a completed game is ranked." : reason;
      this.#say(unfinished ? "info" : "bad", unfinished ? "Not ranked" : "Rejected", why);
    } else {
      this.#say("good", "Verified", ...standing(this.#mode, record));
      this.element.firstElementChild?.append(
        ...badges(this.#mode, record).map(([tone, text]) => badge(tone, text)),
      );
    }
  }

  /** @param {string} tone @param {string} status @param {...Child} lines */
  #say(tone, status, ...lines) {
    this.element.className = `verdict notice ${tone}`;
    fill(
      this.element,
      h("p", { class: "row" }, h("strong", null, status)),
      lines.filter(Boolean).map((line) => h("p", null, line)),
    );
  }
}

/** @param {string} tone @param {string} text */
const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);

/** @param {Mode} mode @param {any} record */
function badges(mode, { timing, paced, personal_best }) {
  return [
    ...(mode.puzzle ? [] : [[timing === "live" ? "good" : "warn", timing]]),
    ...(paced ? [["info", "paced"]] : []),
    ...(personal_best ? [["warn", "Personal best"]] : []),
  ];
}

/** @param {Mode} mode @param {any} record @returns {Child[]} */
function standing(mode, { rank, result, ranked_ms, timing, timing_reason, personal_best }) {
  const offline = !mode.puzzle && timing !== "live";
  const board = offline ? "among live and offline runs" : "of all time";
  const late = mode.ranked_by === "time" && !offline ? ranked_ms - result.time_ms : 0;
  return [
    rank && ["You are ", h("b", null, formatOrdinal(rank)), ` ${board}.`],
    mode.id === "1024-endless" &&
      rank === 1 &&
      personal_best &&
      !offline &&
      "That makes you Grandmaster of the 1024 Matrix.",
    late > 0 && [
      "It ranks as ",
      h("b", { class: "figure" }, formatTime(ranked_ms)),
      `: pauses and the connection added ${(late / 1000).toFixed(3)} s on the server’s stopwatch.`,
    ],
    offline && `It counts as offline, because ${WHY_OFFLINE[timing_reason] ?? timing_reason}.`,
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
