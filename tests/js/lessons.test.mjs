import assert from "node:assert/strict";
import test from "node:test";

import { SCRIPTS } from "../../services/stackproof_web/static/play/tutorial/lessons.js";
import { perform } from "../../services/stackproof_web/static/play/tutorial/script.js";
import { describeLock } from "../../services/stackproof_web/static/play/view/callouts.js";

/** @type {Record<string, string[]>} */
const TAUGHT = {
  double: ["Double"],
  tetris: ["Tetris"],
  spin: ["T-Spin Double"],
  flip: ["Double"],
  pair: [],
  chain: ["5-Chain"],
  blast: ["1024!", "4-Chain"],
};

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(`the "${name}" demonstration shows what its lesson says`, () => {
    const outcome = [...perform(script)].at(-1)?.game.lastLock?.outcome;
    assert.ok(outcome && outcome.points > 0);
    assert.deepEqual(describeLock(outcome), TAUGHT[name]);
  });
}
