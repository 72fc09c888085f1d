/** /watch/RUN: a replay. `?t=MS` opens it paused there, and /watch/last is this browser's last game. */

import { ApiError, get, url, withQuery } from "../api.js";
import { loadMode, loadStage } from "../catalog.js";
import { download } from "../dom.js";
import { readLastRun } from "../play/last-run.js";
import { pollWhileVisible } from "../polling.js";
import { setAddress, setTitle, showPage } from "../router.js";
import { reportButton } from "../ui/report.js";
import { empty, failure, toast } from "../ui/states.js";
import { html, show } from "../view.js";
import { ReplayControls } from "./controls.js";
import { fallingReplay } from "./falling-replay.js";
import { importedReplay } from "./imported-replay.js";
import { boardLink, summary, tournamentLink } from "./summary.js";
import { tetradropReplay } from "./tetradrop-replay.js";

/** @import { Visit } from "../router.js" */
/** @import { Child } from "../view.js" */

/** @type {import("../router.js").Mount} */
export function mount(root, visit) {
  return visit.params.run === "last" ? showLastGame(root, visit) : showSentRun(root, visit);
}

/** @type {import("../router.js").Mount} */
async function showSentRun(root, visit) {
  const { params, signal } = visit;
  const path = url`/runs/${params.run}`;
  const record = await get(path, { signal });
  let run;
  try {
    run = await get(`${path}/replay`, { signal });
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "game_undecided")) throw error;
    show(root, withheld(record), signal);
    pollWhileVisible(signal, async () => {
      if (!(await get(path, { signal })).concealed) showPage();
    });
    return;
  }
  show(root, await viewer(run, record, visit), signal);
}

/** @type {import("../router.js").Mount} */
async function showLastGame(root, visit) {
  const last = readLastRun();
  if (!last) throw new ApiError(404, "no_run", "This browser has no finished game of yours saved.");
  const caption = last.isOwn
    ? "Your last game, from this browser"
    : "The last game in this browser";
  const page = await viewer(last.run, null, visit, caption).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    const saving = html`<div class="row centred">${downloadButton(last.run, "last")}</div>`;
    return [failure(error, showPage), saving];
  });
  show(root, page, visit.signal);
}

/** @param {any} record */
function withheld(record) {
  return empty(
    "This replay is withheld until its game is decided",
    "The opponent may still be playing the same pieces. It opens here by itself afterwards.",
    tournamentLink(record),
  );
}

/**
 * @param {any} run
 * @param {any} record Null for a game that only this browser has.
 * @param {Visit} visit
 * @param {string} [caption] In place of the record's facts.
 */
async function viewer(run, record, { params, query, signal }, caption) {
  const mode = await loadMode(run.mode);
  const stage = mode.puzzle ? await loadStage(mode.id, run.stage) : undefined;
  const replay = await replayOf(mode, run, stage, signal);
  signal.throwIfAborted();

  const controls = new ReplayControls(replay, signal);
  const start = Number.parseInt(query.get("t") ?? "", 10);
  if (start >= 0) controls.seek(start);
  else controls.setPlaying(true);
  const seek = (/** @type {number} */ time) => {
    controls.setPlaying(false);
    controls.seek(time);
  };

  const title = stage ? `${mode.name}: ${stage.name}` : mode.name;
  setTitle(record ? `${record.player.username}’s ${title}` : title);
  const [play, playText] = mode.imported
    ? ["/import", "Import your replays"]
    : [withQuery(url`/play/${mode.id}`, { stage: stage?.id }), `Play ${mode.name}`];
  return html`<div class="viewer" data-family=${mode.family} onClick=${releaseFocus}>
    ${summary(mode, title, record, replay.result, caption)}
    <div class="viewer-main stack">${replay.element}${controls.element}</div>
    <div class="viewer-details stack">
      ${replay.details(seek)}
      <div class="row">
        ${record && smallButton("Copy link", () => share(0))}
        ${record && smallButton("Link to this moment", () => share(controls.time))}
        ${downloadButton(run, params.run)}
        ${record?.reportable && reportButton(record.id, record.player)}
      </div>
      <div class="row">
        <a class="button primary" href=${play}>${playText}</a>
        ${boardLink(mode, run, record)}
        ${tournamentLink(record)}
      </div>
    </div>
  </div>`;
}

/** @param {import("../catalog.js").Mode} mode @param {any} run @param {any} stage @param {AbortSignal} signal */
export function replayOf(mode, run, stage, signal) {
  if (mode.imported) return importedReplay(run, signal);
  if (mode.family === "tetradrop") return tetradropReplay(run, stage, signal);
  return fallingReplay(run, stage);
}

/**
 * Space plays and pauses, so a button that the pointer pressed must not keep the keyboard's focus.
 * @param {MouseEvent} event
 */
function releaseFocus({ detail, target }) {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
}

/** @type {(text: Child, act: () => void) => Child} */
const smallButton = (text, act) =>
  html`<button type="button" class="small" onClick=${act}>${text}</button>`;

/** @param {{mode: string}} run @param {string} name */
function downloadButton(run, name) {
  return smallButton("Download", () => download(`${run.mode}-${name}.json`, JSON.stringify(run)));
}

/** @param {number} time */
async function share(time) {
  setAddress(withQuery(location.pathname, { t: Math.floor(time) || null }));
  try {
    await navigator.clipboard.writeText(location.href);
    toast("The link is on your clipboard.");
  } catch {
    toast("The link is in your address bar.", "warn");
  }
}
