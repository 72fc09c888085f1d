/** /admin/runs/RUN: the replay, the evidence and the decisions, on one screen. */

import { useRef, useState } from "preact/hooks";
import { get, url } from "../../api.js";
import { loadStage } from "../../catalog.js";
import { pollWhileVisible } from "../../polling.js";
import { badge, heading, rankedFigure, timingBadge, verdictBadge, when } from "../../ui/labels.js";
import { loaded, useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { ReplayControls } from "../../watch/controls.js";
import { replayOf } from "../../watch/page.js";
import { staffLink } from "../players/account.js";
import { Decisions } from "./decisions.js";
import { PANELS } from "./evidence.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Case } from "./evidence.js" */

export const CasePage = component((/** @type {{first: Case, mode: Mode}} */ { first, mode }) => {
  const [shown, setShown] = useState(first);
  const { run, player } = shown;
  const controls = useRef(/** @type {ReplayControls | null} */ (null));
  const fetches = useRef(0);

  /** @param {AbortSignal} [signal] */
  async function refresh(signal) {
    const turn = ++fetches.current;
    const fresh = await get(url`/admin/runs/${run.id}`, { signal });
    if (turn === fetches.current) setShown(fresh);
  }
  useTask((signal) => pollWhileVisible(signal, () => refresh(signal)), []);

  /** @param {AbortSignal} signal */
  async function loadReplay(signal) {
    const inputs = await get(url`/runs/${run.id}/replay`, { signal });
    const stage = mode.puzzle ? await loadStage(mode.id, inputs.stage) : undefined;
    const replay = await replayOf(mode, inputs, stage, signal);
    signal.throwIfAborted();
    controls.current = new ReplayControls(replay, signal);
    controls.current.setPlaying(true);
    return [replay.element, controls.current.element];
  }
  /** @param {number} ms */
  function seek(ms) {
    controls.current?.setPlaying(false);
    controls.current?.seek(ms);
  }

  const facts = html`<span class="row">
    ${staffLink(run.player)}${player.banned && badge("banned", "bad")}
    ${when(run.received_at)}${verdictBadge(run)}${timingBadge(mode, run)}
    ${run.tournament && html`<a href=${url`/tournaments/${run.tournament.id}`}>In a tournament</a>`}
  </span>`;
  return html`<div class="case" data-family=${mode.family}>
    <div class="case-head stack">
      ${heading(mode.name, rankedFigure(mode, run), facts)}
      ${Decisions({ shown, refresh })}
    </div>
    <div class="case-replay stack">${loaded("the replay", [], loadReplay, (parts) => parts)}</div>
    <div class="case-evidence stack">${PANELS.map((panel) => panel({ ...shown, mode, seek }))}</div>
  </div>`;
});
