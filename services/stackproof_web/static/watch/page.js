/** /watch/RUN: a replay. `?t=MS` opens it paused there, and /watch/last is this browser's last game. */

import { ApiError, get, url, withQuery } from "../api.js";
import { loadMode } from "../catalog.js";
import { download, fill, h } from "../dom.js";
import { formatCode, formatSentence, formatTime } from "../format.js";
import { button, leaderboardLink } from "../play/cards.js";
import { readStored } from "../play/storage.js";
import { setAddress, setTitle } from "../router.js";
import { badge, playerLink, rankedFigure, timingBadge, when } from "../ui/labels.js";
import { reportButton } from "../ui/report.js";
import { toast } from "../ui/states.js";
import { ReplayControls } from "./controls.js";
import { fallingReplay } from "./falling-replay.js";
import { tetradropReplay } from "./tetradrop-replay.js";

/** @import { Mode } from "../catalog.js" */

/** @type {Record<string, string>} */
const TONES = { verified: "good", pending: "info", held: "warn" };

/** @param {HTMLElement} root @param {import("../router.js").Visit} visit */
export async function mount(root, { params, query, signal }) {
  const [record, run] = await loadRun(params.run, signal);
  const mode = await loadMode(run.mode);
  const stage = mode.puzzle
    ? await get(url`/modes/${mode.id}/stages/${run.stage}`, { signal })
    : undefined;
  const replay =
    mode.family === "tetradrop"
      ? await tetradropReplay(run, stage, signal)
      : fallingReplay(run, stage);
  signal.throwIfAborted();

  const controls = new ReplayControls(replay, signal);
  const start = Number.parseInt(query.get("t") ?? "", 10);
  if (start >= 0) controls.seek(start);
  else controls.setPlaying(true);

  const title = stage ? `${mode.name}: ${stage.name}` : mode.name;
  setTitle(record ? `${record.player.username}’s ${title}` : title);
  const save = () => download(`${mode.id}-${params.run}.json`, JSON.stringify(run));
  const seek = (/** @type {number} */ time) => {
    controls.setPlaying(false);
    controls.seek(time);
  };
  fill(
    root,
    h(
      "div",
      { class: "viewer", "data-family": mode.family },
      summary(mode, title, record, replay.result),
      h("div", { class: "viewer-main stack" }, replay.element, controls.element),
      h(
        "div",
        { class: "viewer-details stack" },
        ...replay.details(seek),
        h(
          "div",
          { class: "row" },
          record && button("Copy link", () => share(0), "small"),
          record && button("Link to this moment", () => share(controls.time), "small"),
          button("Download", save, "small"),
          record && reportButton(record.id, record.player.username),
        ),
        h(
          "div",
          { class: "row" },
          h(
            "a",
            {
              class: "button primary",
              href: withQuery(url`/play/${mode.id}`, { stage: stage?.id }),
            },
            `Play ${mode.name}`,
          ),
          leaderboardLink(mode, stage?.id),
        ),
      ),
    ),
  );
}

/** @param {string} id @param {AbortSignal} signal @returns {Promise<[record: any, run: any]>} */
async function loadRun(id, signal) {
  if (id !== "last") {
    const record = await get(url`/runs/${id}`, { signal });
    return [record, await get(url`/runs/${id}/replay`, { signal })];
  }
  const run = readStored("last-run");
  if (!run?.inputs) throw new ApiError(404, "no_run", "This browser has no finished game saved.");
  return [null, run];
}

/** @param {Mode} mode @param {string} title @param {any} record @param {Record<string, any>} result as replayed here */
function summary(mode, title, record, result) {
  const differs = Object.entries(record?.result ?? {}).some(
    ([name, value]) => result[name] !== value,
  );
  const late = mode.ranked_by === "time" && record?.ranked_ms > result.time_ms;
  return h(
    "header",
    { class: "viewer-summary stack" },
    h("p", { class: "eyebrow" }, title),
    h("h1", { class: "figure" }, rankedFigure(mode, { result, ranked_ms: record?.ranked_ms })),
    h(
      "p",
      { class: "row" },
      record
        ? [
            playerLink(record.player),
            h("span", { class: "muted" }, when(record.received_at)),
            badge(record.status, TONES[record.status] ?? "bad"),
            timingBadge(mode, record),
          ]
        : "Your last game, from this browser",
      result.end !== "completed" && badge(formatCode(result.end)),
    ),
    late &&
      h(
        "p",
        { class: "muted" },
        `Its own clock read ${formatTime(result.time_ms)}; the rest is pauses and lag.`,
      ),
    record?.reason && h("p", { class: "notice warn" }, formatSentence(record.reason.detail)),
    differs &&
      h("p", { class: "notice bad" }, "Replayed here, this run does not give the recorded result."),
  );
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
