/** One broadcast's board, or a game's two side by side. */

import { useRef } from "preact/hooks";
import { h } from "../dom.js";
import { Game, knowsRules } from "../engine/index.js";
import { formatCount, formatNumber } from "../format.js";
import { everyFrame } from "../play/frames.js";
import { Screen } from "../play/view/screen.js";
import { sideBySide } from "../play/view/side-by-side.js";
import { playerName } from "../ui/labels.js";
import { useTask } from "../ui/states.js";
import { component, html } from "../view.js";
import { followBroadcasts } from "./following.js";
import { Playback } from "./playback.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Player } from "../ui/labels.js" */
/** @import { Part } from "./following.js" */

/** The empty board's, whose pieces are never shown. */
const ANY_SEED = "1".repeat(32);

class Board {
  /** @type {Playback | null} */
  #playback = null;
  #mode;
  #screen;
  #note = h("p", { class: "live-note" });
  #figure = h("span", { class: "figure muted" });

  /** @param {Mode} mode @param {Player} player */
  constructor(mode, player) {
    this.#mode = mode;
    this.#screen = new Screen(new Game({ mode: mode.id, seed: ANY_SEED }));
    this.#screen.muted = true;
    this.#screen.matrix.element.append(this.#note);
    this.element = this.#screen.element;
    this.caption = [playerName(player), this.#figure];
  }

  /** @param {Part | null} part */
  take(part) {
    const canPlay = part?.seed && knowsRules(part.mode, part.rules);
    if (canPlay && !this.#playback) {
      this.#playback = new Playback(part);
      this.#screen.show(this.#playback.game);
    }
    if (canPlay) this.#playback?.add(part);
    this.#note.textContent = this.#playback ? "" : whyEmpty(part);
  }

  /** @param {number} elapsed */
  draw(elapsed) {
    const playback = this.#playback;
    if (!playback) return this.#screen.draw(elapsed, { dealt: false, still: true });
    const { game } = playback;
    if (playback.isFarBehind) {
      game.onEvent = () => {};
      playback.catchUp();
      this.#screen.show(game);
    }
    playback.advance(elapsed);
    this.#screen.draw(elapsed);
    const isScore = this.#mode.ranked_by === "score";
    const figure = isScore ? formatNumber(game.score) : formatCount(game.lines, "line");
    if (this.#figure.textContent !== figure) this.#figure.textContent = figure;
  }
}

/** @param {Part | null} part */
function whyEmpty(part) {
  if (!part) return "No broadcast";
  if (part.seed) return "Reload to get this game’s rules";
  return "Hidden until both players have broadcast a piece";
}

/**
 * Give it a `key` that changes with `ids`.
 * @typedef {{mode: Mode, ids: string[], players: Player[], staffKey?: string | null}} Props
 */
export const Boards = component((/** @type {Props} */ { mode, ids, players, staffKey }) => {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  // Made after the render, since a board draws views of its own.
  useTask((signal) => {
    const boards = players.map((player) => new Board(mode, player));
    box.current?.append(sideBySide(boards));
    everyFrame((elapsed) => {
      for (const board of boards) board.draw(elapsed);
    }, signal);
    if (ids.length === 0) return;
    followBroadcasts(ids, { key: staffKey, signal }, (parts) => {
      for (const [index, board] of boards.entries()) board.take(parts[index]);
    });
  }, []);
  return html`<div class="live-boards" data-count=${players.length} data-family=${mode.family} ref=${box}></div>`;
});
