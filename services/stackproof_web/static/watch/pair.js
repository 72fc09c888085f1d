/** /watch/RUN/RUN: two replays side by side, on one clock. */

import { ApiError, url } from "../api.js";
import { loadMode, loadStage } from "../catalog.js";
import { h } from "../dom.js";
import { formatProgress } from "../play/view/readings.js";
import { sideBySide } from "../play/view/side-by-side.js";
import { setTitle } from "../router.js";
import {
  badge,
  nameOf,
  playerLink,
  rankedFigure,
  timingBadge,
  userText,
  verdictBadge,
} from "../ui/labels.js";
import { html, show } from "../view.js";
import { openControls, releaseFocus, shareButtons } from "./actions.js";
import { fallingReplay } from "./falling-replay.js";
import { paceChart, splitTable } from "./figures.js";
import { importedReplay } from "./imported-replay.js";
import { loadSentRun } from "./sent-run.js";
import { contestLink } from "./summary.js";

/** @import { Visit } from "../router.js" */
/** @typedef {Awaited<ReturnType<typeof sideOf>>} Side */

/** @type {import("../router.js").Mount} */
export async function mount(root, visit) {
  const { params, signal } = visit;
  const sent = await Promise.all(
    [params.run, params.other].map((id) => loadSentRun(id, root, signal)),
  );
  if (!sent[0] || !sent[1]) return;
  const [left, right] = await Promise.all([sideOf(sent[0], signal), sideOf(sent[1], signal)]);
  signal.throwIfAborted();
  show(root, viewer(left, right, visit), signal);
}

/** @param {{record: any, run: any}} sent @param {AbortSignal} signal */
async function sideOf({ record, run }, signal) {
  const mode = await loadMode(run.mode);
  if (mode.family === "tetradrop") {
    throw new ApiError(
      422,
      "no_clock",
      "Tetradrop has no clock, so its runs are watched one by one.",
    );
  }
  const stage = mode.puzzle ? await loadStage(mode.id, run.stage) : undefined;
  const replay = mode.imported ? await importedReplay(run, signal) : fallingReplay(run, stage);
  const progress = h("span", { class: "figure side-progress" });
  return { record, mode, replay, progress, seed: run.seed, name: nameOf(record.player) };
}

/** Stepping follows the left player's pieces. @param {Side} left @param {Side} right */
function onOneClock(left, right) {
  const sides = [left, right];
  const [first, second] = [left.replay, right.replay];
  second.mute();
  /** @type {import("./controls.js").Playable} */
  const both = {
    unit: first.unit,
    duration: Math.max(first.duration, second.duration),
    marks: first.marks,
    reached: first.reached,
    playTo(time, speed) {
      for (const { replay } of sides) replay.playTo(time, speed);
    },
    seek(time) {
      for (const { replay } of sides) replay.seek(time);
    },
    stepTo(count) {
      first.stepTo(count);
      second.seek(first.marks[count - 1] ?? 0);
    },
    draw(elapsed, still) {
      for (const { replay, progress } of sides) {
        replay.draw?.(elapsed, still);
        const text = formatProgress(replay.game());
        if (progress.textContent !== text) progress.textContent = text;
      }
    },
  };
  return both;
}

/** @param {Side} left @param {Side} right @param {Visit} visit */
function viewer(left, right, visit) {
  const { controls, seek } = openControls(onOneClock(left, right), visit);
  const sides = [left, right];
  const title = [...new Set(sides.map(({ mode }) => mode.name))].join(" and ");
  setTitle(`${left.name} and ${right.name}: ${title}`);
  const isOnePlayer = left.record.player.id === right.record.player.id;
  const [own, other] = sides.map(({ name, replay }, index) => ({
    name: isOnePlayer ? ["Left", "Right"][index] : name,
    analysis: replay.analysis,
  }));
  const boards = sides.map((side) => ({ caption: caption(side), element: side.replay.element }));
  return html`<div class="pair stack" data-family=${left.mode.family} onClick=${releaseFocus}>
    <header class="row">
      <h1>${title}</h1>
      ${left.seed && badge(left.seed === right.seed ? "same pieces" : "different pieces")}
    </header>
    <div class="viewer-main stack">${sideBySide(boards)}${controls.element}</div>
    <div class="pair-details">
      <section class="stack">
        <h2>Splits: ${userText(own.name)} against ${userText(other.name)}</h2>
        ${splitTable(own.analysis.splits, { against: other.analysis, seek })}
      </section>
      <section class="stack"><h2>Pieces a second</h2>${paceChart(own, other)}</section>
    </div>
    <div class="row">
      ${shareButtons(controls)}
      ${[own, other].map(
        ({ name }, index) =>
          html`<a class="button small" href=${url`/watch/${sides[index].record.id}`}>${name} alone</a>`,
      )}
      <a class="button small" href=${url`/watch/${right.record.id}/${left.record.id}`}>Swap sides</a>
      ${contestLink(left.record, "small")}
    </div>
  </div>`;
}

/** @param {Side} side */
function caption({ record, mode, replay, progress }) {
  return html`${playerLink({ ...record.player, bot: record.division === "bot" })}
    <span class="row tight">
      <span class="figure muted">${rankedFigure(mode, { result: replay.result, ranked_ms: record.ranked_ms })}</span>
      ${record.status === "verified" ? timingBadge(mode, record) : verdictBadge(record)}
    </span>
    ${progress}`;
}
