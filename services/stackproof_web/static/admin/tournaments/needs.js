/** The live list of what waits for an organiser, in one tournament or in all of theirs. */

import { useRef, useState } from "preact/hooks";
import { getAll, sleep, url } from "../../api.js";
import { formatCode, formatNumber } from "../../format.js";
import { poll } from "../../polling.js";
import { badge, userText } from "../../ui/labels.js";
import { useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { button } from "../prompts.js";
import { matchName, namesOf } from "./wording.js";

/** @import { Match } from "../../tournaments/shapes.js" */
/** @import { Staff } from "../sections.js" */
/** @import { StaffScene } from "./page.js" */
/**
 * @typedef {object} Need
 * @property {string} kind
 * @property {{id: string, name: string}} tournament
 * @property {Match | null} match
 * @property {import("../../ui/labels.js").Player[]} players
 * @property {string} message
 * @typedef {{scene?: StaffScene, staff: Staff}} Props
 */

const LOOK_MS = 1000;
/** A player becomes absent by the passing of time, with no event. */
const LONGEST_PAUSE_MS = 5000;
const FOLDED_ROWS = 5;

export const Needs = component((/** @type {Props} */ props) => {
  const { needs, isStale } = useNeeds(props.scene);
  const [showsAll, setShowsAll] = useState(false);
  if (!needs || (!needs.length && props.scene?.tournament.status !== "running")) return null;
  const rows = (showsAll ? needs : needs.slice(0, FOLDED_ROWS)).map((need) => row(need, props));
  const count = needs.length ? `Needs you: ${formatNumber(needs.length)}` : "Nothing needs you";
  return html`<section class="needs stack" aria-label="Needs you">
    <h2 aria-live="polite">${count} ${isStale && badge("out of date", "bad")}</h2>
    ${rows.length > 0 && html`<ul class="entries">${rows}</ul>`}
    ${
      needs.length > FOLDED_ROWS &&
      html`<div class="row">
        ${button(showsAll ? "Show fewer" : "Show all", () => setShowsAll(!showsAll), { class: "small" })}
      </div>`
    }
  </section>`;
});

/** @param {StaffScene} [scene] */
function useNeeds(scene) {
  const [needs, setNeeds] = useState(/** @type {Need[] | null} */ (null));
  const [isStale, setStale] = useState(false);
  const latest = useRef(scene);
  latest.current = scene;
  useTask((signal) => {
    const query = { tournament: scene?.tournament.id };
    async function step() {
      const [seen, due] = [latest.current, Date.now() + LONGEST_PAUSE_MS];
      setNeeds(await getAll("/admin/needs-you", { query, signal }));
      setStale(false);
      const isSame = () =>
        seen?.matches === latest.current?.matches && seen?.standings === latest.current?.standings;
      do await sleep(LOOK_MS, signal);
      while (document.hidden || (isSame() && Date.now() < due));
    }
    poll(signal, step, (error) => error && setStale(true));
  }, []);
  return { needs, isStale };
}

/** @type {(need: Need, props: Props) => unknown} */
function row(need, props) {
  const { kind, tournament, match, players, message } = need;
  const subject = match ? matchName(match) : namesOf(players);
  const awaited = kind === "absent" && players.length === 1 && `${namesOf(players)} has not come. `;
  return html`<li class="row spread" key="${tournament.id} ${kind} ${subject}">
    <div>
      <span class="row tight">
        ${badge(formatCode(kind), "warn")}
        ${!props.scene && html`<span>${userText(tournament.name)}</span>`}
        <b>${subject}</b>
      </span>
      <small class="remark">${awaited}${message}</small>
    </div>
    <div class="row">${actions(need, props)}</div>
  </li>`;
}

/** @type {(need: Need, props: Props) => unknown[]} */
function actions({ kind, tournament, match }, { scene, staff }) {
  const held = match?.games.flatMap(({ runs }) => runs).find(({ status }) => status === "held");
  const review = held ? url`/admin/runs/${held.run_id}` : "/admin/runs";
  const page = url`/admin/tournaments/${tournament.id}` + (match ? url`?match=${match.id}` : "");
  const label = match ? `Open match ${match.number}` : "Open";
  return [
    kind === "held" &&
      staff.has("moderator") &&
      html`<a class="button small" href=${review}>Review the run</a>`,
    scene
      ? match && button(label, () => scene.openMatch(match.id), { class: "small" })
      : html`<a class="button small" href=${page}>${label}</a>`,
  ];
}
