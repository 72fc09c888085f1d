/**
 * Finesse: whether each piece got to its place with the fewest presses of move and turn keys.
 * Holding a direction counts as one press. A tuck or a spin, which no hard drop reaches, is not judged.
 */

import { atSpawn, cellsOf, Game, LONGEST_GAME_MS } from "../engine/index.js";
import { offsets } from "../engine/kicks.js";

/** @import { Board, Run } from "../engine/index.js" */
/** @import { Placement } from "../engine/pieces.js" */
/** @import { RuleSet } from "../engine/rule-sets.js" */
/** @typedef {typeof KEYS[number]} Key */
/**
 * @typedef {object} Fault
 * @property {number} number the piece's, from 1
 * @property {number} from when the piece came into play
 * @property {Placement} piece where it locked
 * @property {Key[]} pressed
 * @property {Key[]} shortest
 */

/** Of equally short routes, the one whose keys come first here is given. */
const KEYS = /** @type {const} */ (["das_left", "das_right", "left", "right", "cw", "ccw", "flip"]);
const QUARTERS = { cw: 1, flip: 2, ccw: 3 };

/**
 * Only in a race for lines does a piece fall slowly enough for every route to be open. An import's
 * moves are not the keys that were pressed.
 * @param {RuleSet} rules
 */
export function hasFinesse({ targetLines, levels, imported }) {
  return Boolean(targetLines) && levels === "fixed" && !imported;
}

/** @param {Run} run @returns {Fault[]} */
export function findFaults(run) {
  const game = new Game(run);
  /** @type {Fault[]} */
  const faults = [];
  const newTurn = () => ({
    board: game.board.clone(),
    from: game.clock,
    pressed: /** @type {Key[]} */ ([]),
  });
  let turn = newTurn();
  game.onEvent = (event) => {
    if (event.type === "lock") {
      const { board, from, pressed } = turn;
      const shortest = shortestKeys(board, event.piece, game.rules);
      const isSpin = (event.outcome.spin ?? "none") !== "none";
      if (shortest && !isSpin && shortest.length < pressed.length) {
        faults.push({ number: game.pieces, from, piece: event.piece, pressed, shortest });
      }
    }
    if (event.type === "lock" || event.type === "hold") turn = newTurn();
  };
  for (const [stamp, action] of run.inputs) {
    game.advance(stamp);
    notePress(turn.pressed, action);
    game.apply(action);
  }
  game.advance(LONGEST_GAME_MS);
  return faults;
}

/** A direction still held from the piece before is no new press. @param {Key[]} pressed @param {string} action */
function notePress(pressed, action) {
  const key = KEYS.find((each) => each === action);
  if (key) pressed.push(key);
  if (action !== "auto_left" && action !== "auto_right") return;
  const side = action === "auto_left" ? "left" : "right";
  const last = pressed.findLastIndex((each) => each.endsWith(side));
  if (last >= 0) pressed[last] = `das_${side}`;
}

/**
 * The fewest keys after which a hard drop fills the same cells, or null if there are none.
 * @param {Board} board @param {Placement} target @param {RuleSet} rules
 * @returns {Key[] | null}
 */
export function shortestKeys(board, target, rules) {
  const keys = KEYS.filter((key) => key !== "flip" || rules.actions.includes("flip"));
  const spawned = atSpawn(target);
  const lowered = { ...spawned, y: spawned.y - 1 };
  const wanted = footprint(target);
  const routes = [
    { piece: board.fits(lowered) ? lowered : spawned, route: /** @type {Key[]} */ ([]) },
  ];
  const seen = new Set();
  for (const { piece, route } of routes) {
    const place = `${piece.x} ${piece.y} ${piece.orientation}`;
    if (seen.has(place)) continue;
    seen.add(place);
    if (footprint(board.landing(piece)) === wanted) return route;
    for (const key of keys) {
      routes.push({ piece: moved(board, piece, key, rules), route: [...route, key] });
    }
  }
  return null;
}

/** Equal for placements that fill the same cells, as an S does either way up. @param {Placement} piece */
function footprint(piece) {
  return cellsOf(piece).map(String).sort().join(" ");
}

/** @param {Board} board @param {Placement} piece @param {Key} key @param {RuleSet} rules @returns {Placement} */
function moved(board, piece, key, rules) {
  if (key === "cw" || key === "ccw" || key === "flip") {
    const orientation = (piece.orientation + QUARTERS[key]) % 4;
    const turned = offsets(rules.kicks, piece.shape, piece.orientation, orientation)
      .map(([dx, dy]) => ({ ...piece, orientation, x: piece.x + dx, y: piece.y + dy }))
      .find((each) => board.fits(each));
    return turned ?? piece;
  }
  const shifted = { ...piece, x: piece.x + (key.endsWith("left") ? -1 : 1) };
  if (!board.fits(shifted)) return piece;
  return key.startsWith("das") ? moved(board, shifted, key, rules) : shifted;
}
