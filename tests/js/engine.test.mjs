import assert from "node:assert/strict";
import { test } from "node:test";

import {
  Game,
  RULE_SETS,
  ruleSet,
  simulate,
  undoPiece,
} from "../../services/stackproof_web/static/engine/index.js";

/** @import { Input, Run } from "../../services/stackproof_web/static/engine/index.js" */
/** @import { Stage } from "../../services/stackproof_web/static/engine/game.js" */

const SEED = "5eed00c0ffee00000123456789abcdef";

test("a mode refuses every action that is not its own, even after the game has ended", () => {
  for (const action of ["flip", "down", "auto_down", "harddrop"]) {
    const inputs = /** @type {Input[]} */ ([
      [0, "quit"],
      [0, action],
    ]);
    assert.throws(
      () => simulate({ mode: "sprint", rules: 1, seed: SEED, inputs }),
      /unknown action/,
    );
  }
});

test("runs of two versions of a mode are each played by their own rules", (t) => {
  /** @type {Omit<Run, "rules">} */
  const run = {
    mode: "sprint",
    seed: SEED,
    setup: { board: [[1, 1, 1, 0, 0, 0, 0, 1, 1, 1]], queue: [{ shape: "I" }] },
    inputs: [
      [0, "hard"],
      [0, "quit"],
    ],
  };
  assert.throws(() => simulate({ ...run, rules: 2 }), /sprint has no rules version 2; it has 1/);
  RULE_SETS.push({ ...ruleSet("sprint", 1), version: 2, targetLines: 1 });
  t.after(() => RULE_SETS.pop());
  assert.equal(simulate({ ...run, rules: 1 }).result.end, "quit");
  assert.equal(simulate({ ...run, rules: 2 }).result.end, "completed");
  assert.equal(new Game(run).rules.version, 2);
});

/** @type {Stage} */
const STAGE = {
  goal: { kind: "tile", value: 1024 },
  layout: {
    queue: [
      { shape: "I", values: [2, 4, 8, 16] },
      { shape: "T", values: [2, 4, 8, 16] },
      { shape: "O", values: [2, 4, 8, 16] },
    ],
  },
};

/** @param {string} log stamps and actions, such as "0 left 5 hard" @param {number} [clock] */
function undo(log, clock) {
  const inputs = [...log.matchAll(/(\d+) (\w+)/g)].map(([, at, action]) => [Number(at), action]);
  const run = { mode: "1024-puzzle", rules: 1, inputs: /** @type {Input[]} */ (inputs) };
  const { game, inputs: kept } = undoPiece(run, STAGE, clock);
  return [kept.flat().join(" "), game.clock, game.pieces, game.piece.shape, game.end];
}

test("undo takes back the last lock, and whatever was pressed since", () => {
  assert.deepEqual(undo("5 hard 5 left 9 hard 9 cw"), ["5 hard", 5, 1, "T", null]);
});

test("undo before any lock goes back to the start, hold included", () => {
  assert.deepEqual(undo("5 hold 9 left"), ["", 0, 0, "I", null]);
});

test("undo reopens a game that ran out of pieces", () => {
  assert.deepEqual(undo("1 hard 2 hard 3 hard"), ["1 hard 2 hard", 2, 2, "O", null]);
});

test("undo counts pieces that locked by themselves, and leaves soft drop off", () => {
  assert.deepEqual(undo("0 soft_on", 3000), ["0 soft_on 1450 soft_off", 1450, 1, "T", null]);
});
