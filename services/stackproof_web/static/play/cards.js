/** The cards laid over a game: before it, during a pause, and after it. */

import { url, withQuery } from "../api.js";
import { h } from "../dom.js";
import { formatMeasure, formatNumber, formatTime } from "../format.js";
import { COMMAND_IDS, COMMANDS, keyName } from "./input/bindings.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Child } from "../dom.js" */
/** @import { Game } from "../engine/index.js" */

/** What the server forgives: see "Live and offline" in the API. */
const LAG_ALLOWANCE = { fixedMs: 2000, share: 0.01 };

const ENDINGS = {
  completed: "Complete",
  topped_out: "Topped out",
  time_up: "Time up",
  out_of_pieces: "Out of pieces",
  quit: "Game ended",
};

/**
 * The card itself takes the focus, so that a last frantic Space presses no button. Enter does.
 * @param {string} title @param {...Child} content
 */
export function card(title, ...content) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.target !== element) return;
    /** @type {HTMLElement | null} */ (element.querySelector(".primary"))?.click();
  };
  const element = h(
    "section",
    { class: "game-card stack", role: "dialog", "aria-label": title, tabindex: -1, onkeydown },
    h("h2", null, title),
    ...content,
  );
  return element;
}

/** @param {Child} label @param {() => void} onclick */
export function button(label, onclick, kind = "") {
  return h("button", { type: "button", class: kind, onclick }, label);
}

/** @param {...Child} buttons */
export function actions(...buttons) {
  return h("div", { class: "game-actions" }, ...buttons);
}

/** @param {Mode} mode @param {string} [stage] */
export function leaderboardLink(mode, stage) {
  const href = withQuery(url`/leaderboards/${mode.id}`, { stage });
  return h("a", { class: "button", href }, "Leaderboard");
}

/** @param {import("./input/bindings.js").Bindings} bindings @param {boolean} canRestart */
export function keyGuide(bindings, canRestart) {
  const commands = COMMAND_IDS.filter((command) => canRestart || command !== "restart");
  const rows = commands.map((command) =>
    h(
      "div",
      null,
      h("dt", null, COMMANDS[command]),
      h(
        "dd",
        null,
        bindings[command].map((key) => h("kbd", null, keyName(key))),
      ),
    ),
  );
  return h("dl", { class: "key-guide" }, rows);
}

/** @param {Mode} mode @param {import("./round.js").Round} round */
export function pauseCost(mode, { isLive, pausedMs, game }) {
  if (!isLive) return "This game is not on the server’s stopwatch, so a pause costs nothing.";
  const seconds = (/** @type {number} */ ms) => `${(ms / 1000).toFixed(1)}\u00a0s`;
  const running = "The server’s stopwatch is still running.";
  const badge = "More than 2\u00a0s also loses the paced badge.";
  if (mode.ranked_by === "time") {
    return `${running} Pauses are added to your ranked time: ${seconds(pausedMs)} so far. ${badge}`;
  }
  const allowed = LAG_ALLOWANCE.fixedMs + LAG_ALLOWANCE.share * game.clock;
  const used = `You have paused for ${seconds(pausedMs)} of the ${seconds(allowed)} allowed so far.`;
  return `${running} ${used} Finish over the limit and the run counts as offline. ${badge}`;
}

/** @param {Mode} mode @param {Game} game @param {...Child} rest */
export function gameOverCard(mode, game, ...rest) {
  const result = game.result();
  const ranked = { time: result.time_ms, score: result.score, pieces: result.pieces, moves: 0 };
  const figures = {
    ...(mode.ranked_by === "score"
      ? { Time: formatTime(result.time_ms, 1) }
      : { Score: formatNumber(result.score) }),
    ...(mode.family === "merge" ? { "Best tile": result.max_tile } : { Lines: result.lines }),
    Pieces: result.pieces,
    "Per second": (result.time_ms ? (1000 * result.pieces) / result.time_ms : 0).toFixed(2),
  };
  return card(
    ENDINGS[result.end ?? "quit"],
    h("p", { class: "game-result figure" }, formatMeasure(mode.ranked_by, ranked[mode.ranked_by])),
    figureList(figures),
    ...rest,
  );
}

/** @param {Record<string, Child>} figures */
export function figureList(figures) {
  const items = Object.entries(figures).map(([name, value]) =>
    h("div", null, h("dt", { class: "eyebrow" }, name), h("dd", { class: "figure" }, value)),
  );
  return h("dl", { class: "game-figures" }, items);
}
