/** Playing a falling-piece mode: ready, countdown, game, pause, game over, and round again. */

import { sleep, url } from "../api.js";
import { fill, h } from "../dom.js";
import { Game } from "../engine/index.js";
import { currentSession, loginPath } from "../session.js";
import { explain } from "../ui/states.js";
import { Music } from "./audio/music.js";
import { sounds } from "./audio/sounds.js";
import { MODE_BLURBS, stageGoal } from "./blurbs.js";
import {
  actions,
  button,
  card,
  gameOverCard,
  keyGuide,
  leaderboardLink,
  pauseCost,
} from "./cards.js";
import { dealSolo, dealTournament, markPlayed, randomSeed } from "./deal.js";
import { everyFrame } from "./frames.js";
import { icon } from "./icons.js";
import { Controls } from "./input/controls.js";
import { touchpad, wantsTouchpad } from "./input/touchpad.js";
import { deliverWhileClosing } from "./outbox.js";
import { preferences } from "./preferences.js";
import { Round } from "./round.js";
import { Verdict } from "./upload/verdict.js";
import { Screen } from "./view/screen.js";

/** @import { Child } from "../dom.js" */
/** @import { Command } from "./input/bindings.js" */
/** @import { Deal, Stage } from "./round.js" */
/** @typedef {"ready" | "starting" | "playing" | "paused" | "over"} Phase */

/**
 * @typedef {object} Booking
 * @property {import("../catalog.js").Mode} mode
 * @property {Stage} [stage]
 * @property {HTMLElement | false} [nextStageLink]
 * @property {any} [tournament]
 * @property {AbortSignal} signal
 */

/** A restart's three beats last over a second, which keeps it within the limit on tickets. */
const BEAT_MS = { first: 600, restart: 350 };
/** How long an upload waits for a last receipt. A race gets 500 ms before lag costs anything. */
const RECEIPT_WAIT_MS = { time: 250, score: 1000 };
/** Before this many pieces, leaving a game for score is only a false start. */
const PIECES_WORTH_KEEPING = 10;

export class FallingPlay {
  #booking;
  #screen;
  #music;
  #controls;
  #bindings;
  /** @type {Phase} */
  #phase = "ready";
  /** @type {{round: Round, deal: Deal, player: string | undefined} | null} */
  #current = null;
  /** Ends when the player starts again. */
  #attempt = new AbortController();
  #overlay = h("div", { class: "game-overlay" });
  #status = h("span", { class: "badge" });
  #cost = h("p", { class: "muted" });
  /** The card to show once the last cascade has been seen. @type {HTMLElement | null} */
  #ending = null;

