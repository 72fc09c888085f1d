/** A player's bests, and the way to the best games: their own, today's and of all time. */

import { ApiError, get, getAll, url } from "../api.js";
import { h } from "../dom.js";
import { navigate } from "../router.js";
import { currentSession } from "../session.js";
import { actionButton } from "../ui/forms.js";
import { toast } from "../ui/states.js";

/** @import { Mode } from "../catalog.js" */

/**
 * Looks up a player's best run, a live one if they have one.
 * @param {AbortSignal} [signal]
 * @param {string} [username] by default the logged-in player's
 * @returns {Promise<(mode: string, stage?: string) => any>}
 */
export async function loadBests(signal, username = currentSession()?.username) {
  const bests = username ? await getAll(url`/players/${username}/bests`, { signal }) : [];
  return (mode, stage) => {
    const mine = bests.filter((best) => best.mode === mode && (!stage || best.stage === stage));
    return mine.find(({ board }) => board === "live") ?? mine[0];
  };
}

/** For pages that can do without bests, so that an outage does not stop play. @param {AbortSignal} signal */
export function loadBestsIfAble(signal) {
  return loadBests(signal).catch((error) => {
    if (!(error instanceof ApiError || signal.aborted)) throw error;
    return () => undefined;
  });
}

/** The entry at the top of a board. @param {Mode} mode @param {string} period @param {string} [stage] */
export async function findLeader(mode, period, stage) {
  // A new server may have only offline or bot runs, and those beat showing nothing.
  for (const board of [{}, { timing: "any" }, { timing: "any", division: "bot" }]) {
    const query = { period, stage, limit: 1, ...board };
    const { entries } = await get(url`/leaderboards/${mode.id}`, { query });
    if (entries.length > 0) return entries[0];
  }
}

/** @param {Mode} mode @param {string} [stage] */
export function watchButtons(mode, stage) {
  /** @param {string} label @param {string} none @param {() => Promise<any>} find */
  const watch = (label, none, find) =>
    actionButton(
      {
        class: "small quiet",
        "aria-label": `Watch ${mode.name}: ${label}`,
        disabled: label === "Personal" && !currentSession(),
      },
      label,
      async () => {
        const best = await find();
        if (best) navigate(url`/watch/${best.run_id}`);
        else toast(none, "warn");
      },
    );
  return h(
    "div",
    { class: "watch-buttons" },
    h("span", { class: "eyebrow" }, "Watch"),
    watch("Personal", "You have no verified run here yet.", async () =>
      (await loadBests())(mode.id, stage),
    ),
    watch("Today", "Nobody has a verified run here today. Be the first.", () =>
      findLeader(mode, "day", stage),
    ),
    watch("All time", "Nobody has a verified run here yet. Be the first.", () =>
      findLeader(mode, "all", stage),
    ),
  );
}
