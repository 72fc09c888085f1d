/** /watch/RUN: a replay. `?t=MS` opens it paused there, and /watch/last is this browser's last game. */

import { ApiError, url, withQuery } from "../api.js";
import { loadMode, loadStage } from "../catalog.js";
import { download } from "../dom.js";
import { button, linkButton } from "../play/cards.js";
import { readLastRun } from "../play/last-run.js";
import { racePath } from "../play/practice/race.js";
import { openRunPicker } from "../play/practice/rivals.js";
import { setTitle, showPage } from "../router.js";
import { reportButton } from "../ui/report.js";
import { failure } from "../ui/states.js";
import { html, show } from "../view.js";
import { openControls, releaseFocus, shareButtons } from "./actions.js";
import { fallingReplay } from "./falling-replay.js";
import { importedReplay } from "./imported-replay.js";
import { loadSentRun } from "./sent-run.js";
import { boardLink, contestLink, summary } from "./summary.js";
import { tetradropReplay } from "./tetradrop-replay.js";

/** @import { Visit } from "../router.js" */

/** @type {import("../router.js").Mount} */
export function mount(root, visit) {
  return visit.params.run === "last" ? showLastGame(root, visit) : showSentRun(root, visit);
}

/** @type {import("../router.js").Mount} */
async function showSentRun(root, visit) {
  const sent = await loadSentRun(visit.params.run, root, visit.signal);
  if (sent) show(root, await viewer(sent.run, sent.record, visit), visit.signal);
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

/**
 * @param {any} run
 * @param {any} record Null for a game that only this browser has.
 * @param {Visit} visit
 * @param {string} [caption] In place of the record's facts.
 */
async function viewer(run, record, visit, caption) {
  const { params, signal } = visit;
  const mode = await loadMode(run.mode);
  const stage = mode.puzzle ? await loadStage(mode.id, run.stage) : undefined;
  const replay = await replayOf(mode, run, stage, signal);
  signal.throwIfAborted();

  const { controls, seek } = openControls(replay, visit);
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
        ${record && shareButtons(controls)}
        ${downloadButton(run, params.run)}
        ${record?.reportable && reportButton(record.id, record.player)}
      </div>
      <div class="row">
        <a class="button primary" href=${play}>${playText}</a>
        ${record && !mode.puzzle && comparisons(mode, record)}
        ${boardLink(mode, run, record)}
        ${contestLink(record)}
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

/** @param {{mode: string}} run @param {string} name */
function downloadButton(run, name) {
  const save = () => download(`${run.mode}-${name}.json`, JSON.stringify(run));
  return button("Download", save, "small");
}

/** @param {import("../catalog.js").Mode} mode @param {any} record */
function comparisons(mode, { id }) {
  const compare = () =>
    openRunPicker(mode, {
      title: "Compare with another run",
      advice: "The two replays run side by side, on one clock.",
      pathOf: (other) => url`/watch/${id}/${other}`,
    });
  return [
    !mode.imported && linkButton("Race this run", racePath(mode.id, id)),
    button("Compare", compare),
  ];
}
