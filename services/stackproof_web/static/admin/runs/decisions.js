/** A moderator's decisions on a run, each with a button and a key. */

import { useRef, useState } from "preact/hooks";
import { ApiError, post, request, url } from "../../api.js";
import { navigate } from "../../router.js";
import { actionButton } from "../../ui/forms.js";
import { useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { ban, unban } from "../players/actions.js";
import { ask, reasonField } from "../prompts.js";
import { fetchQueued } from "./queue.js";

/** @import { Case } from "./evidence.js" */

const VERDICT_WAIT_SECONDS = 10;
const STALE =
  "This run has just changed, perhaps by another moderator. Look again before you decide.";

/** @typedef {{shown: Case, refresh: () => Promise<void>}} Props */
export const Decisions = component((/** @type {Props} */ { shown, refresh }) => {
  const { run, player } = shown;
  const [last, setLast] = useState({ text: "", wasBan: false });
  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  const goToNext = useNextInQueue(run.id);
  useTask((signal) => {
    addEventListener("keydown", (event) => pressShortcut(event, bar.current), { signal });
  }, []);

  /** @param {string} text */
  async function report(text, wasBan = false) {
    await refresh();
    setLast({ text, wasBan });
  }

  /** @type {(action: string, done: string, body: object) => Promise<void>} */
  async function decide(action, done, body) {
    const query = { wait: VERDICT_WAIT_SECONDS };
    try {
      await post(url`/admin/runs/${run.id}/${action}`, body, { query });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "stale")) throw error;
      await refresh();
      throw new ApiError(error.status, error.code, STALE);
    }
    await report(done);
  }

  async function remove() {
    // The dialog covers the screen, so a decision made meanwhile is unseen until it is refused.
    /** @type {number | null} */
    let revision = run.revision;
    /** @param {Record<string, string>} values */
    const submit = ({ reason }) =>
      decide("remove", "Removed.", { reason, revision }).catch((error) => {
        if (error.code === "stale") revision = null;
        throw error;
      });
    ask(
      "Remove this run",
      { action: "Remove", tone: "danger", submit },
      reasonField("Anyone can read it, in the run’s record."),
    );
  }

  async function takeBack() {
    if (!last.wasBan) return decide("undo", "Taken back.", { revision: run.revision });
    await request("DELETE", url`/admin/players/${run.player.username}/ban`);
    await report("The ban is taken back.");
  }

  const approve = () => decide("approve", "Approved.", { revision: run.revision });
  const toggleBan = async () =>
    player.banned
      ? unban(run.player, () => report("The ban is lifted."))
      : ban(run.player, () => report("Banned.", true));

  const isRemoved = run.status === "removed";
  const isApprovable =
    isRemoved || run.status === "held" || shown.queued || shown.reports.some(({ open }) => open);
  const undone = shown.decisions.filter(({ action }) => action === "undo").length;
  const canTakeBack = last.wasBan || shown.decisions.length > 2 * undone;
  return html`<div class="row decisions" role="group" aria-label="Decisions" ref=${bar}>
      ${isApprovable && shortcut("A", "Approve", approve, "primary")}
      ${run.reportable && !isRemoved && shortcut("R", "Remove", remove, "danger")}
      ${shortcut("B", player.banned ? "Unban" : "Ban", toggleBan)}
      ${canTakeBack && shortcut("U", "Undo", takeBack)}
      ${shortcut("N", "Next", goToNext)}
    </div>
    <p class="notice good" role="status">${last.text || null}</p>`;
});

/**
 * Goes to the run that followed this one, which may itself have left the queue by then.
 * @param {string} id
 */
function useNextInQueue(id) {
  const earlier = useRef(/** @type {string[]} */ ([]));
  useTask(async (signal) => {
    /** @type {string[]} */
    const queued = await fetchQueued(signal).catch(() => []);
    earlier.current = queued.slice(0, Math.max(0, queued.indexOf(id)));
  }, []);
  return async () => {
    const others = (await fetchQueued()).filter((other) => other !== id);
    const next = others.find((other) => !earlier.current.includes(other)) ?? others[0];
    navigate(next ? url`/admin/runs/${next}` : "/admin/runs");
  };
}

/** @type {(key: string, text: string, act: () => Promise<unknown>, tone?: string) => unknown} */
const shortcut = (key, text, act, tone) =>
  actionButton(
    { class: tone, "aria-keyshortcuts": key },
    html`${text}<kbd aria-hidden="true">${key}</kbd>`,
    act,
  );

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement | null} bar
 */
function pressShortcut(event, bar) {
  const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
  const isTyping =
    target instanceof Element && target.matches("textarea, select, input:not([type=range])");
  if (repeat || ctrlKey || metaKey || altKey || isTyping || document.querySelector("dialog[open]"))
    return;
  const button = [...(bar?.querySelectorAll("button") ?? [])].find(
    (each) => each.getAttribute("aria-keyshortcuts") === key.toUpperCase(),
  );
  if (!button) return;
  // The letter must not land in the dialog that it opens.
  event.preventDefault();
  button.click();
}
