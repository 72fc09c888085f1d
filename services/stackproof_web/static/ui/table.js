/** Tables, and lists that fetch their next page on request. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { formatNumber } from "../format.js";
import { currentSession } from "../session.js";
import { actionButton } from "./forms.js";

/** @import { Query } from "../api.js" */
/** @import { Child } from "../dom.js" */
/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {string} [kind] Classes: figure, end, narrow, and wide-only to drop it on a phone.
 * @property {string} [hint]
 * @property {boolean} [untitled] The title is for screen readers alone.
 */
/**
 * @template Row
 * @typedef {object} Layout
 * @property {string} label
 * @property {(Column<Row> | false)[]} columns
 * @property {(row: Row) => unknown} [highlight]
 */

/**
 * @template Row
 * @param {Layout<Row>} layout
 * @param {Row[]} rows
 */
export function table(layout, rows) {
  const heads = layout.columns
    .filter((column) => column !== false)
    .map(({ title, kind, hint, untitled }) =>
      h(
        "th",
        { scope: "col", class: kind, title: hint },
        h("span", { class: untitled && "visually-hidden" }, title),
      ),
    );
  const head = h("thead", null, h("tr", null, heads));
  const body = h("tbody", null, tableRows(layout, rows));
  return h("div", { class: "table" }, h("table", { "aria-label": layout.label }, head, body));
}

/**
 * A table of a list's first page, with a button that adds each next one.
 * @template Row
 * @param {Layout<Row>} layout
 * @param {{entries: Row[], next: string | null}} first
 * @param {string} path
 * @param {Query} query
 */
export function pagedTable(layout, first, path, query) {
  const element = table(layout, first.entries);
  let cursor = first.next;
  const more = actionButton({ hidden: !cursor }, "Show more", async () => {
    const page = await get(path, { query: { ...query, cursor } });
    const rows = tableRows(layout, page.entries);
    element.querySelector("tbody")?.append(...rows);
    rows[0]?.querySelector("a")?.focus({ preventScroll: true });
    cursor = page.next;
    more.hidden = !cursor;
  });
  return h("div", { class: "stack" }, element, h("div", { class: "row centred" }, more));
}

/**
 * A place, on a medal-coloured block for the first three.
 * @param {number | null} number
 */
export function place(number) {
  return h("span", { class: "place", "data-place": number }, number ? formatNumber(number) : "–");
}

/** @param {{player: {id: string}}} row */
export function isMine(row) {
  return row.player.id === currentSession()?.id;
}

/**
 * @template Row
 * @param {Layout<Row>} layout
 * @param {Row[]} rows
 */
function tableRows({ columns, highlight }, rows) {
  return rows.map((row) =>
    h(
      "tr",
      { class: highlight?.(row) ? "mine" : null },
      columns.map((column) => column && h("td", { class: column.kind }, column.cell(row))),
    ),
  );
}
