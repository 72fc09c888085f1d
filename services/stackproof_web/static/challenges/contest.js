/** A player's one game in a challenge. */

import { ApiError, get, post, url } from "../api.js";
import { actions, button, card, linkButton } from "../play/cards.js";
import { endingTitle } from "../play/falling/cards.js";
import { Coach } from "../play/practice/coach.js";
import { markPlayed, wasPlayed } from "../play/tournament/feed.js";
import { BEAT_MS } from "../play/tournament/lobby.js";
import { pollWhileVisible } from "../polling.js";
import { playerName, rankedFigure, userText } from "../ui/labels.js";
import { explain } from "../ui/states.js";
import { html } from "../view.js";
import { canPlay, headline, ownSide, pagePath, playPath } from "./shapes.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Contest, DealRequest, Host } from "../play/falling/contest.js" */
/** @import { Verdict } from "../play/upload/verdict.js" */
/** @import { Child } from "../view.js" */
/** @import { Challenge } from "./shapes.js" */

/** @implements {Contest} */
export class ChallengeContest {
  isBinding = true;
  #mode;
  #challenge;
  #signal;
  #coach;
  #host = /** @type {Host} */ ({});

  /** @param {Mode} mode @param {Challenge} challenge @param {AbortSignal} signal */
  constructor(mode, challenge, signal) {
    this.#mode = mode;
    this.#challenge = challenge;
    this.#signal = signal;
    this.#coach = new Coach(mode);
    this.title = `${mode.name} with a friend`;
    this.path = playPath(challenge);
    this.exit = { href: pagePath(challenge), label: "Challenge page" };
    // A pause of 2 s makes a score offline, and such a run loses.
    this.canPause = mode.ranked_by === "time";
  }

  /** @param {Host} host */
  attach(host) {
    this.#host = host;
    this.#coach.attach(host, this.#signal);
  }

  /** @param {DealRequest} request */
  async deal({ signal, countdown }) {
    const { id } = this.#challenge;
    const body = { countdown_ms: 3 * BEAT_MS };
    const ticket = await post(url`/challenges/${id}/tickets`, body, { signal });
    // Until a run has arrived, the server hands out the ticket that it was played on.
    if (wasPlayed(id, ticket)) {
      throw new ApiError(409, "already_played", "You have played, and your run is on its way.");
    }
    const startsAt = performance.now() + ticket.starts_in_ms;
    countdown.show(startsAt, BEAT_MS);
    return { ...ticket, startsAt };
  }

  /** @param {unknown} [error] */
  readyCard(error) {
    const isRefused = error instanceof ApiError && !error.isTemporary;
    const isOn = canPlay(this.#challenge) && !isRefused;
    const hasBegun = ownSide(this.#challenge)?.state === "playing";
    const isSecond = !hasBegun && this.#challenge.sides.some(({ state }) => state !== "to_play");
    const rules = [
      hasBegun
        ? "Your game has begun, and its clock is running."
        : "You get one game, with no restart.",
      " A reload keeps it going; leaving ends it as a quit.",
      !this.canPause && " It cannot be paused.",
      isSecond && " As you play second, your run is on no live board.",
    ];
    return card(
      this.#mode.name,
      this.#situation(),
      Boolean(error) && html`<p class="notice bad" role="alert">${explain(error)}</p>`,
      isOn && [html`<p class="notice warn">${rules}</p>`, this.#host.layout.keyGuide()],
      actions(
        isOn && button("Start", () => this.#host.start(), "primary"),
        this.#host.layout.settingsButton(),
        linkButton(this.exit.label, this.exit.href, isOn ? "" : "primary"),
      ),
    );
  }

  /** @param {Verdict} verdict */
  onRun(verdict) {
    const signal = this.#signal;
    markPlayed(this.#challenge.id, verdict.run.seed);
    const refresh = async () => {
      if (this.#challenge.status === "finished") return;
      this.#challenge = await get(url`/challenges/${this.#challenge.id}`, { signal });
      this.#host.layout.redrawCard();
    };
    // The polling makes up for a failure of the first look.
    verdict.judged.then(refresh).catch(() => {});
    pollWhileVisible(signal, refresh);
  }

  /** @param {Verdict} verdict @param {Child} result */
  overCard(verdict, result) {
    const run = ownSide(this.#challenge)?.run;
    return card(
      endingTitle(this.#host.attempt?.game.end),
      run && this.#situation(),
      run?.not_counted &&
        html`<p class="notice warn">This run does not count. ${run.not_counted.detail}</p>`,
      result,
      verdict.view({ onBoards: false }),
      this.#coach.view(verdict),
      actions(
        linkButton(this.exit.label, this.exit.href, "primary"),
        this.#coach.analysisButton(verdict),
      ),
    );
  }

  #situation() {
    const challenge = this.#challenge;
    const other = challenge.sides.find((side) => side !== ownSide(challenge));
    return html`<div class="situation">
      <p class="situation-headline">${userText(headline(challenge))}</p>
      ${other?.run && html`<p>${playerName(other.player)} got <b class="figure">${rankedFigure(this.#mode, other.run)}</b>.</p>`}
    </div>`;
  }
}
