/**
 * /play/MODE: a game or a puzzle's stages. `?tournament=ID` and `?challenge=ID` give the player's
 * games there, and `?ghost=best|record|RUN` adds a run to race.
 */

import { ApiError, get, url, withQuery } from "../api.js";
import { loadMode, loadStage, loadStages } from "../catalog.js";
import { ChallengeContest } from "../challenges/contest.js";
import { playPath as challengePlayPath } from "../challenges/shapes.js";
import { fill } from "../dom.js";
import { formatSentence } from "../format.js";
import { navigate, setTitle } from "../router.js";
import { currentSession, loginPath } from "../session.js";
import { empty } from "../ui/states.js";
import { html } from "../view.js";
import { TRIAL_MODES, TRIAL_NAMES } from "./blurbs.js";
import { linkButton } from "./cards.js";
import { broadcastGames, recoverFromBroadcast } from "./falling/broadcasting.js";
import { FallingPlay } from "./falling/play.js";
import { SoloContest } from "./falling/solo.js";
import { clearReloadCookie } from "./falling/unloading.js";
import { stagePicker } from "./stages.js";
import { TetradropPlay } from "./tetradrop/play.js";
import { TournamentContest } from "./tournament/contest.js";
import { getUpdate, hasBegun, playPath } from "./tournament/feed.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Options } from "./falling/play.js" */
/** @typedef {{mode: Mode, stage?: any, nextStagePath?: string, ghost?: string | null, signal: AbortSignal}} Solo */

const BAN_CHECK_MS = 2000;
/** The families that are not played with falling pieces. @type {Record<string, typeof playTetradrop>} */
const OWN_SCREENS = { tetradrop: playTetradrop };

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  clearReloadCookie();
  const [stageId, tournamentId] = [query.get("stage"), query.get("tournament")];
  const challengeId = query.get("challenge");
  const [mode, ban, update] = await Promise.all([
    loadMode(params.mode),
    findBan(signal),
    tournamentId && currentSession() && getOwnUpdate(tournamentId, signal),
  ]);
  signal.throwIfAborted();
  if (mode.imported) return navigate("/import", { replace: true });
  setTitle(mode.name);
  if (!currentSession() && (tournamentId || challengeId || !TRIAL_MODES.includes(mode.id))) {
    return fill(
      root,
      logInFirst(tournamentId ? "a tournament" : challengeId ? "a friend" : mode.name),
    );
  }
  if (ban) return fill(root, banned(ban));
  if (tournamentId) {
    const entry = update ? update.entries[0] : undefined;
    if (!entry) return fill(root, notEntered(tournamentId));
    if (entry.tournament.mode !== mode.id)
      return navigate(playPath(entry.tournament), { replace: true });
    const contest = new TournamentContest(mode, entry, signal);
    await recoverFromBroadcast(contest, hasBegun(entry) ? entry.ticket : null);
    return playFalling(root, { mode, contest, signal });
  }
  if (challengeId) return playChallenge(root, mode, challengeId, signal);
  if (mode.puzzle && !stageId) return fill(root, await stagePicker(mode, signal));

  const puzzle = mode.puzzle && stageId ? await loadPuzzle(mode, stageId) : undefined;
  signal.throwIfAborted();
  const play = OWN_SCREENS[mode.family] ?? playSolo;
  await play(root, { mode, ...(puzzle ?? { ghost: query.get("ghost") }), signal });
}

/** @param {HTMLElement} root @param {Mode} mode @param {string} id @param {AbortSignal} signal */
async function playChallenge(root, mode, id, signal) {
  const challenge = await get(url`/challenges/${id}`, { signal });
  if (challenge.mode !== mode.id) return navigate(challengePlayPath(challenge), { replace: true });
  playFalling(root, { mode, contest: new ChallengeContest(mode, challenge, signal), signal });
}

/** @param {HTMLElement} root @param {Solo} options */
function playSolo(root, options) {
  const { mode, stage, signal } = options;
  const contest = new SoloContest(options);
  playFalling(root, { mode, stage, contest, signal });
}

/** @param {HTMLElement} root @param {Solo} options */
async function playTetradrop(root, { stage, ...options }) {
  const play = new TetradropPlay({ stage, ...options });
  await play.begin();
  showGame(root, play.element, options.signal);
}

/** @param {HTMLElement} root @param {Options} options */
function playFalling(root, options) {
  const play = new FallingPlay(options);
  showGame(root, play.layout.element, options.signal);
  broadcastGames(play);
  play.open();
}

/** @param {HTMLElement} root @param {HTMLElement} game @param {AbortSignal} signal */
function showGame(root, game, signal) {
  signal.throwIfAborted();
  document.body.classList.add("immersive");
  signal.addEventListener("abort", () => document.body.classList.remove("immersive"));
  fill(root, game);
}

/** @param {string} id @param {AbortSignal} signal */
function getOwnUpdate(id, signal) {
  return getUpdate(url`/tournaments/${id}/me`, { signal }).catch((error) => {
    // The page then says that the player is logged out or banned.
    if (!(error instanceof ApiError && [401, 403].includes(error.status))) throw error;
  });
}

/** An outage must not stop play, so this gives up quickly. @param {AbortSignal} signal */
async function findBan(signal) {
  if (!currentSession()) return null;
  try {
    const account = await get("/accounts/me", { signal, timeoutMs: BAN_CHECK_MS });
    return account?.banned ? { reason: account.ban_reason } : null;
  } catch (error) {
    if (error instanceof ApiError) return null;
    throw error;
  }
}

/** @param {Mode} mode @param {string} id */
async function loadPuzzle(mode, id) {
  const [stage, stages] = await Promise.all([loadStage(mode.id, id), loadStages(mode.id)]);
  const next = stages[stages.findIndex((each) => each.id === stage.id) + 1];
  return { stage, nextStagePath: next && withQuery(url`/play/${mode.id}`, { stage: next.id }) };
}

/** @param {string} what */
function logInFirst(what) {
  return empty(
    `Log in to play ${what}`,
    `Trial mode has ${TRIAL_NAMES}. An account opens every mode and ranks your runs.`,
    html`<div class="row">
      ${linkButton("Sign up", loginPath("signup"), "primary")}
      ${linkButton("Log in", loginPath())}
      ${linkButton("Try Sprint", "/play/sprint")}
    </div>`,
  );
}

/** @param {{reason?: string}} ban */
function banned({ reason }) {
  const why = reason && html`The reason given: <bdi>${formatSentence(reason)}</bdi>`;
  return empty(
    "You are banned",
    ["This account cannot play. ", why],
    linkButton("Account", "/account"),
  );
}

/** @param {string} id */
function notEntered(id) {
  const link = linkButton("Tournament", url`/tournaments/${id}`, "primary");
  return empty("You are not in this tournament", "Its page says how to take part.", link);
}
