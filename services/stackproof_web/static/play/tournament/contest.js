/** A player's games in one tournament: the lobby, what each game decided, and what comes next. */

import { ApiError, url } from "../../api.js";
import { markedName } from "../../ui/labels.js";
import { explain } from "../../ui/states.js";
import { html } from "../../view.js";
import { actions, button, card, linkButton } from "../cards.js";
import { endingTitle } from "../falling/cards.js";
import { savedGames } from "../falling/saved-game.js";
import { getUpdate, hasBegun, markOnScreen, markPlayed, onUpdate, playPath } from "./feed.js";
import { BEAT_MS, waitForTicket } from "./lobby.js";
import { situation, whetherCounted } from "./situation.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Child } from "../../view.js" */
/** @import { Contest, DealRequest, Host } from "../falling/contest.js" */
/** @import { Verdict } from "../upload/verdict.js" */
/** @import { Entry, Notice, Update } from "./feed.js" */

/** No game can be had yet, but one may come, and the player can wait for it in the lobby. */
const WAITING_PHASES = ["waiting", "awaiting_result", "held"];
/** The notices whose news the rest of a card already gives. */
const SHOWN_OTHERWISE = [
  "started",
  "match_opened",
  "player_ready",
  "game_began",
  "game_finished",
  "game_tied",
  "match_finished",
  "finished",
];

/** @type {Record<string, string>} */
const TITLES = {
  overdue: "The deadline has passed",
  done: "Your tournament is over",
  out: "You are out of this tournament",
  cancelled: "The tournament was cancelled",
};

/** @implements {Contest} */
export class TournamentContest {
  isBinding = true;
  isPublic = true;
  #mode;
  #id;
  #signal;
  #entry;
  #updatedAt = "";
  /** Since the player's last game began. @type {Notice[]} */
  #notices = [];
  #trouble = "";
  #host = /** @type {Host} */ ({});

  /** @param {Mode} mode @param {Entry} entry @param {AbortSignal} signal */
  constructor(mode, entry, signal) {
    const { tournament } = entry;
    this.#mode = mode;
    this.#id = tournament.id;
    this.#entry = entry;
    this.#signal = signal;
    this.title = tournament.name;
    this.path = playPath(tournament);
    this.exit = { href: url`/tournaments/${tournament.id}`, label: "Tournament" };
    this.needsPace = tournament.require_paced;
    // A pause of 2 s makes a score offline and any run unpaced, and such a run loses.
    this.canPause = mode.ranked_by === "time" && !this.needsPace;
  }

