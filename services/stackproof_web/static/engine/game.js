/** One falling-piece game, driven one input at a time. It ticks every millisecond, as the rules do. */

import { Board, HEIGHT } from "./board.js";
import { Dealer } from "./dealer.js";
import { offsets } from "./kicks.js";
import { MergeRules } from "./merge.js";
import { atSpawn, bottomOf } from "./pieces.js";
import { LONGEST_GAME_MS, levelGoal, lockDelay, microsecondsPerRow, ruleSet } from "./rule-sets.js";
import { ZoneRules } from "./zone.js";

/** @typedef {import("./pieces.js").Piece} Piece */
/** @typedef {import("./pieces.js").Placement} Placement */
/** @typedef {"completed" | "topped_out" | "time_up" | "out_of_pieces" | "quit"} End */
/** @typedef {import("./rule-sets.js").Action} Action */
/** @typedef {{board?: number[][], queue?: Piece[]}} Setup */
/** @typedef {{kind: "tile", value: number} | {kind: "clear"}} Goal */
/** @typedef {{layout: Setup, goal: Goal}} Stage As `GET /modes/1024-puzzle/stages/ID` answers. */
/** @typedef {{kind: "clear", before: Board, rows: number[]}} ClearStep */

/**
 * What one lock did.
 * @typedef {object} Outcome
 * @property {number} points
 * @property {number} lines
 * @property {(ClearStep | import("./merge.js").MergeStep)[]} steps how the board changed, in order
 * @property {number} [awardedLines] toward the level's goal
 * @property {boolean} [lockOut]
 * @property {import("./zone.js").Spin} [spin]
 * @property {boolean} [backToBack]
 * @property {number} [combo]
 * @property {number} [cascade]
 */

/**
 * @typedef {{type: "shift" | "turn" | "hold" | "level" | "goal_reset" | "end"}
 *   | {type: "drop", from: Placement, to: Placement}
 *   | {type: "lock", piece: Placement, outcome: Outcome}} GameEvent
 */

/**
 * @typedef {{end: End | null, time_ms: number, score: number, level: number, lines: number,
 *   pieces: number, keys: number} & Partial<ZoneRules["counts"] & MergeRules["counts"]>} Result
 */

const NOT_KEYS = new Set(["auto_left", "auto_right", "auto_down", "soft_off", "quit"]);

export class Game {
  clock = 0;
  score = 0;
  level = 1;
  lines = 0;
  pieces = 0;
  keys = 0;
  /** Awarded lines still needed, in the modes whose levels have a goal. */
  goal = levelGoal(1);
  goalStarted = 0;
  /** @type {End | null} */
  end = null;
  /** The piece in play. Once the game has ended it is no longer on the board. */
  piece = atSpawn({ shape: "I" });
  /** @type {Piece | null} */
  held = null;
  holdUsed = false;
  softDrop = false;
  lockTimer = 0;
  /** @type {{piece: Placement, outcome: Outcome} | null} */
  lastLock = null;
  /** Told of everything worth showing or sounding. @type {(event: GameEvent) => void} */
  onEvent = () => {};

  #family;
  #dealer;
  #fall = 0;
  /** The offset (1 to 5) of the turn that was the piece's last movement, or 0. */
  #kick = 0;
  #lowest = HEIGHT;
  #moves = 0;
  #landed = false;
  #rests = false;

  /**
   * @param {{mode: string, rules?: number, seed?: string | null, setup?: Setup}} run
   * @param {Stage} [stage] needed in a puzzle
   */
  constructor({ mode, rules, seed, setup }, stage) {
    this.rules = ruleSet(mode, rules);
    if (this.rules.puzzle && !stage) {
      throw new RangeError(`stage: ${mode} needs its layout and goal`);
    }
    this.stage = this.rules.puzzle ? stage : undefined;
    const { board = [], queue = [] } = this.stage?.layout ?? setup ?? {};
    const numbered = this.rules.family === "merge";
    this.board = Board.from(board, numbered);
    this.#family = numbered ? new MergeRules() : new ZoneRules(this.rules);
    const hasFixedQueue = this.stage || this.rules.imported;
    this.#dealer = new Dealer(queue, hasFixedQueue ? null : (seed ?? ""), numbered);
    this.#spawnNext();
  }

