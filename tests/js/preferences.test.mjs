import assert from "node:assert/strict";
import test from "node:test";

import { SONGS, stepSeconds } from "../../services/stackproof_web/static/play/audio/songs.js";
import {
  commandFor,
  DEFAULT_KEYS,
  rebind,
} from "../../services/stackproof_web/static/play/input/bindings.js";
import { usablePreferences } from "../../services/stackproof_web/static/play/preferences.js";

const { zone, merge } = DEFAULT_KEYS;

test("Shift holds in Tetris Zone and hard-drops in Tetris 1024", () => {
  assert.deepEqual([commandFor(zone, "Shift"), commandFor(merge, "Shift")], ["hold", "hard"]);
});

test("a key given to one command is taken from the other", () => {
  const changed = rebind(zone, "hold", 0, "ArrowUp");
  assert.deepEqual([changed.hold, changed.cw], [["ArrowUp", "KeyC"], ["KeyX"]]);
});

test("a new command keeps the keys that version 0.1 stored, and takes none of them", () => {
  const { flip: _flip, undo: _undo, ...released } = { ...zone, hold: ["KeyV"] };
  assert.deepEqual(usablePreferences({ keys: { zone: released } }).keys.zone, {
    ...zone,
    hold: ["KeyV"],
  });
  const { keys } = usablePreferences({ keys: { zone: { ...released, left: ["KeyA"] } } });
  assert.deepEqual([keys.zone.left, keys.zone.flip], [["KeyA"], []]);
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