  /** @param {Booking} booking */
  constructor(booking) {
    const { mode, stage, tournament, signal } = booking;
    this.#booking = booking;
    this.#bindings = preferences().keys[mode.family === "merge" ? "merge" : "zone"];
    this.#screen = new Screen(this.#blankGame());
    this.#music = new Music(mode.family, signal);
    const playing = () => (this.#phase === "playing" ? this.#current?.round : undefined);
    this.#controls = new Controls(
      this.#bindings,
      {
        press: (command) => this.#press(command),
        release: (command) => playing()?.release(command),
        releaseAll: () => playing()?.releaseAll(),
        isPlaying: () => this.#phase === "playing",
      },
      signal,
    );
    this.element = h(
      "div",
      { class: "game", "data-family": mode.family, "data-puzzle": mode.puzzle },
      h(
        "header",
        { class: "game-bar" },
        this.#exitLink("button small quiet", [icon("left"), "Back"]),
        h("h1", null, tournament?.name ?? stage?.name ?? mode.name),
        this.#status,
        button([icon("pause"), "Pause"], () => this.#press("pause"), "small quiet"),
      ),
      h("div", { class: "game-stage" }, this.#screen.element, this.#overlay),
      wantsTouchpad() && touchpad(this.#controls),
      h(
        "button",
        { type: "button", class: "game-veil", onclick: () => this.#press("hide") },
        "Show",
      ),
    );
    const leaving = { signal };
    document.addEventListener(
      "visibilitychange",
      () => document.hidden && this.#autoPause(),
      leaving,
    );
    addEventListener("pagehide", () => this.#abandon({ closing: true }), leaving);
    signal.addEventListener("abort", () => this.#abandon({ closing: false }));
    everyFrame((elapsed) => this.#frame(elapsed), signal);
  }

  showReady() {
    const { mode, stage, tournament } = this.#booking;
    const advice = stage
      ? `${stageGoal(stage)} Par is ${stage.par}. ${stage.hint ?? ""}`
      : MODE_BLURBS[mode.id];
    const unprovable = tournament?.require_paced && !crypto.subtle;
    this.#attempt.abort();
    this.#showStatus();
    this.#enter(
      "ready",
      card(
        stage?.name ?? mode.name,
        h("p", null, advice),
        tournament &&
          h("p", { class: "notice warn" }, "Once it begins it counts: leaving ends it as a quit."),
        unprovable &&
          h(
            "p",
            { class: "notice bad" },
            "This tournament needs proof of pace, which needs HTTPS.",
          ),
        !stage && !wantsTouchpad() && keyGuide(this.#bindings, !tournament),
        actions(
          button(tournament ? "Ready" : "Start", () => this.#start(BEAT_MS.first), "primary"),
          h("a", { class: "button", href: "/settings" }, "Settings"),
        ),
      ),
    );
  }

  #blankGame() {
    return new Game({ mode: this.#booking.mode.id, seed: randomSeed() }, this.#booking.stage);
  }

  /** @param {string} kind @param {Child} [label] */
  #exitLink(kind, label) {
    const { mode, stage, tournament } = this.#booking;
    const [href, name] = tournament
      ? [url`/tournaments/${tournament.id}`, "Tournament"]
      : stage
        ? [url`/play/${mode.id}`, "Stages"]
        : ["/", "Menu"];
    return h("a", { class: kind, href }, label ?? name);
  }

  /** @param {Round} [timed] a game that has begun, unless it is a puzzle */
  #showStatus(timed) {
    const timing = timed && (timed.isLive ? "Live" : "Offline");
    this.#status.className = `badge ${timed?.isLive ? "good" : "warn"}`;
    fill(this.#status, currentSession() ? timing : "Trial mode");
  }

  /** @param {Phase} phase @param {HTMLElement} [content] */
  #enter(phase, content) {
    this.#phase = phase;
    this.#ending = null;
    this.element.dataset.phase = phase;
    this.element.classList.remove("hidden");
    this.#music[phase === "playing" ? "play" : "stop"]();
    fill(this.#overlay, content);
    if (content) content.focus({ preventScroll: true });
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {number} elapsed */
  #frame(elapsed) {
    this.#controls.pollGamepads();
    const round = this.#current?.round;
    if (round && this.#phase === "playing") {
      round.catchUp();
      this.#music.level = round.game.level;
      if (round.game.end) this.#finish();
    }
    if (round && this.#phase === "paused") fill(this.#cost, pauseCost(this.#booking.mode, round));
    if (this.#ending && !this.#screen.matrix.isAnimating) this.#enter("over", this.#ending);
    this.#screen.draw(elapsed, { dealt: Boolean(round ?? this.#booking.stage) });
  }

  /** @param {Command} command */
  #press(command) {
    const phase = this.#phase;
    if (command === "restart") {
      if (!this.#booking.tournament) this.#start(BEAT_MS.restart);
    } else if (command === "pause" && phase === "paused") {
      this.#resume();
    } else if (command === "pause" || command === "hide") {
      if (phase === "starting") this.showReady();
      this.#pause();
      if (command === "hide") this.element.classList.toggle("hidden");
    } else if (phase === "ready" && command === "hard") {
      this.#start(BEAT_MS.first);
    } else if (phase === "playing" && this.#current) {
      this.#current.round.press(command);
      if (this.#current.round.game.end) this.#finish();
    }
  }

  /** @param {number} beatMs */
  async #start(beatMs) {
    const { mode, stage } = this.#booking;
    this.#abandon({ closing: false });
    this.#attempt.abort();
    this.#attempt = new AbortController();
    const signal = AbortSignal.any([this.#booking.signal, this.#attempt.signal]);
    this.#current = null;
    this.#screen.show(this.#blankGame());
    this.#showStatus();
    this.#enter("starting");
    try {
      const deal = stage ? {} : await this.#deal(beatMs, signal);
      const round = new Round(mode.id, deal, stage);
      const player = currentSession()?.id;
      this.#current = { round, deal, player };
      this.#screen.show(round.game);
      this.#showStatus(stage ? undefined : round);
      sounds.go();
      this.#resume();
      if (document.hidden) this.#autoPause();
    } catch (error) {
      if (signal.aborted) return;
      const again = currentSession()
        ? button("Try again", () => this.#start(BEAT_MS.first), "primary")
        : h("a", { class: "button primary", href: loginPath() }, "Log in");
      const why = h("p", { role: "alert" }, explain(error));
      this.#enter("ready", card("No game", why, actions(again, this.#exitLink("button"))));
    }
  }

  /** @param {number} beatMs @param {AbortSignal} signal */
  #deal(beatMs, signal) {
    const { mode, tournament } = this.#booking;
    const lobby = {
      signal,
      countDown: async () => {
        for (const count of [3, 2, 1]) {
          this.#enter("starting", h("p", { class: "countdown figure", role: "timer" }, count));
          sounds.count();
          await sleep(beatMs, signal);
        }
      },
      wait: (/** @type {string} */ title, /** @type {string} */ detail) => {
        const leave = actions(this.#exitLink("button"));
        this.#enter("starting", card(title, h("p", { class: "muted" }, detail), leave));
      },
    };
    return tournament ? dealTournament(tournament, lobby) : dealSolo(mode.id, lobby);
  }

  /** In a tournament, a short pause makes a score offline, which loses: worse than a missed piece. */
  #autoPause() {
    const { mode, tournament } = this.#booking;
    if (!tournament || mode.ranked_by !== "score") this.#pause();
  }

  #pause() {
    const round = this.#current?.round;
    if (!round || this.#phase !== "playing") return;
    round.pause();
    const end = () => {
      round.quit();
      this.#finish();
    };
    const buttons = actions(
      button("Resume", () => this.#resume(), "primary"),
      !this.#booking.tournament && button("Restart", () => this.#start(BEAT_MS.restart)),
      button("End game", end),
    );
    this.#enter("paused", card("Paused", this.#cost, buttons));
  }

  /** A direction held through a countdown or a pause has charged its auto-repeat. */
  #resume() {
    const round = this.#current?.round;
    round?.resume();
    this.#enter("playing");
    for (const { command, since } of this.#controls.held()) {
      const charged = Math.floor(performance.now() - since);
      if (["left", "right", "soft"].includes(command)) round?.press(command, charged);
    }
  }

  /**
   * A game that is walked away from still counts in a tournament, and a score is worth keeping.
   * @param {{closing: boolean}} how
   */
  #abandon({ closing }) {
    const { mode, tournament } = this.#booking;
    const round = this.#current?.round;
    if (!round || this.#phase === "over") return;
    const worthKeeping = mode.ranked_by === "score" && round.game.pieces >= PIECES_WORTH_KEEPING;
    if (!tournament && !worthKeeping) return;
    round.quit();
    const parcel = this.#finish({ closing })?.parcel;
    if (closing && parcel) deliverWhileClosing(parcel);
  }

  #finish({ closing = false } = {}) {
    if (!this.#current || this.#phase === "over") return null;
    const { round, deal, player } = this.#current;
    const { mode, stage, nextStageLink, tournament, signal } = this.#booking;
    const { end } = round.game;
    const verdict = new Verdict(mode, round.run());
    const hopeless = end !== "completed" && mode.ranked_by !== "score" && (stage || end === "quit");
    if (tournament) markPlayed(tournament.id, deal);
    if (!player) {
      verdict.trial();
    } else if (hopeless && !tournament) {
      verdict.keepLocal("Only a completed game is ranked.");
    } else {
      const wait = RECEIPT_WAIT_MS[mode.ranked_by === "time" ? "time" : "score"];
      const proof = closing ? undefined : round.receipts?.arrived(wait);
      verdict.upload(
        player,
        signal,
        proof?.then(() => round.proof()),
      );
    }
    const next = end === "completed" && nextStageLink;
    const again = () => this.#start(tournament ? BEAT_MS.first : BEAT_MS.restart);
    this.#enter("over");
    this.#ending = gameOverCard(
      mode,
      round.game,
      verdict.element,
      actions(
        next,
        button(tournament ? "Next game" : "Play again", again, next ? "" : "primary"),
        verdict.watchLink,
        !tournament && leaderboardLink(mode, stage?.id),
        this.#exitLink("button"),
      ),
    );
    return verdict;
  }
}
