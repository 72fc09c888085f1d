/** An imported game. The server turns its keys into single moves, which our own engine plays. */

import { post } from "../api.js";
import { fallingReplay } from "./falling-replay.js";

/** @param {import("../engine/index.js").Run} run @param {AbortSignal} signal */
export async function importedReplay(run, signal) {
  const { moves, result } = await post("/simulations", run, { query: { trace: true }, signal });
  // Only the server's count of keys includes those that moved nothing.
  return fallingReplay(moves, undefined, result);
}
