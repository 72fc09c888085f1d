// The browser's engine as a filter: a run on each line in, `{result, locks}` on each line out.
// A 1024-puzzle run carries its stage's description (`layout` and `goal`) as `meta.stage`.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import { simulate } from "../../services/stackproof_web/static/engine/index.js";

for await (const line of createInterface({ input: stdin })) {
  if (!line.trim()) continue;
  const run = JSON.parse(line);
  stdout.write(`${JSON.stringify(simulate(run, run.meta?.stage))}\n`);
}
