import assert from "node:assert/strict";
import test from "node:test";

import { SONGS, stepSeconds } from "../../services/stackproof_web/static/play/audio/songs.js";
import {
  commandFor,
  DEFAULT_BINDINGS,
  rebind,
} from "../../services/stackproof_web/static/play/input/bindings.js";
import { usablePreferences } from "../../services/stackproof_web/static/play/preferences.js";

const { zone, merge } = DEFAULT_BINDINGS;

test("Shift holds in Tetris Zone and hard-drops in Tetris 1024", () => {
  assert.deepEqual([commandFor(zone, "Shift"), commandFor(merge, "Shift")], ["hold", "hard"]);
});

test("a key given to one command is taken from the other", () => {
  const changed = rebind(zone, "hold", 0, "ArrowUp");
  assert.deepEqual([changed.hold, changed.cw], [["ArrowUp", "KeyC"], ["KeyX"]]);
});

test("Space always hard-drops", () => {
  assert.equal(commandFor(rebind(zone, "cw", 0, "Space"), "Space"), "hard");
  assert.equal(commandFor(rebind(zone, "hard", 0, "KeyQ"), "Space"), "hard");
});

test("damaged settings fall back one by one", () => {
  const stored = { das: "fast", arr: -5, previews: 99, song: "gone", keys: { zone: { left: 7 } } };
  const usable = usablePreferences({ ...stored, musicVolume: 0 });
  const changed = { arr: 0, previews: 5, musicVolume: 0 };
  assert.deepEqual(usable, { ...usablePreferences(null), ...changed });
});

test("every bar of every song has sixteen steps, and every song speeds up", () => {
  for (const song of Object.values(SONGS)) {
    for (const bar of [...song.lead, song.bass, song.arpeggio, song.drums]) {
      assert.equal(bar.split(" ").length, 16, `${song.name}: ${bar}`);
    }
    assert.ok(stepSeconds(song, 5) < stepSeconds(song, 4));
  }
});
