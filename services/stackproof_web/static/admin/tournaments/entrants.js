/** A tournament's entrants in seed order: seeding, check-in, removal and reinstatement. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatNumber } from "../../format.js";
import { field, select } from "../../ui/forms.js";
import { empty } from "../../ui/states.js";
import { table } from "../../ui/table.js";
import { component, html } from "../../view.js";
import { ask, button } from "../prompts.js";
import { AddEntrants } from "./add-entrants.js";
import { entrantColumns } from "./entrant-columns.js";
import { useRoster } from "./roster.js";

/** @import { Standing } from "../../tournaments/shapes.js" */
/** @import { Roster } from "./roster.js" */

const PAGE_ROWS = 64;

const SEEDINGS = [
  ["rating", "Rating"],
  ["leaderboard", "Place on the leaderboard"],
  ["random", "Random draw"],
];

export const Entrants = component((/** @type {import("./page.js").StaffScene} */ scene) => {
  const { tournament, standings } = scene;
  const { rows, roster } = useRoster(tournament.id, standings);
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(PAGE_ROWS);
  const { status, check_in } = tournament;
  const columns = useMemo(() => entrantColumns(tournament, roster), [status, check_in]);

  // A row that moves is taken out of the page for a moment, which drops the keyboard's focus.
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (
      focused instanceof HTMLElement &&
      section.current?.contains(focused) &&
      focused !== document.activeElement
    )
      focused.focus();
  }, [rows]);

  const wanted = filter.trim().toLowerCase();
  const matching = rows.filter(({ player }) => player.username.toLowerCase().includes(wanted));
  const isOpen = status === "registration";
  const checkedIn = formatNumber(rows.filter((row) => row.checked_in).length);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = (event) => setFilter(event.currentTarget.value);
  /** @type {import("../../ui/table.js").Layout<Standing>} */
  const layout = { label: "Entrants", columns, key: ({ player }) => player.id };
  const list = html`<div class="row spread">
      <input type="search" aria-label="Find an entrant" placeholder="Find an entrant" autocapitalize="off" value=${filter} onInput=${onInput} />
      ${isOpen && check_in && html`<span role="status">${checkedIn} of ${formatNumber(rows.length)} checked in</span>`}
      ${isOpen && button("Seed by…", () => reseed(roster))}
    </div>
    ${matching.length ? table(layout, matching.slice(0, limit)) : empty("No such entrant")}
    ${
      matching.length > limit &&
      html`<div class="row centred">${button(`Show more of ${formatNumber(matching.length)}`, () => setLimit(4 * limit))}</div>`
    }
    ${isOpen && html`<small class="remark">Drag a handle or press its arrow keys, or type a seed and press Enter.</small>`}`;
  return html`<div class="entrants">
    ${tournament.accepts_entries && AddEntrants({ id: tournament.id, roster })}
    <section class="stack" aria-label="Entrants" ref=${section}>
      ${rows.length ? list : html`<div class="panel">${empty("No entrants yet", "Those whom you add, and those who enter themselves, appear here.")}</div>`}
    </section>
  </div>`;
});

/** @param {Roster} roster */
function reseed(roster) {
  ask(
    "Seed everyone",
    { action: "Seed", submit: (body) => roster.send("PUT", "/seeding", body) },
    field(
      "By",
      select({ name: "by" }, SEEDINGS),
      "Those with no rating or place keep their order, below the rest.",
    ),
  );
}
