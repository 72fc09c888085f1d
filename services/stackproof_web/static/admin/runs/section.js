/** /admin/runs: the moderators' queue, and the screen for one run. */

import { get, url } from "../../api.js";
import { loadAllModes, loadMode } from "../../catalog.js";
import { CasePage } from "./case.js";
import { queue } from "./queue.js";

/** @type {import("../sections.js").View} */
export async function view({ params, signal }) {
  if (!params.id) return queue(await loadAllModes());
  const first = await get(url`/admin/runs/${params.id}`, { signal });
  return CasePage({ first, mode: await loadMode(first.run.mode) });
}
