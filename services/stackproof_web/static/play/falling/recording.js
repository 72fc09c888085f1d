/** What becomes of a game's log: it is saved while it is played, and sent or dropped at its end. */

import { currentSession } from "../../session.js";
import { canSendWhileClosing } from "../upload/closing.js";
import { Verdict } from "../upload/verdict.js";
import { Attempt } from "./attempt.js";
import { discardGame, GameSaver, loadSnapshot, savedGames } from "./saved-game.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Stage } from "./attempt.js" */
/** @import { Contest } from "./contest.js" */

/** How long an upload waits for a last receipt. A race gets 500 ms before lag costs anything. */
const RECEIPT_WAIT_MS = { time: 250, score: 1000 };
/** Before this many pieces, leaving a game for score is only a false start. */
const PIECES_WORTH_SENDING = 10;
/** A live game that is back within this time goes on at once, because a pause would cost more. */
const QUICK_RETURN_MS = 5000;

export class Recording {
  pausedByPlayer = false;
  /** Set once the game has ended. @type {Verdict | null} */
  verdict = null;
  #mode;
  #contest;
  #saver;
  #player = currentSession()?.id;

  /** @param {Attempt} attempt @param {Mode} mode @param {Contest} contest @param {string} [key] */
  constructor(attempt, mode, contest, key) {
    this.attempt = attempt;
    this.#mode = mode;
    this.#contest = contest;
    this.#saver = new GameSaver(key);
  }

  /** The contest's game that a reload or a crash interrupted. @param {Mode} mode @param {Contest} contest @param {Stage} [stage] */
  static restore(mode, contest, stage) {
    const summary = savedGames().find(({ path }) => path === contest.path);
    if (!summary) return null;
    const snapshot = loadSnapshot(summary);
    if (!snapshot) {
      discardGame(summary);
      return null;
    }
    const recording = new Recording(Attempt.restore(snapshot, stage), mode, contest, summary.key);
    recording.pausedByPlayer = summary.pausedByPlayer;
    recording.#makeUpForAbsence();
    recording.save({ now: true });
    return recording;
  }

  /** A ticket that is collected late has had its stopwatch running. */
  begin() {
    const { attempt } = this;
    if (this.#contest.canPause && attempt.behindMs > QUICK_RETURN_MS) attempt.pauseAtClock();
  }

  /** For a game that goes on after an undo, even though it had ended. */
  reopened() {
    return this.verdict ? new Recording(this.attempt, this.#mode, this.#contest) : this;
  }

  get isTakenOver() {
    return this.#saver.isTakenOver;
  }

  /** A game that is walked away from still counts in a tournament, and a score is worth keeping. */
  get isSentWhenLeft() {
    return this.#contest.isBinding || this.#isScoreWorthSending;
  }

  /** Whether closing the tab now would keep the run from arriving in time. */
  get isLostByClosing() {
    return this.isSentWhenLeft && !canSendWhileClosing(this.attempt.run());
  }

  /** @param {{now?: boolean}} [options] */
  save(options) {
    const { path, title } = this.#contest;
    const details = { path, title, pausedByPlayer: this.pausedByPlayer };
    if (!this.isTakenOver) this.#saver.save(this.attempt.snapshot(), details, options);
  }

  /** A score too long to send now is cut to its last receipt, so that it is live when sent later. */
  quitForClosing() {
    if (this.isLostByClosing && this.#provenTo) this.attempt.cutAt(this.#provenTo);
    this.attempt.quit();
  }

  discard() {
    discardGame(this.#saver);
  }

  /**
   * Send the run of a game that has ended, if it can count for anything.
   * @param {object} options
   * @param {AbortSignal} options.signal
   * @param {() => void} options.onChange
   * @param {boolean} [options.isClosing] there is no time to wait for a receipt
   * @param {boolean} [options.isVoid] the contest no longer wants this game
   */
  conclude({ signal, onChange, isClosing = false, isVoid = false }) {
    const { attempt } = this;
    const mode = this.#mode;
    this.discard();
    const verdict = new Verdict(mode, attempt.run(), this.#player, onChange);
    verdict.isVoid = isVoid;
    this.verdict = verdict;
    const { end } = attempt.game;
    const isGivenUp =
      end !== "completed" && mode.ranked_by !== "score" && (mode.puzzle || end === "quit");
    if (isVoid && !this.#isScoreWorthSending) {
      verdict.keepLocal("This game was stopped.");
    } else if (isGivenUp && this.#player && !this.#contest.isBinding) {
      verdict.keepLocal("Only a completed game is ranked.");
    } else {
      const waitMs = RECEIPT_WAIT_MS[mode.ranked_by === "time" ? "time" : "score"];
      const arrived = isClosing ? undefined : attempt.receipts?.arrived(waitMs);
      verdict.upload(
        signal,
        arrived?.then(() => attempt.proof()),
      );
      this.#contest.onRun?.(verdict);
    }
    return verdict;
  }

  /** The time that the page was away becomes a pause, or is played with no keys down. */
  #makeUpForAbsence() {
    const { attempt } = this;
    const { canPause, needsPace } = this.#contest;
    const isQuick = attempt.isLive && !this.pausedByPlayer && attempt.behindMs < QUICK_RETURN_MS;
    if (canPause && !isQuick) return attempt.pauseAtClock();
    const provenTo = this.#provenTo;
    attempt.catchUp();
    // A score that could no longer count is ended at its last receipt, up to which it does.
    const isTooLate = attempt.behindMs > attempt.allowedLagMs;
    const isLost = isTooLate || (needsPace && attempt.receipts?.isBroken);
    if (!canPause && isLost && provenTo) {
      attempt.cutAt(provenTo);
      attempt.quit();
    }
  }

  /** The time of a score's last receipt. */
  get #provenTo() {
    return this.#mode.ranked_by === "score" && this.attempt.receipts?.signed.periodic.at(-1)?.at;
  }

  get #isScoreWorthSending() {
    return this.#mode.ranked_by === "score" && this.attempt.game.pieces >= PIECES_WORTH_SENDING;
  }
}
