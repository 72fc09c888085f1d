import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { analyse } from "../../services/stackproof_web/static/watch/analysis.js";
import { Playhead } from "../../services/stackproof_web/static/watch/playhead.js";

const vectors = readFileSync(
  new URL("../../shared/stackproof/vectors.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ run }) => !run.stage);

test("no order of seeks and steps changes the outcome", () => {
  for (const { name, run, result } of vectors.filter((_, index) => index % 3 === 0)) {
    const playhead = new Playhead(run);
    playhead.seek(Math.floor(result.time_ms / 2));
    playhead.seekPiece(1);
    playhead.seek(0);
    playhead.seekPiece(result.pieces);
    playhead.seek(result.time_ms);
    assert.deepEqual(playhead.game.result(), result, name);
  }
});

test("stepping stops at each lock, the last included", () => {
  for (const { name, run, locks } of vectors.filter((vector) => vector.locks)) {
    const playhead = new Playhead(run);
    for (const [index, { t, score }] of locks.entries()) {
      playhead.seekPiece(index + 1);
      const { clock, pieces } = playhead.game;
      assert.deepEqual([clock, pieces, playhead.game.score], [t, index + 1, score], name);
    }
  }
});

test("pieces that lock in one millisecond are stepped one at a time, both ways", () => {
  const playhead = new Playhead({ ...vectors[0].run, inputs: Array(3).fill([5, "hard"]) });
  const counts = [1, 2, 3, 2, 0].map((count) => {
    playhead.seekPiece(count);
    return playhead.game.pieces;
  });
  assert.deepEqual(counts, [1, 2, 3, 2, 0]);
});

test("a Sprint splits every ten lines and a Marathon at every level", () => {
  /** @param {string} mode */
  const splits = (mode) =>
    analyse(vectors.find(({ name }) => name === `${mode}: a whole game`).run).splits;
  const names = splits("sprint").map(({ name }) => name);
  assert.deepEqual(names, ["10 lines", "20 lines", "30 lines", "40 lines"]);
  assert.deepEqual(
    splits("marathon")
      .map(({ name }) => name)
      .slice(-2),
    ["Level 15", "End"],
  );
});

test("pace is measured over the last ten pieces", () => {
  const stamps = [1000, 2000, ...Array.from({ length: 10 }, (_, piece) => 2250 + 250 * piece)];
  const moves = ["left", "right"].map((side) => Array(4).fill(side));
  const inputs = stamps.flatMap((at, piece) =>
    [...moves[piece % 2], "hard"].map((key) => [at, key]),
  );
  const { pace } = analyse({ ...vectors[0].run, inputs });
  assert.deepEqual(
    [pace[1], pace[11]],
    [
      { x: 2000, y: 1 },
      { x: 4500, y: 4 },
    ],
  );
});
