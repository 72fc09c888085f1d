/** On the home page: games that were interrupted, and runs that the server does not have yet. */

import { useState } from "preact/hooks";
import { download } from "../dom.js";
import { formatCount, formatMoment, formatSentence, formatTime } from "../format.js";
import { currentSession, loginPath } from "../session.js";
import { useTask } from "../ui/states.js";
import { component, html } from "../view.js";
import { button, linkButton } from "./cards.js";
import { discardGame, isOpenInAnotherTab, savedGames } from "./falling/saved-game.js";
import { discard, onOutboxChange, resend, savedRuns, waitingRuns } from "./upload/outbox.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Child } from "../view.js" */

export const Unsent = component((/** @type {{modes: Mode[]}} */ { modes }) => {
  const [, setVersion] = useState(0);
  const redraw = () => setVersion((version) => version + 1);
  useTask((signal) => {
    onOutboxChange(redraw, signal);
    redraw();
  }, []);
  const rows = [
    ...savedGames()
      .filter((game) => !isOpenInAnotherTab(game))
      .map((game) => gameRow(game, redraw)),
    ...waitingRuns().map((saved) => runRow(saved, modes)),
    otherPlayersRow(),
  ].filter(Boolean);
  if (rows.length === 0) return null;
  return html`<section class="stack" aria-label="Saved in this browser">${rows}</section>`;
});

/** @param {string} tone @param {Child} words @param {...Child} buttons */
function row(tone, words, ...buttons) {
  return html`<div class="notice row spread ${tone}"><p>${words}</p><div class="row">${buttons}</div></div>`;
}

/** @param {import("./falling/saved-game.js").Summary} game @param {() => void} redraw */
function gameRow(game, redraw) {
  const forget = () => {
    discardGame(game);
    redraw();
  };
  return row(
    "info",
    `Your game of ${game.title} was interrupted at ${formatTime(game.clock, 0)}.`,
    linkButton("Go back to it", game.path, "small"),
    button("Discard", forget, "small danger"),
  );
}

/** @param {import("./upload/outbox.js").SavedRun} saved @param {Mode[]} modes */
function runRow(saved, modes) {
  const { run, refused, savedAt } = saved;
  const name = modes.find(({ id }) => id === run.mode)?.name ?? run.mode;
  const state = refused
    ? `was refused. ${formatSentence(refused)}`
    : "is saved here and waiting to upload.";
  return row(
    refused ? "bad" : "warn",
    `Your ${name} of ${formatMoment(savedAt)} ${state}`,
    button("Download", () => download(`${run.mode}.json`, JSON.stringify(run)), "small"),
    refused && button("Send again", () => resend(saved), "small"),
    refused && button("Discard", () => discard(saved), "small danger"),
  );
}

/** Their account may have been deleted on another device, so these can be discarded too. */
function otherPlayersRow() {
  const runs = currentSession() ? [] : savedRuns().filter(({ refused }) => !refused);
  if (runs.length === 0) return null;
  const count = formatCount(runs.length, "run");
  const words = html`This browser has ${count} waiting to upload. <a href=${loginPath()}>Log in</a> as the same player.`;
  const discardAll = () => confirm(`Discard ${count} for good?`) && runs.forEach(discard);
  return row("warn", words, button("Discard", discardAll, "small danger"));
}
