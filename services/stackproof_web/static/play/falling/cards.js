/** What every falling-piece game shows on its cards: the keys, a pause, and the result. */

import { formatMeasure, formatNumber, formatTime } from "../../format.js";
import { html } from "../../view.js";
import { actions, button, card, describeProgress, figureList } from "../cards.js";
import { COMMANDS } from "../input/bindings.js";
import { keyName } from "../input/key-names.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Game } from "../../engine/index.js" */
/** @import { Child } from "../../view.js" */
/** @import { Bindings, Command } from "../input/bindings.js" */
/** @import { Attempt } from "./attempt.js" */

const ENDINGS = {
  completed: "Complete",
  topped_out: "Topped out",
  time_up: "Time up",
  out_of_pieces: "Out of pieces",
  quit: "Game ended",
};

/** @param {Game["end"] | undefined} end */
export function endingTitle(end) {
  return ENDINGS[end ?? "quit"];
}

/** @param {Bindings} bindings @param {Command[]} commands */
export function keyGuide(bindings, commands) {
  const rows = commands.map((command) => {
    const keys = bindings[command].map((key) => html`<kbd>${keyName(key)}</kbd>`);
    return html`<div><dt>${COMMANDS[command]}</dt><dd>${keys.length > 0 ? keys : "no key"}</dd></div>`;
  });
  return html`<dl class="key-guide">${rows}</dl>`;
}

/**
 * @param {object} options
 * @param {Mode} options.mode
 * @param {Attempt} options.attempt
 * @param {boolean} options.isRestored
 * @param {(cutAt?: number) => void} options.end
 * @param {...Child} buttons
 */
export function pauseCard({ mode, attempt, isRestored, end }, ...buttons) {
  const cutAt = isRestored ? lastLiveMoment(mode, attempt) : undefined;
  const time = cutAt && formatTime(cutAt, 0);
  return card(
    "Paused",
    isRestored && html`<p>Your game is back as you left it.</p>`,
    html`<p class="muted">${pauseCost(mode, attempt)}</p>`,
    time &&
      html`<p class="muted">The game up to ${time} was proven in time, and counts as live.</p>`,
    actions(
      ...buttons,
      time && button(`End game at ${time}`, () => end(cutAt)),
      button("End game", end),
    ),
  );
}

/** Shown over a game that goes on. @param {() => void} back @param {() => void} end */
export function noPauseCard(back, end) {
  return card(
    "The game goes on",
    html`<p>It cannot be paused: a pause would keep it from counting in this tournament.</p>`,
    actions(button("Back to the game", back, "primary"), button("End game", end)),
  );
}

export function takenOverCard() {
  return card(
    "Moved to another tab",
    html`<p>This game was opened in another tab, and goes on there.</p>`,
    actions(button("Play here instead", () => location.reload(), "primary")),
  );
}

/** @param {Mode} mode @param {Game} game */
export function gameResult(mode, game) {
  const result = game.result();
  const isScore = mode.ranked_by === "score";
  const isUnfinished = !isScore && result.end !== "completed";
  const ranked = { time: result.time_ms, score: result.score, pieces: result.pieces, moves: 0 };
  const headline = isUnfinished
    ? describeProgress(result)
    : formatMeasure(mode.ranked_by, ranked[mode.ranked_by]);
  const figures = {
    ...(isScore || isUnfinished
      ? { Time: formatTime(result.time_ms, 1) }
      : { Score: formatNumber(result.score) }),
    ...("max_tile" in result ? { "Top tile": result.max_tile } : { Lines: result.lines }),
    Pieces: result.pieces,
    "Per second": (result.time_ms ? (1000 * result.pieces) / result.time_ms : 0).toFixed(2),
  };
  return [html`<p class="game-result figure">${headline}</p>`, figureList(figures)];
}

/** @param {Mode} mode @param {Attempt} attempt */
function pauseCost(mode, { isLive, pausedMs, allowedLagMs: allowed, receipts }) {
  if (!isLive) return "This game is not on the server’s stopwatch, so a pause costs nothing.";
  const seconds = (/** @type {number} */ ms) => `${(ms / 1000).toFixed(1)}\u00a0s`;
  const running = "The server’s stopwatch is still running.";
  if (mode.ranked_by === "time") {
    const cost = `Pauses are added to your ranked time: ${seconds(pausedMs)} so far.`;
    return `${running} ${cost} More than 2\u00a0s also loses the paced badge.`;
  }
  const used = `You have paused for ${seconds(pausedMs)} of the ${seconds(allowed)} allowed so far.`;
  const ending = receipts?.signed.final ? " If you end it here, this pause does not count." : "";
  return `${running} ${used} Play on over the limit and the run is offline.${ending}`;
}

/**
 * A score that was interrupted for too long is offline, but is live up to its last receipt.
 * @param {Mode} mode @param {Attempt} attempt
 */
function lastLiveMoment(mode, attempt) {
  const { periodic = [], final } = attempt.receipts?.signed ?? {};
  const at = periodic.at(-1)?.at;
  if (mode.ranked_by !== "score" || final || !at) return undefined;
  const { allowedLagMs, pausedMs } = attempt;
  return attempt.snapshot().pausedMs < allowedLagMs && pausedMs > allowedLagMs ? at : undefined;
}