  /** @param {number} count */
  upcoming(count) {
    return this.#dealer.peek(count);
  }

  /** The result so far; `end` is null while the game goes on. @returns {Result} */
  result() {
    const { end, clock, score, level, lines, pieces, keys } = this;
    return { end, time_ms: clock, score, level, lines, pieces, keys, ...this.#family.counts };
  }

  /** Tick until the clock reads `time`, or the game ends. @param {number} time */
  advance(time) {
    while (this.clock < time && !this.end) this.#tick();
  }

  /** Whether the piece has room one column over. @param {number} dx */
  canShift(dx) {
    return !this.end && this.board.fits({ ...this.piece, x: this.piece.x + dx });
  }

  /** Whether the piece has room one row down. */
  canDescend() {
    return !this.end && !this.#rests;
  }

  /** Apply an input at the present clock. @param {Action} action */
  apply(action) {
    const { mode, actions } = this.rules;
    if (!actions.includes(action)) {
      throw new RangeError(`unknown action "${action}"; ${mode} has ${actions.join(", ")}`);
    }
    if (this.end) return;
    if (!NOT_KEYS.has(action)) this.keys++;
    if (action === "left" || action === "auto_left") this.#shift(-1);
    else if (action === "right" || action === "auto_right") this.#shift(1);
    else if (action === "cw") this.#turn(1);
    else if (action === "ccw") this.#turn(3);
    else if (action === "flip") this.#turn(2);
    else if (action === "down" || action === "auto_down") this.#softStep();
    else if (action === "soft_on") this.softDrop = true;
    else if (action === "soft_off") this.softDrop = false;
    else if (action === "hard") this.#hardDrop();
    else if (action === "hold") this.#hold();
    else if (action === "quit") this.#finish("quit");
  }

  #tick() {
    this.clock++;
    if (this.rules.gravity) this.#applyGravity();
    if (this.end) return;
    if (this.clock === this.rules.gameMs) this.#finish("completed");
    else if (this.clock === LONGEST_GAME_MS) this.#finish("time_up");
    else if (this.clock - this.goalStarted === this.rules.levelMs) {
      this.#startGoal();
      this.onEvent({ type: "goal_reset" });
    }
  }

  #applyGravity() {
    if (!this.#rests) this.#descend();
    else if (++this.lockTimer >= lockDelay(this.rules, this.level)) this.#lock();
  }

  #softStep() {
    if (!this.#stepDown()) return;
    this.#fall = 0;
    if (bottomOf(this.piece) < this.#lowest) this.score++;
    this.#settle();
  }

  #descend() {
    const perRow = microsecondsPerRow(this.level);
    this.#fall += this.softDrop ? 20000 : 1000;
    if (this.#fall < perRow) return;
    while (this.#fall >= perRow && this.#stepDown()) {
      this.#fall -= perRow;
      if (this.softDrop && bottomOf(this.piece) < this.#lowest) this.score++;
    }
    this.#settle();
  }

  /** @returns {boolean} whether there was room */
  #stepDown() {
    const lower = { ...this.piece, y: this.piece.y - 1 };
    if (!this.board.fits(lower)) return false;
    this.piece = lower;
    this.#kick = 0;
    return true;
  }

  #settle() {
    while (this.rules.instant && this.#stepDown());
    const bottom = bottomOf(this.piece);
    if (bottom < this.#lowest) {
      this.#lowest = bottom;
      this.#moves = this.lockTimer = 0;
      this.#landed = false;
    }
    this.#rests = !this.board.fits({ ...this.piece, y: this.piece.y - 1 });
    if (!this.#rests) return;
    this.#fall = 0;
    this.#landed = true;
    if (this.#moves >= this.rules.moveLimit) this.#lock();
  }

  /** @param {number} dx */
  #shift(dx) {
    if (this.canShift(dx)) this.#moveTo({ ...this.piece, x: this.piece.x + dx }, 0);
  }

  /** @param {number} quarters clockwise */
  #turn(quarters) {
    const { piece } = this;
    const orientation = (piece.orientation + quarters) % 4;
    const tried = offsets(this.rules.kicks, piece.shape, piece.orientation, orientation);
    const tries = tried.map(([dx, dy]) => ({
      ...piece,
      orientation,
      x: piece.x + dx,
      y: piece.y + dy,
    }));
    const index = tries.findIndex((turned) => this.board.fits(turned));
    if (index >= 0) this.#moveTo(tries[index], quarters === 2 ? 1 : index + 1);
  }

  /** @param {Placement} piece @param {number} kick */
  #moveTo(piece, kick) {
    this.piece = piece;
    this.#kick = kick;
    if (this.#landed) {
      this.#moves++;
      this.lockTimer = 0;
    }
    this.onEvent({ type: kick ? "turn" : "shift" });
    this.#settle();
  }

