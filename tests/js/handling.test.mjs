import assert from "node:assert/strict";
import test from "node:test";

import { Game, simulate } from "../../services/stackproof_web/static/engine/index.js";
import { Handling } from "../../services/stackproof_web/static/play/input/handling.js";

/** @import { Command } from "../../services/stackproof_web/static/play/input/bindings.js" */

const SEED = "5eed00c0ffee00000123456789abcdef";
const TIMING = { das: 100, arr: 20, dasCut: 0, softDrop: 30, dropGuard: 0 };

/**
 * Play "100 +left 400 -left": a time, then a command going down (+) or up (-). The first two
 * pieces are Ts, three columns from the left wall and four from the right.
 * @param {string} script
 * @param {Partial<Handling["timing"]> & {mode?: string, hertz?: number, board?: number[][]}} [options]
 */
function play(script, { mode = "marathon", hertz = 60, board, ...timing } = {}) {
  /** @type {import("../../services/stackproof_web/static/engine/game.js").Setup} */
  const setup = { board, queue: [{ shape: "T" }, { shape: "T" }] };
  const header = { mode, rules: 1, seed: SEED, setup };
  const game = new Game(header);
  const handling = new Handling(game, { ...TIMING, ...timing });
  let frame = 0;
  for (const word of script.split(" ")) {
    const command = /** @type {Command} */ (word.slice(1));
    if (word === "blur") handling.releaseAll();
    else if (word[0] === "+") handling.press(command);
    else if (word[0] === "-") handling.release(command);
    else {
      for (; frame < Number(word); frame += 1000 / hertz) handling.advance(Math.floor(frame));
      handling.advance(Number(word));
    }
  }
  const log = handling.inputs.map((input) => input.join(" ")).join(", ");
  return { game, handling, header, log };
}

test("a tap moves once", () => {
  assert.equal(play("10 +left 109 -left 900").log, "10 left");
});

test("a held key repeats after DAS, then every ARR, and logs nothing at the wall", () => {
  const { log } = play("10 +right 900");
  assert.equal(log, "10 right, 110 auto_right, 130 auto_right, 150 auto_right");
});

test("ARR 0 slides to the wall in one millisecond", () => {
  const { log } = play("10 +right 900", { arr: 0 });
  assert.equal(log, "10 right, 110 auto_right, 110 auto_right, 110 auto_right");
});

test("the charge carries over to the next piece", () => {
  const { log } = play("0 +left 500 +hard", { arr: 0 });
  assert.match(log, /500 hard, 500 auto_left, 500 auto_left, 500 auto_left$/);
});

test("tapping the opposite direction does not cancel a held one", () => {
  const { log } = play("0 +left 300 +right 340 -right 900");
  assert.match(log, /120 auto_left, 300 right, 340 auto_left$/);
});

test("of two held directions the later one repeats", () => {
  assert.equal(play("0 +left 50 +right 900").game.piece.x, 7);
});

test("a held direction slips into a gap as the piece falls past it", () => {
  const wall = Array.from({ length: 22 }, (_, row) => [0, 0, row === 9 || row === 10 ? 0 : 1]);
  const board = wall.map((left) => [...left, 0, 0, 0, 0, 0, 0, 0]);
  assert.equal(play("0 +left +soft 1000", { arr: 0, board }).game.lastLock?.piece.x, 0);
});

test("losing focus releases every key", () => {
  const { log } = play("0 +left 10 +right 20 +soft 30 blur 900");
  assert.equal(log, "0 left, 10 right, 20 soft_on, 30 soft_off");
});

test("a direction held through the countdown starts charged", () => {
  const { handling, game } = play("0", { arr: 0 });
  handling.press("left", 100);
  assert.equal(game.piece.x, 0);
});

test("the DAS cut delay holds back a charged direction after a new piece and after a turn", () => {
  const { log } = play("0 +left 500 +hard 900", { arr: 0, dasCut: 40 });
  assert.match(log, /500 hard, 540 auto_left, 540 auto_left, 540 auto_left$/);
  const turned = play("0 +right 110 +cw 160", { dasCut: 40 });
  assert.equal(turned.log, "0 right, 100 auto_right, 110 cw, 150 auto_right");
});

test("a hard drop just after a piece locked by itself is ignored, and no other", () => {
  const options = { mode: "master", dropGuard: 120 };
  assert.equal(play("619 +hard", options).game.pieces, 1);
  assert.equal(play("620 +hard", options).game.pieces, 2);
  assert.equal(play("10 +hard 11 +hard", options).game.pieces, 2);
});

test("in a modern race soft drop has the player's own speed", () => {
  const { log } = play("0 +soft 70 -soft 200", { mode: "40-lines" });
  assert.equal(log, "0 down, 30 auto_down, 60 auto_down");
});

test("an instant soft drop lands each piece at once and locks none", () => {
  const { game, handling } = play("5 +soft +hard", { mode: "40-lines", softDrop: 0 });
  assert.deepEqual([game.pieces, game.canDescend()], [1, false]);
  assert.ok(handling.inputs.every(([stamp]) => stamp === 5));
});

test("a half turn is logged only where the rules have one", () => {
  assert.equal(play("0 +flip", { mode: "40-lines" }).log, "0 flip");
  assert.equal(play("0 +flip", { mode: "sprint" }).log, "");
});

test("every frame rate gives the same game, and its log replays to the same result", () => {
  const commands = ["left", "right", "cw", "soft", "left", "right", "ccw", "hold", "hard"];
  let [time, random] = [0, 1];
  const script = Array.from({ length: 400 }, () => {
    random = (random * 48271) % 2147483647;
    time += random % 97;
    return `${time} ${random % 5 < 2 ? "+" : "-"}${commands[(random >> 8) % commands.length]}`;
  }).join(" ");
  for (const arr of [0, 7]) {
    const [slow, ...others] = [5, 60, 144, 1000].map((hertz) => play(script, { arr, hertz }));
    assert.ok(slow.log.includes("auto_") && slow.game.pieces > 5);
    for (const other of others) assert.equal(other.log, slow.log);
    slow.handling.quit();
    const replayed = simulate({ ...slow.header, inputs: slow.handling.inputs });
    assert.deepEqual(replayed.result, slow.game.result());
  }
});

test("a game ends with a quit before its log grows too long to be accepted", () => {
  const { handling, game } = play("0");
  while (!game.end) handling.press("hold");
  assert.deepEqual([handling.inputs.length, game.end], [250_000, "quit"]);
});
