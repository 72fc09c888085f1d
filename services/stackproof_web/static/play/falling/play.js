/** Playing a falling-piece mode: the phases from the first card to game over. */

import { Game } from "../../engine/index.js";
import { controllerUnder } from "../../signals.js";
import { Music } from "../audio/music.js";
import { sounds } from "../audio/sounds.js";
import { button } from "../cards.js";
import { everyFrame, everyTick } from "../frames.js";
import { Controls, commandsOf, keyFamily, operatesThePage } from "../input/controls.js";
import { Attempt } from "./attempt.js";
import { gameResult, noPauseCard, pauseCard, takenOverCard } from "./cards.js";
import { carryOut } from "./commands.js";
import { Countdown } from "./countdown.js";
import { GameLayout } from "./layout.js";
import { Recording } from "./recording.js";
import { randomSeed } from "./solo.js";
import { onUnload } from "./unloading.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Command } from "../input/bindings.js" */
/** @import { Stage } from "./attempt.js" */
/** @import { Contest, Phase } from "./contest.js" */
/** @typedef {{mode: Mode, stage?: Stage, contest: Contest, signal: AbortSignal}} Options */

export class FallingPlay {
  /** @type {Phase} */
  phase = "ready";
  /** Fires "phase" on each change of phase, "tick" ten times a second in a game, and "frame". */
  events = new EventTarget();
  /** @type {Recording | null} */
  #recording = null;
  /** Aborts when the player no longer wants the game that was last asked for. */
  #wanted = new AbortController();
  #stage;
  #signal;
  #controls;
  #music;

  /** @param {Options} options */
  constructor({ mode, stage, contest, signal }) {
    this.mode = mode;
    this.contest = contest;
    this.#stage = stage;
    this.#signal = signal;
    this.#music = new Music(mode.family, signal);
    const game = this.#placeholder();
    const commands = commandsOf(game, { canRestart: !contest.isBinding });
    const isPlaying = () => this.phase === "playing";
    const listener = {
      press: (/** @type {Command} */ command, source = "") =>
        commands.includes(command) && carryOut(this, command, source),
      release: (/** @type {Command} */ command) => isPlaying() && this.attempt?.release(command),
      releaseAll: () => isPlaying() && this.attempt?.releaseAll(),
      takesKey: (/** @type {KeyboardEvent} */ event) => isPlaying() || !operatesThePage(event),
    };
    const controls = new Controls(keyFamily(mode.family), listener, signal);
    this.#controls = controls;
    const parts = { mode, contest, controls, commands, press: listener.press };
    this.layout = new GameLayout(parts, game, signal);
  }

  get attempt() {
    return this.#recording?.attempt;
  }

  get isUnderWay() {
    return this.phase === "playing" || this.phase === "paused";
  }