  #hardDrop() {
    const from = this.piece;
    while (this.#stepDown()) this.score += 2;
    this.onEvent({ type: "drop", from, to: this.piece });
    this.#lock();
  }

  #hold() {
    if (this.holdUsed) return;
    const next = this.held ?? this.#dealer.deal();
    if (!next) return;
    this.held = { shape: this.piece.shape, values: this.piece.values };
    this.holdUsed = true;
    this.onEvent({ type: "hold" });
    this.#spawn(next);
  }

  #lock() {
    const outcome = this.#family.lock(this.board, this.piece, this.level, this.#kick);
    this.pieces++;
    this.lines += outcome.lines;
    this.score += outcome.points;
    this.holdUsed = false;
    this.lastLock = { piece: this.piece, outcome };
    this.onEvent({ type: "lock", ...this.lastLock });
    if (outcome.lockOut) return this.#finish("topped_out");
    const pastTopLevel = this.#progress(outcome.awardedLines ?? 0);
    if (pastTopLevel || this.#targetReached()) this.#finish("completed");
    else this.#spawnNext();
  }

  /** @param {number} awardedLines @returns {boolean} whether the top level's goal was met */
  #progress(awardedLines) {
    const { levels, topLevel = Infinity } = this.rules;
    const before = this.level;
    if (levels === "lines") this.level = Math.min(topLevel, 1 + Math.floor(this.lines / 10));
    if (levels === "goal") {
      this.goal = Math.max(0, this.goal - awardedLines);
      if (this.goal > 0) return false;
      if (this.level === topLevel) return true;
      this.level++;
      this.#startGoal();
    }
    if (this.level > before) this.onEvent({ type: "level" });
    return false;
  }

  #startGoal() {
    this.goal = levelGoal(this.level);
    this.goalStarted = this.clock;
  }

  #targetReached() {
    const goal = this.stage?.goal;
    if (goal?.kind === "clear") return this.board.originalTiles() === 0;
    const { targetLines = Infinity, targetTile = goal?.value ?? Infinity } = this.rules;
    return this.lines >= targetLines || (this.result().max_tile ?? 0) >= targetTile;
  }

  /** A puzzle's last piece is the held one. */
  #spawnNext() {
    let next = this.#dealer.deal() ?? null;
    if (!next) [next, this.held] = [this.held, null];
    if (next) this.#spawn(next);
    else this.#finish("out_of_pieces");
  }

  /** @param {Piece} piece */
  #spawn(piece) {
    this.piece = atSpawn(piece);
    this.piece.y += this.rules.spawnRise ?? 0;
    const highest = this.piece.y + (this.rules.spawnLift ?? 0);
    while (this.piece.y < highest && !this.board.fits(this.piece)) this.piece.y++;
    if (!this.board.fits(this.piece)) return this.#finish("topped_out");
    this.#fall = this.#kick = 0;
    this.#lowest = HEIGHT;
    if (this.rules.gravity) this.#stepDown();
    this.#settle();
  }

  /** @param {End} end */
  #finish(end) {
    this.end = end;
    this.onEvent({ type: "end" });
  }
}
