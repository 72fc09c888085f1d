/** A game played alone: for the leaderboards, as a guest's trial, or on a puzzle stage. */

import { ApiError, post, sleep, url, withQuery } from "../../api.js";
import { currentSession, loginPath } from "../../session.js";
import { explain } from "../../ui/states.js";
import { html } from "../../view.js";
import { MODE_BLURBS, stageGoal, TRIAL_MODES } from "../blurbs.js";
import { actions, button, card, leaderboardLink, linkButton } from "../cards.js";
import { Coach } from "../practice/coach.js";
import { ghostButton } from "../practice/race.js";
import { endingTitle } from "./cards.js";

/** @import { Mode, Stage } from "../../catalog.js" */
/** @import { Child } from "../../view.js" */
/** @import { Verdict } from "../upload/verdict.js" */
/** @import { Contest, Deal, DealRequest, Host } from "./contest.js" */

const BEAT_MS = { first: 600, restart: 350 };
const TICKET_TIMEOUT_MS = 4000;

export function randomSeed() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/** @implements {Contest} */
export class SoloContest {
  isBinding = false;
  canPause = true;
  #mode;
  #stage;
  #nextStagePath;
  #signal;
  #coach;
  #host = /** @type {Host} */ ({});

  /** @param {{mode: Mode, stage?: Stage, nextStagePath?: string, ghost?: string | null, signal: AbortSignal}} options */
  constructor({ mode, stage, nextStagePath, ghost, signal }) {
    this.#mode = mode;
    this.#stage = stage;
    this.#nextStagePath = nextStagePath;
    this.#signal = signal;
    this.#coach = new Coach(mode, ghost);
    this.title = stage?.name ?? mode.name;
    this.path = withQuery(url`/play/${mode.id}`, { stage: stage?.id, ghost });
    this.exit = stage
      ? { href: url`/play/${mode.id}`, label: "Stages" }
      : { href: "/", label: "Menu" };
  }

  /** @param {Host} host */
  attach(host) {
    this.#host = host;
    this.#coach.attach(host, this.#signal);
  }

  /** @param {Verdict} verdict */
  onRun(verdict) {
    this.#coach.noteRun(verdict);
  }

  /**
   * A ticket, or for a guest or during an outage a seed of our own.
   * @param {DealRequest} request @returns {Promise<Deal>}
   */
  async deal({ signal, quick, countdown }) {
    if (this.#stage) return { startsAt: performance.now() };
    const mode = this.#mode.id;
    if (!currentSession() && !TRIAL_MODES.includes(mode)) {
      throw new ApiError(401, "logged_out", "You were logged out, and this mode needs an account.");
    }
    const beatMs = quick ? BEAT_MS.restart : BEAT_MS.first;
    const startsAt = performance.now() + 3 * beatMs;
    countdown.show(startsAt, beatMs);
    // Asking after the first beat keeps a player who restarts non-stop within the rate limit.
    await sleep(beatMs, signal);
    if (currentSession()) {
      try {
        const options = { signal, timeoutMs: TICKET_TIMEOUT_MS };
        const ticket = await post("/tickets", { mode, countdown_ms: 2 * beatMs }, options);
        return { ...ticket, startsAt: performance.now() + ticket.starts_in_ms };
      } catch (error) {
        if (!(error instanceof ApiError && error.isTemporary)) throw error;
      }
    }
    return { seed: randomSeed(), startsAt: Math.max(startsAt, performance.now() + beatMs) };
  }

  /** @param {unknown} [error] */
  readyCard(error) {
    if (error) return this.#refusalCard(error);
    const stage = this.#stage;
    const advice = stage
      ? `${stageGoal(stage)} Par is ${stage.par}. ${stage.hint ?? ""}`
      : MODE_BLURBS[this.#mode.id];
    return card(
      this.title,
      html`<p>${advice}</p>`,
      this.#coach.race?.introduction(),
      !stage && this.#host.layout.keyGuide(),
      actions(
        button("Start", () => this.#host.start(), "primary"),
        !stage && ghostButton(this.#mode, Boolean(this.#coach.race)),
        this.#host.layout.settingsButton(),
      ),
    );
  }

  /** @param {Verdict} verdict @param {Child} result */
  overCard(verdict, result) {
    const end = this.#host.attempt?.game.end;
    const next = end === "completed" && this.#nextStagePath;
    return card(
      endingTitle(end),
      result,
      verdict.view(),
      this.#coach.view(verdict),
      actions(
        next && linkButton("Next stage", next, "primary"),
        button("Play again", () => this.#host.start({ quick: true }), next ? "" : "primary"),
        end !== "completed" && this.#stage && button("Undo", () => this.#host.undo()),
        this.#coach.analysisButton(verdict),
        linkButton("Watch", verdict.watchPath),
        leaderboardLink(this.#mode, this.#stage?.id, verdict.record),
        this.#host.layout.settingsButton(),
        linkButton(this.exit.label, this.exit.href),
      ),
    );
  }

  /** @param {unknown} error */
  #refusalCard(error) {
    const isBanned = error instanceof ApiError && error.code === "banned";
    const again = currentSession()
      ? button("Try again", () => this.#host.start(), "primary")
      : linkButton("Log in", loginPath(), "primary");
    return card(
      isBanned ? "You are banned" : "No game",
      html`<p role="alert">${explain(error)}</p>`,
      actions(!isBanned && again, linkButton(this.exit.label, this.exit.href)),
    );
  }
}
