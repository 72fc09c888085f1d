/** Which match an overlay shows as a tournament goes on. */

import { useState } from "preact/hooks";
import { useTask } from "../ui/states.js";
import { component } from "../view.js";

/** @import { Match } from "../tournaments/shapes.js" */

/** How long a result stays before the next match takes its place. */
const RESULT_MS = 8000;

/** @typedef {{matches: Match[], query: URLSearchParams, draw: (match: Match) => import("../view.js").Child}} Props */
export const Featured = component((/** @type {Props} */ { matches, query, draw }) => {
  const wanted = matches.filter((match) => isWanted(match, query));
  const best = mostWorthShowing(wanted);
  const [shownId, setShownId] = useState(best?.id);
  const shown = wanted.find(({ id }) => id === shownId);
  const stays = shown?.status === "open" && (isUnderWay(shown) || !isUnderWay(best));
  useTask(
    (signal) => {
      if (stays) return;
      const delay = shown?.status === "finished" ? RESULT_MS : 0;
      const timer = setTimeout(() => setShownId(best?.id), delay);
      signal.addEventListener("abort", () => clearTimeout(timer));
    },
    [stays, best?.id],
  );
  return shown && draw(shown);
});

/** @param {Match} match @param {URLSearchParams} query */
function isWanted({ id, number, players }, query) {
  const [match, player] = [query.get("match"), query.get("player")?.toLowerCase()];
  if (match) return match === id || match === String(number);
  return !player || players.some(({ username }) => username.toLowerCase() === player);
}

/** @param {Match} [match] */
function isUnderWay(match) {
  return match?.status === "open" && match.games.length > 0;
}

/** @param {Match[]} matches in playing order */
function mostWorthShowing(matches) {
  return (
    matches.findLast(isUnderWay) ??
    matches.find(({ status }) => status === "open") ??
    matches.findLast(({ status }) => status === "finished") ??
    matches[0]
  );
}
