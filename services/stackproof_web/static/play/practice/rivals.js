/** The runs that a player measures themselves against: their best, the record, a rival's. */

import { ApiError, get, url } from "../../api.js";
import { navigate } from "../../router.js";
import { currentSession } from "../../session.js";
import { closeButton, field, form, openDialog } from "../../ui/forms.js";
import { rankedFigure, userText } from "../../ui/labels.js";
import { loaded } from "../../ui/states.js";
import { html } from "../../view.js";
import { findLeader, loadBests } from "../bests.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Child } from "../../view.js" */
/** @typedef {string} Choice "best", "record", or a run's id */

const MOST_FOLLOWED = 8;

/**
 * The id of the run that a choice means now, if there is one.
 * @param {Mode} mode @param {Choice} choice @param {AbortSignal} signal
 * @returns {Promise<string | undefined>}
 */
export async function runIdOf(mode, choice, signal) {
  if (choice === "best") return (await loadBests(signal))(mode.id)?.run_id;
  return choice === "record" ? (await findLeader(mode, "all"))?.run_id : choice;
}

/**
 * @param {Mode} mode
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.advice
 * @param {(runId: string, choice: Choice) => string} options.pathOf where choosing a run leads
 * @param {Child} [options.otherwise] one more button
 */
export function openRunPicker(mode, { title, advice, pathOf, otherwise }) {
  /** @param {Record<string, string>} values */
  const submit = async ({ rival }) => {
    const best = (await loadBests(undefined, rival.trim()))(mode.id);
    if (!best) throw new ApiError(404, "no_run", `That player has no verified ${mode.name} run.`);
    navigate(pathOf(best.run_id, best.run_id));
  };
  /** @param {Awaited<ReturnType<typeof loadChoices>>} choices */
  const list = (choices) =>
    choices.length === 0
      ? html`<p>Nobody has a verified run here yet.</p>`
      : html`<div class="run-choices">${choices.map(
          ({ label, entry, choice }) => html`<a class="button" href=${pathOf(entry.run_id, choice)}>
            <span>${label}</span><span class="figure">${rankedFigure(mode, entry)}</span>
          </a>`,
        )}</div>`;
  const name = html`<input name="rival" required pattern=".*\\S.*" autocapitalize="none" spellcheck=${false} />`;
  return openDialog(title, (close) => [
    html`<p class="muted run-advice" tabindex="-1" autofocus>${advice}</p>`,
    loaded("runs", [], (signal) => loadChoices(mode, signal), list),
    form(
      { action: "Use their best", beside: [otherwise, closeButton(close)], submit },
      field("Another player’s name", name),
    ),
  ]);
}

/** @param {Mode} mode @param {AbortSignal} signal */
async function loadChoices(mode, signal) {
  const own = currentSession();
  const query = { following: true, limit: MOST_FOLLOWED };
  const [bestOf, leader, followed] = await Promise.all([
    loadBests(signal),
    findLeader(mode, "all"),
    own ? get(url`/leaderboards/${mode.id}`, { query, signal }) : { entries: [] },
  ]);
  /** @type {any[]} */
  const rivals = followed.entries;
  const recordLabel = leader && ["The record, by ", userText(leader.player.username)];
  return [
    { label: "Your best", entry: bestOf(mode.id), choice: "best" },
    { label: recordLabel, entry: leader, choice: "record" },
    ...rivals
      .filter(({ player }) => player.id !== own?.id)
      .map((entry) => ({ label: userText(entry.player.username), entry, choice: entry.run_id })),
  ].filter(({ entry }) => entry);
}