  /** Call this once `layout.element` is on the page. */
  open() {
    const signal = this.#signal;
    document.addEventListener("visibilitychange", () => this.#pauseIfHidden(), { signal });
    const isAtRisk = () => this.isUnderWay && Boolean(this.#recording?.isLostByClosing);
    onUnload((how) => this.#unload(how), isAtRisk, signal);
    signal.addEventListener("abort", () => this.#leave());
    everyFrame((elapsed) => this.#frame(elapsed), signal);
    everyTick(() => this.#tick(), signal);
    this.contest.attach(this);
    this.#follow(Recording.restore(this.mode, this.contest, this.#stage));
    if (!this.attempt) this.showReady();
    else if (this.attempt.isPaused) this.#pause({ isRestored: true });
    else this.resume();
  }

  /** Give up waiting for a game, and show the first card. @param {unknown} [error] why there is none */
  showReady(error) {
    this.#wanted.abort();
    this.#follow(null);
    this.#enter("ready", () => this.contest.readyCard(error));
  }

  /** Ask the contest for a deal, count down, and play. */
  async start({ quick = false } = {}) {
    const { mode, contest } = this;
    this.#leave();
    this.#wanted.abort();
    this.#wanted = controllerUnder(this.#signal);
    const { signal } = this.#wanted;
    const countdown = new Countdown(() => this.layout.redrawCard(), signal);
    this.#follow(null);
    this.#enter("starting", () => countdown.view() ?? contest.waitingCard?.());
    try {
      const deal = await contest.deal({ signal, quick, countdown });
      signal.throwIfAborted();
      const { seed, ticket, rules = mode.rules, startsAt } = deal;
      const header = { mode: mode.id, rules, seed, stage: this.#stage?.id, ticket };
      const recording = new Recording(new Attempt(header, this.#stage, startsAt), mode, contest);
      this.#follow(recording);
      await countdown.until(startsAt);
      recording.begin();
      sounds.go();
      this.resume();
      this.#pauseIfHidden();
    } catch (error) {
      if (!signal.aborted) this.showReady(error);
    }
  }

  catchUp() {
    if (this.phase !== "playing" || !this.attempt) return;
    this.attempt.catchUp();
    this.#music.level = this.attempt.game.level;
    if (this.attempt.game.end) this.#finish();
  }

  /** The player asks for a pause. Where there is none, this opens or closes a card that says so. */
  pause() {
    if (this.phase !== "playing" || !this.#recording) return;
    if (this.contest.canPause) {
      this.#recording.pausedByPlayer = true;
      return this.#pause();
    }
    const [back, end] = [() => this.#enter("playing"), () => this.#end()];
    this.#enter("playing", this.layout.hasCard ? undefined : () => noPauseCard(back, end));
  }

  /** A direction held through a countdown or a pause has charged its auto-repeat. */
  resume() {
    const recording = this.#recording;
    if (!recording) return;
    recording.pausedByPlayer = false;
    recording.attempt.resume();
    this.#enter("playing");
    for (const { command, since } of this.#controls.held()) {
      const charged = Math.floor(performance.now() - since);
      if (["left", "right", "soft"].includes(command)) recording.attempt.press(command, charged);
    }
  }

  /** Take back a puzzle's last piece, even after it ended the game. */
  undo() {
    if (!this.#recording || this.attempt?.game.end === "completed") return;
    this.#recording.attempt.undo();
    this.#follow(this.#recording.reopened());
    sounds.hold();
    this.resume();
  }

  /** End a game that the contest no longer counts. */
  stop() {
    if (!this.isUnderWay) return this.showReady();
    this.attempt?.quit();
    this.#finish({ isVoid: true });
  }

  #placeholder() {
    return new Game({ mode: this.mode.id, seed: randomSeed() }, this.#stage);
  }

  /** @param {Recording | null} recording */
  #follow(recording) {
    this.#recording = recording;
    this.layout.showGame(this.attempt?.game ?? this.#placeholder(), this.attempt);
  }

  /** @param {Phase} phase @param {() => import("../../view.js").Child} card */
  #enter(phase, card = () => null) {
    this.phase = phase;
    this.#music[phase === "playing" ? "play" : "stop"]();
    this.layout.showPhase(phase, card);
    this.events.dispatchEvent(new Event("phase"));
  }

  /** @param {number} elapsed */
  #frame(elapsed) {
    this.#controls.pollGamepads();
    this.catchUp();
    this.layout.drawFrame(elapsed);
    this.events.dispatchEvent(new Event("frame"));
  }

  /** A hidden tab gets no frames, but its game, its receipts and its saving must go on. */
  #tick() {
    if (this.isUnderWay && this.#recording?.isTakenOver) {
      this.#follow(null);
      this.#enter("ready", takenOverCard);
    }
    this.catchUp();
    if (!this.isUnderWay) return;
    this.#recording?.save();
    if (this.phase === "paused") this.layout.redrawCard();
    this.events.dispatchEvent(new Event("tick"));
  }

  #pauseIfHidden() {
    if (document.hidden && this.phase === "playing" && this.contest.canPause) this.#pause();
  }

  #pause({ isRestored = false } = {}) {
    const { mode, contest, attempt } = this;
    attempt?.pause();
    if (!attempt || attempt.game.end) return this.#finish();
    if (mode.ranked_by === "score" && !isRestored) attempt.proveEnd();
    this.#enter("paused", () =>
      pauseCard(
        { mode, attempt, isRestored, end: (cutAt) => this.#end(cutAt) },
        button("Resume", () => this.resume(), "primary"),
        !contest.isBinding && button("Restart", () => this.start({ quick: true })),
        this.layout.settingsButton(),
      ),
    );
  }

  /** @param {number} [cutAt] an earlier time at which to end it */
  #end(cutAt) {
    if (cutAt) {
      this.attempt?.cutAt(cutAt);
      this.#follow(this.#recording);
    }
    this.attempt?.quit();
    this.#finish();
  }

  /** The player restarts, or goes to another page. */
  #leave() {
    if (!this.isUnderWay) return;
    if (this.#recording?.isSentWhenLeft) this.#end();
    else this.#recording?.discard();
  }

  /** @param {{isReload: boolean}} how */
  #unload({ isReload }) {
    const recording = this.#recording;
    if (this.isUnderWay && !isReload && recording?.isSentWhenLeft && !recording.isTakenOver) {
      recording.quitForClosing();
      this.#finish({ isClosing: true });
    }
    if (this.isUnderWay) recording?.save({ now: true });
    else recording?.verdict?.sendBeforeClosing();
  }

  /** @param {{isClosing?: boolean, isVoid?: boolean}} [how] */
  #finish(how) {
    const recording = this.#recording;
    if (!recording || recording.verdict) return;
    const shown = controllerUnder(this.#signal);
    const onChange = () => this.layout.redrawCard();
    const verdict = recording.conclude({ ...how, signal: shown.signal, onChange });
    const result = gameResult(this.mode, recording.attempt.game);
    this.#enter("over", () => this.contest.overCard(verdict, result));
    this.events.addEventListener("phase", () => shown.abort(), { once: true });
  }
}
