/** Fetching a run for a viewer, and waiting for one that is withheld. */

import { ApiError, get, url } from "../api.js";
import { pollWhileVisible } from "../polling.js";
import { showPage } from "../router.js";
import { empty } from "../ui/states.js";
import { show } from "../view.js";
import { contestLink } from "./summary.js";

/**
 * A run with its record. If the run is withheld, this says so in `root` and gives null, and the
 * page opens again once it is public.
 * @param {string} id @param {HTMLElement} root @param {AbortSignal} signal
 */
export async function loadSentRun(id, root, signal) {
  const path = url`/runs/${id}`;
  const record = await get(path, { signal });
  try {
    return { record, run: await get(`${path}/replay`, { signal }) };
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "game_undecided")) throw error;
  }
  const notice = empty(
    "This replay is withheld until its game is decided",
    "The opponent may still be playing the same pieces. It opens here by itself afterwards.",
    contestLink(record),
  );
  show(root, notice, signal);
  pollWhileVisible(signal, async () => {
    if (!(await get(path, { signal })).concealed) showPage();
  });
  return null;
}
