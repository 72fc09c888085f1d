/** Fails unless static/vendor holds exactly the npm files and versions that its README lists. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

const VENDOR = "services/stackproof_web/static/vendor";
const ROW = /^\| \[(.+?)\].*? \| (.+?) \| .+? \| (.+) \|$/gm;

const rows = [...readFileSync(`${VENDOR}/README.md`, "utf8").matchAll(ROW)];
const folders = new Set(rows.map(([, name]) => name.split("/")[0]));
assert.deepEqual(readdirSync(VENDOR).sort(), ["README.md", ...folders].sort());

for (const [, name, version, cell] of rows) {
  const installed = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  assert.equal(version, installed.version, `${VENDOR}/README.md lists another version of ${name}`);
  const files = cell.replaceAll("`", "").split(", ");
  const names = files.map((file) => basename(file));
  assert.deepEqual(readdirSync(`${VENDOR}/${name}`).sort(), names.sort());
  for (const file of files) {
    const copy = `${VENDOR}/${name}/${basename(file)}`;
    const original = `node_modules/${name}/${file}`;
    assert(readFileSync(copy).equals(readFileSync(original)), `${copy} differs from ${original}`);
  }
}
