/** A match as an audience sees it: the score in games, both boards, and what was just decided. */

import { useState } from "preact/hooks";
import { sideName } from "../tournaments/match-card.js";
import { playerName } from "../ui/labels.js";
import { useTask } from "../ui/states.js";
import { classes, component, html } from "../view.js";
import { Boards } from "./boards.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Match } from "../tournaments/shapes.js" */

/** How long a game's last moves and its verdict stay, once the next game has begun. */
const VERDICT_MS = 3000;

/**
 * Give it the match's id as its `key`.
 * @typedef {{match: Match, mode: Mode, staffKey: string | null}} Props
 */
export const LiveMatch = component((/** @type {Props} */ { match, mode, staffKey }) => {
  const begun = match.games.length;
  const [shown, setShown] = useState(begun);
  useTask(
    (signal) => {
      const timer = setTimeout(() => setShown(begun), shown ? VERDICT_MS : 0);
      signal.addEventListener("abort", () => clearTimeout(timer));
    },
    [begun],
  );
  return stage({ ...match, games: match.games.slice(0, shown || begun) }, mode, staffKey);
});

/** @param {Match} match @param {Mode} mode @param {string | null} staffKey */
function stage(match, mode, staffKey) {
  const game = match.games.at(-1);
  const ids = game?.broadcasts ?? [];
  const [left, right] = match.sides.map(
    (side) =>
      html`<bdi class=${classes(side.player && side.player.id === match.winner?.id && "won")}>${sideName(side, match)}</bdi>`,
  );
  const { players } = match;
  const key = [...ids, ...players.map(({ id }) => id)].join();
  return html`<div class="live-match">
    <p class="live-score">
      ${left}<b class="figure">${match.sides[0].wins} – ${match.sides[1].wins}</b>${right}
    </p>
    <p class="live-status" role="status">${progress(match)}</p>
    ${players.length === 2 && Boards({ key, mode, ids, players, staffKey })}
  </div>`;
}

/** @param {Match} match */
function progress({ status, winner, games, best_of }) {
  const game = games.at(-1);
  if (status === "finished") return winner ? [playerName(winner), " won the match"] : "Nobody won";
  if (status === "cancelled") return "The tournament was cancelled";
  if (status === "waiting") return "Waiting for earlier matches";
  if (!game) return `Best of ${best_of}. Waiting for the players`;
  if (game.status === "playing") return `Game ${game.number}, best of ${best_of}`;
  if (game.status === "held") return `Game ${game.number} is waiting for a moderator`;
  const ending = game.status === "void" ? "was voided" : "was tied";
  const verdict = game.winner
    ? [playerName(game.winner), ` won game ${game.number}`]
    : `Game ${game.number} ${ending}`;
  return [verdict, `. Game ${game.number + 1} is next`];
}
