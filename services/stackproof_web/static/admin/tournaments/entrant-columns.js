/** The controls in each entrant's row. */

import { url } from "../../api.js";
import { groupName } from "../../tournaments/shapes.js";
import { badge, playerLink } from "../../ui/labels.js";
import { explain, toast } from "../../ui/states.js";
import { html } from "../../view.js";
import { ask, button, noteField, noteOf, reasonField } from "../prompts.js";
import { openRuling } from "./ruling-form.js";
import { canBeDisqualified, disqualification } from "./rulings.js";

/** @import { Standing, Tournament } from "../../tournaments/shapes.js" */
/** @import { Child } from "../../view.js" */
/** @import { Roster } from "./roster.js" */

const SCROLL_MARGIN = 60;
const SCROLL_STEP = 20;

/** @param {unknown} error */
const complain = (error) => toast(explain(error), "bad");
/** @param {Standing} row */
const pathOf = ({ player }) => url`/entrants/${player.username}`;

/**
 * @param {Tournament} tournament
 * @param {Roster} roster
 * @returns {import("../../ui/table.js").Layout<Standing>["columns"]}
 */
export function entrantColumns(tournament, roster) {
  const isOpen = tournament.status === "registration";
  return [
    {
      title: "Seed",
      kind: "narrow",
      cell: (row) => (isOpen ? seedControls(row, roster) : row.seed),
    },
    {
      title: "Player",
      cell: ({ player, group, status, flag, qualified }) =>
        html`<span class="row tight">
          ${playerLink(player)}
          ${group && badge(groupName(group))}
          ${qualified && badge("qualified", "info")}
          ${status !== "active" && badge(status, status === "eliminated" ? "" : "bad")}
          ${flag && badge(flag, "warn")}
        </span>`,
    },
    isOpen &&
      tournament.check_in && {
        title: "Here",
        hint: "Checked in",
        kind: "narrow",
        cell: (row) => checkIn(row, roster),
      },
    tournament.status !== "cancelled" && {
      title: "Actions",
      untitled: true,
      kind: "narrow end",
      cell: (row) => (isOpen ? removal(row, roster) : discipline(row, tournament, roster)),
    },
  ];
}

/** @type {(row: Standing, roster: Roster) => Child} */
function seedControls({ player, seed }, roster) {
  /** @param {number} to */
  const move = (to) => roster.move(player.id, to).catch(complain);
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    move(seed + step);
  }
  /** @param {{currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget: input }) {
    const typed = input.value.trim();
    input.value = String(seed);
    if (/^\d+$/.test(typed)) move(Number(typed));
    else toast("A seed is a whole number.", "bad");
  }
  // The input is not controlled, so that a redraw leaves a half-typed seed alone.
  /** @param {HTMLInputElement | null} input */
  const showSeed = (input) => {
    if (!input || input.dataset.seed === String(seed)) return;
    input.value = input.dataset.seed = String(seed);
  };
  return html`<span class="seed">
    <button type="button" class="quiet handle" aria-label="Move ${player.username}, seed ${seed}"
      onKeyDown=${onKeyDown} onPointerDown=${(/** @type {any} */ event) => drag(event, move)} />
    <input inputmode="numeric" aria-label="Seed of ${player.username}" ref=${showSeed} onChange=${onChange} />
  </span>`;
}

/**
 * Pointer events, unlike the drag-and-drop API, follow a finger too.
 * @param {PointerEvent & {currentTarget: HTMLElement}} start
 * @param {(seed: number) => void} drop
 */
function drag({ currentTarget: handle, pointerId, button: pressed }, drop) {
  const own = handle.closest("tr");
  if (!own || pressed !== 0) return;
  const dragging = new AbortController();
  const { signal } = dragging;
  let target = own;
  /** @param {PointerEvent} event */
  const follow = ({ clientY: y }) => {
    if (y < SCROLL_MARGIN) scrollBy(0, -SCROLL_STEP);
    if (y > innerHeight - SCROLL_MARGIN) scrollBy(0, SCROLL_STEP);
    const over = document.elementFromPoint(handle.getBoundingClientRect().x, y)?.closest("tr");
    if (over?.parentElement !== own.parentElement || !over) return;
    delete target.dataset.drop;
    target = over;
    if (over !== own) over.dataset.drop = over.rowIndex < own.rowIndex ? "above" : "below";
  };
  /** @param {PointerEvent} event */
  const end = ({ type }) => {
    dragging.abort();
    delete target.dataset.drop;
    delete own.dataset.dragged;
    if (type === "pointerup") drop(Number(target.querySelector("input")?.dataset.seed));
  };
  own.dataset.dragged = "";
  handle.setPointerCapture(pointerId);
  handle.addEventListener("pointermove", follow, { signal });
  handle.addEventListener("pointerup", end, { signal });
  handle.addEventListener("pointercancel", end, { signal });
}

/** @type {(row: Standing, roster: Roster) => Child} */
function checkIn(row, roster) {
  const { player, checked_in } = row;
  const toggle = () =>
    roster
      .send(checked_in ? "DELETE" : "PUT", `${pathOf(row)}/check-in`, undefined, (rows) =>
        rows.map((each) =>
          each.player.id === player.id ? { ...each, checked_in: !checked_in } : each,
        ),
      )
      .catch(complain);
  return button("✓", toggle, {
    class: "small check-in",
    "aria-label": `Check in ${player.username}`,
    "aria-pressed": checked_in,
  });
}

/** @type {(row: Standing, roster: Roster) => Child} */
function removal(row, roster) {
  const title = `Remove ${row.player.username}`;
  const confirm = () =>
    ask(
      title,
      {
        action: "Remove",
        tone: "danger",
        submit: (values) => roster.send("DELETE", pathOf(row), noteOf(values)),
      },
      reasonField("They are shown this.", { isOptional: true }),
    );
  return button("✕", confirm, { class: "small quiet", "aria-label": title, title });
}

/** @type {(row: Standing, tournament: Tournament, roster: Roster) => Child} */
function discipline(row, tournament, roster) {
  const { player, status, flag } = row;
  /** @type {(text: string, press: () => void) => Child} */
  const offer = (text, press) =>
    button(text, press, { class: "small", "aria-label": `${text} ${player.username}` });
  const reinstate = () =>
    ask(
      `Reinstate ${player.username}`,
      {
        action: "Reinstate",
        submit: (values) => roster.send("POST", `${pathOf(row)}/reinstate`, noteOf(values)),
      },
      html`<p>Their forfeits stand until you undo them.</p>`,
      noteField(),
    );
  if (flag === "revised" || status === "disqualified" || status === "withdrawn")
    return offer("Reinstate", reinstate);
  return (
    canBeDisqualified(row) &&
    offer("Disqualify", () => openRuling(disqualification(tournament, player)))
  );
}
