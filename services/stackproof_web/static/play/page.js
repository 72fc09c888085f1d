/** /play/MODE: a game, a puzzle's stages, or with `?tournament=ID` the player's next game there. */

import { get, url, withQuery } from "../api.js";
import { loadMode, loadStages } from "../catalog.js";
import { fill, h } from "../dom.js";
import { navigate, setTitle } from "../router.js";
import { currentSession, loginPath } from "../session.js";
import { empty } from "../ui/states.js";
import { TRIAL_MODES } from "./blurbs.js";
import { FallingPlay } from "./falling.js";
import { stagePicker } from "./stages.js";
import { TetradropPlay } from "./tetradrop/play.js";

/** @import { Mode } from "../catalog.js" */

/** @param {HTMLElement} root @param {import("../router.js").Visit} visit */
export async function mount(root, { params, query, signal }) {
  const mode = await loadMode(params.mode);
  const [stageId, tournamentId] = [query.get("stage"), query.get("tournament")];
  signal.throwIfAborted();
  if (mode.imported) return navigate("/import", { replace: true });
  setTitle(mode.name);
  if (!currentSession() && (tournamentId || !TRIAL_MODES.includes(mode.id))) {
    return fill(root, logInFirst(tournamentId ? "a tournament" : mode.name));
  }
  if (mode.puzzle && !stageId) return fill(root, await stagePicker(mode, signal));

  const tournament = tournamentId && (await get(url`/tournaments/${tournamentId}`, { signal }));
  if (tournament && tournament.mode !== mode.id) {
    const path = withQuery(url`/play/${tournament.mode}`, { tournament: tournament.id });
    return navigate(path, { replace: true });
  }
  const puzzle = mode.puzzle && stageId ? await loadPuzzle(mode, stageId, signal) : undefined;
  signal.throwIfAborted();
  document.body.classList.add("immersive");
  signal.addEventListener("abort", () => document.body.classList.remove("immersive"));

  if (puzzle && mode.family === "tetradrop") {
    const play = new TetradropPlay({ mode, ...puzzle, signal });
    await play.begin();
    fill(root, play.element);
  } else {
    const play = new FallingPlay({ mode, ...puzzle, tournament, signal });
    fill(root, play.element);
    play.showReady();
  }
}

/** @param {Mode} mode @param {string} id @param {AbortSignal} signal */
async function loadPuzzle(mode, id, signal) {
  const [stage, stages] = await Promise.all([
    get(url`/modes/${mode.id}/stages/${id}`, { signal }),
    loadStages(mode.id),
  ]);
  const next = stages[stages.findIndex((each) => each.id === stage.id) + 1];
  const href = withQuery(url`/play/${mode.id}`, { stage: next?.id });
  return { stage, nextStageLink: next && h("a", { class: "button primary", href }, "Next stage") };
}

/** @param {string} what */
function logInFirst(what) {
  return empty(
    `Log in to play ${what}`,
    "Trial mode has Sprint and Marathon. An account opens every mode and ranks your runs.",
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: loginPath("signup") }, "Sign up"),
      h("a", { class: "button", href: loginPath() }, "Log in"),
      h("a", { class: "button", href: "/play/sprint" }, "Try Sprint"),
    ),
  );
}
