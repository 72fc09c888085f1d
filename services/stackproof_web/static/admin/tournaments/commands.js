/** What an organiser does to a whole tournament: start, close, copy, cancel and delete it. */

import { post, request, url } from "../../api.js";
import { formatCount } from "../../format.js";
import { navigate } from "../../router.js";
import { formatOf } from "../../tournaments/formats.js";
import { field } from "../../ui/forms.js";
import { toast } from "../../ui/states.js";
import { html } from "../../view.js";
import { ask, button, noteField, noteOf } from "../prompts.js";
import { openRuling } from "./ruling-form.js";
import { cancellation } from "./rulings.js";
import { namesOf } from "./wording.js";

/** @import { Tournament } from "../../tournaments/shapes.js" */
/** @import { StaffScene } from "./page.js" */

/** @param {Tournament} tournament */
const pathOf = ({ id }) => url`/admin/tournaments/${id}`;

/**
 * @param {StaffScene} scene
 * @param {(started: {tournament: Tournament}) => void} onStarted
 */
export function commands(scene, onStarted) {
  const { tournament, staff } = scene;
  const { id, status, started_at, organiser } = tournament;
  const isTimeTrial = formatOf(tournament).rankedBy === "attempts";
  const isOwner = staff.has("admin") || organiser.id === staff.id;
  return [
    status === "registration" &&
      button("Start", () => start(scene, onStarted), { class: "primary" }),
    isTimeTrial && status === "running" && button("Close now", () => close(tournament)),
    isTimeTrial &&
      started_at &&
      status !== "cancelled" &&
      button("Extend", () => extend(tournament)),
    staff.has("organiser") &&
      html`<a class="button" href="/admin/tournaments/new?copy=${id}">Copy</a>`,
    ["registration", "running"].includes(status) &&
      button("Call off", () => openRuling(cancellation(tournament))),
    !started_at && isOwner && button("Delete", () => remove(tournament), { class: "danger" }),
  ];
}

/** @type {(scene: StaffScene, onStarted: Parameters<typeof commands>[1]) => void} */
function start({ tournament, standings }, onStarted) {
  const absent = tournament.check_in ? standings.filter((row) => !row.checked_in) : [];
  const submit = async () => onStarted({ tournament: await post(`${pathOf(tournament)}/start`) });
  ask(
    "Start the tournament",
    { action: "Start now", submit },
    html`<p>The seeds and the format are then fixed, and play opens at once.</p>`,
    absent.length > 0 &&
      html`<p class="notice warn">
        ${formatCount(absent.length, "player")} not checked in will be dropped: ${namesOf(absent.map((row) => row.player))}.
      </p>`,
  );
}

/** @param {Tournament} tournament */
function close(tournament) {
  ask(
    "Close the qualifier",
    {
      action: "Close now",
      submit: (values) => post(`${pathOf(tournament)}/close`, noteOf(values)),
    },
    html`<p>No later run counts. It finishes once those received so far are judged.</p>`,
    noteField(),
  );
}

/** @param {Tournament} tournament */
function extend(tournament) {
  /** @param {Record<string, string>} values */
  async function submit(values) {
    const body = { closes_at: new Date(values.closes_at).toISOString(), ...noteOf(values) };
    await request("PUT", `${pathOf(tournament)}/deadline`, { body });
    toast("The closing time is moved.");
  }
  ask(
    "Extend the qualifier",
    { action: "Extend", submit },
    field(
      "Closes",
      html`<input type="datetime-local" name="closes_at" max="9999-12-31T23:59" required />`,
      "Your time. A finished qualifier opens again for the attempts that are left.",
    ),
    noteField(),
  );
}

/** @param {Tournament} tournament */
function remove(tournament) {
  async function submit() {
    await request("DELETE", pathOf(tournament));
    navigate("/admin/tournaments", { replace: true });
  }
  ask(
    "Delete the tournament",
    { action: "Delete for good", tone: "danger", submit },
    html`<p>Its page and its list of entrants go.${tournament.repeat && " Its series ends."}</p>`,
  );
}
