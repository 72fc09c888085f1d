import assert from "node:assert/strict";
import test from "node:test";

import {
  atSpawn,
  Board,
  cellsOf,
  Game,
  ruleSet,
  SHAPES,
} from "../../services/stackproof_web/static/engine/index.js";
import { findFaults, shortestKeys } from "../../services/stackproof_web/static/watch/finesse.js";

/** @param {string} mode @param {string} shapes @param {number[][]} board @returns {any} */
const start = (mode, shapes, board = []) => ({
  mode,
  seed: "5eed".repeat(8),
  setup: { board, queue: [...shapes].map((shape) => ({ shape })) },
});

/** @param {string} shapes @param {string} actions @param {{mode?: string, board?: number[][]}} options */
function faults(shapes, actions, { mode = "sprint", board } = {}) {
  const inputs = `${actions} quit`.split(" ").map((action, index) => [10 * index, action]);
  return findFaults({ ...start(mode, shapes, board), inputs }).map(
    ({ number, pressed, shortest }) => `${number}: ${pressed.join(" ")} > ${shortest.join(" ")}`,
  );
}

test("taps to the wall are a fault, and holding the key is not", () => {
  assert.deepEqual(
    faults("TT", "left left left hard right auto_right auto_right auto_right hard"),
    ["1: left left left > das_left"],
  );
});

test("a half turn is one key only in a mode that has it", () => {
  assert.deepEqual(faults("T", "cw cw hard"), []);
  assert.deepEqual(faults("T", "cw cw hard", { mode: "40-lines" }), ["1: cw cw > flip"]);
});

test("an S fills the same cells either way up, and an O needs no turn", () => {
  assert.deepEqual(faults("S", "cw left hard"), ["1: cw left > ccw"]);
  assert.deepEqual(faults("O", "cw hard"), ["1: cw > "]);
});

test("a direction held from the piece before is no press", () => {
  const actions = "left auto_left auto_left hard auto_left auto_left auto_left hard";
  assert.deepEqual(faults("TT", actions), []);
});

test("keys before a hold are not charged to the piece after it", () => {
  assert.deepEqual(faults("TJ", "left right hold left hard"), []);
  assert.deepEqual(faults("TJ", "hold left right hold left hard"), ["1: left right left > left"]);
});

test("a tuck under an overhang is not judged", () => {
  const board = [[1, 1, 1, 1, 0, 0, 0, 0, 0, 0], Array(10).fill(0), Array(10).fill(0)];
  const tuck = `right left ${"down ".repeat(22)}left left hard`;
  assert.deepEqual(faults("O", tuck, { mode: "40-lines", board }), []);
  assert.equal(faults("O", "right left left left hard", { mode: "40-lines", board }).length, 1);
});

test("in the engine, the shortest keys reach each of the 162 places on an empty board", () => {
  const board = new Board();
  const filled = (/** @type {any} */ piece) => cellsOf(piece).map(String).sort().join(" ");
  for (const mode of ["sprint", "40-lines"]) {
    const places = new Set();
    for (const shape of SHAPES) {
      for (let place = 0; place < 4 * 12; place++) {
        const piece = { ...atSpawn({ shape }), orientation: place % 4, x: (place >> 2) - 2 };
        if (!board.fits(piece)) continue;
        const target = board.landing(piece);
        const keys = shortestKeys(board, target, ruleSet(mode));
        assert.ok(keys);
        const game = new Game(start(mode, shape));
        for (const key of keys) {
          for (let times = key.startsWith("das") ? 9 : 1; times > 0; times--) {
            game.apply(/** @type {any} */ (key.replace("das_", "")));
          }
        }
        game.apply("hard");
        assert.equal(filled(game.lastLock?.piece), filled(target));
        // Any place takes at most two moves and the turns for its orientation.
        assert.ok(keys.length <= (mode === "sprint" && piece.orientation === 2 ? 4 : 3));
        places.add(filled(target));
      }
    }
    assert.equal(places.size, 162);
  }
});