  /** @param {Host} host */
  attach(host) {
    this.#host = host;
    markOnScreen(this.#id, this.#signal);
    onUpdate((update) => this.#take(update), this.#signal);
    host.events.addEventListener("tick", () => {
      const isUnpaced = this.needsPace && host.attempt?.receipts?.isBroken;
      if (isUnpaced) host.layout.showStatus("Unpaced: will not count", "bad");
    });
    // A player who opens this page has come for the game. A page that was already open waits
    // for a press, because the game may be under way in another tab or on another device.
    queueMicrotask(() => host.phase === "ready" && hasBegun(this.#entry) && host.start());
  }

  /** @param {DealRequest} request */
  async deal({ signal, countdown }) {
    try {
      const deal = await waitForTicket(this.#id, signal, (trouble) => {
        this.#trouble = trouble;
        this.#host.layout.redrawCard();
      });
      this.#notices = [];
      countdown.show(deal.startsAt, BEAT_MS);
      return deal;
    } catch (error) {
      // The refusal is usually news, such as a match won while waiting, which the card then gives.
      if (!signal.aborted) await this.#refresh();
      throw error;
    }
  }

  /** @param {unknown} [error] */
  readyCard(error) {
    const canWait = this.#canWait;
    const rules = [
      "Once a game begins it counts. A reload keeps it going; leaving ends it as a quit.",
      !this.canPause && " It cannot be paused.",
    ];
    return card(
      TITLES[this.#entry.phase] ?? this.#mode.name,
      this.#situation(),
      Boolean(error) && canWait && html`<p class="notice bad" role="alert">${explain(error)}</p>`,
      canWait && [html`<p class="notice warn">${rules}</p>`, this.#host.layout.keyGuide()],
      actions(this.#readyButton("Ready"), this.#host.layout.settingsButton(), this.#exitLink()),
    );
  }

  waitingCard() {
    const { phase, match, opponent } = this.#entry;
    const isPaired = match?.status === "open" && opponent && !WAITING_PHASES.includes(phase);
    return card(
      isPaired ? `Waiting for ${markedName(opponent)}` : "Waiting for your next game",
      this.#situation(),
      this.#trouble && html`<p class="notice warn">${this.#trouble} Trying again…</p>`,
      html`<p class="muted">You are ready while you stay here. A countdown sounds before the game.</p>`,
      actions(
        button("Not ready", () => this.#host.showReady()),
        this.#exitLink(),
      ),
    );
  }

  /** @param {Verdict} verdict */
  onRun(verdict) {
    markPlayed(this.#id, verdict.run.seed);
    verdict.judged.then(() => this.#refresh());
  }

  /** @param {Verdict} verdict @param {Child} result */
  overCard(verdict, result) {
    const entry = this.#entry;
    // Until the server has judged the run, it still says that the game is on.
    const isNews = entry.phase !== "playing" || entry.ticket?.seed !== verdict.run.seed;
    return card(
      verdict.isVoid
        ? (TITLES[entry.phase] ?? "Game stopped")
        : endingTitle(this.#host.attempt?.game.end),
      isNews && this.#situation(),
      whetherCounted(entry, verdict.record),
      result,
      !verdict.isVoid && verdict.view({ onBoards: false }),
      actions(
        this.#readyButton("Next game"),
        linkButton("Watch", this.#watchPath(verdict)),
        this.#host.layout.settingsButton(),
        this.#exitLink(),
      ),
    );
  }

  get #canWait() {
    return this.#entry.can_play || WAITING_PHASES.includes(this.#entry.phase);
  }

  /** Whether the game on the screen is the one that the server is waiting for. */
  get #isGameOn() {
    const { phase, ticket } = this.#entry;
    return phase === "playing" && ticket?.seed === this.#host.attempt?.header.seed;
  }

  get #isGameOnScreen() {
    return Boolean(this.#host.attempt) && this.#host.phase !== "over";
  }

  /** Beside the opponent's run, once their game is decided. @param {Verdict} verdict */
  #watchPath({ record, watchPath }) {
    const { match, last_match } = this.#entry;
    const game = [...(match?.games ?? []), ...(last_match?.games ?? [])].find(
      ({ status, runs }) =>
        ["finished", "tied"].includes(status) && runs.some(({ run_id }) => run_id === record?.id),
    );
    const other = game?.runs.find(({ run_id }) => run_id !== record.id);
    return other ? url`/watch/${record.id}/${other.run_id}` : watchPath;
  }

  #situation() {
    return situation(this.#entry, this.#notices, this.#mode);
  }

  /** @param {string} label */
  #readyButton(label) {
    const isSaved = () => savedGames().some(({ path }) => path === this.path);
    const go = () => (isSaved() ? location.reload() : this.#host.start());
    return this.#canWait && button(hasBegun(this.#entry) ? "Play now" : label, go, "primary");
  }

  #exitLink() {
    return linkButton(this.exit.label, this.exit.href, this.#canWait ? "" : "primary");
  }

  /** @param {Update} update */
  #take(update) {
    const isNews = (/** @type {Notice} */ { tournament, type }) =>
      tournament.id === this.#id && !SHOWN_OTHERWISE.includes(type);
    this.#notices = [...this.#notices, ...update.notices.filter(isNews)].slice(-2);
    const isListed = this.#adopt(update);
    // This answer may be older than the ticket, so only a new one is allowed to stop a game.
    if (!isListed || (this.#isGameOnScreen && !this.#isGameOn)) this.#refresh();
    else this.#act();
  }

  /** @param {Update} update @returns whether it has this tournament */
  #adopt({ now, entries }) {
    const entry = entries.find(({ tournament }) => tournament.id === this.#id);
    if (entry && now >= this.#updatedAt) [this.#entry, this.#updatedAt] = [entry, now];
    return Boolean(entry);
  }

  async #refresh() {
    const { attempt } = this.#host;
    const signal = this.#signal;
    try {
      this.#adopt(await getUpdate(url`/tournaments/${this.#id}/me`, { signal }));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "banned") return;
      this.#entry = { ...this.#entry, phase: "out", can_play: false, message: explain(error) };
    }
    if (this.#isGameOnScreen && this.#host.attempt === attempt && !this.#isGameOn)
      this.#host.stop();
    this.#act();
  }

  #act() {
    const host = this.#host;
    if (
      host.phase === "starting" &&
      !host.attempt &&
      !this.#canWait &&
      this.#entry.phase in TITLES
    ) {
      host.showReady();
    }
    host.layout.redrawCard();
  }
}
