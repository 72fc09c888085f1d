/** Tables. */

import { formatNumber } from "../format.js";
import { currentSession } from "../session.js";
import { classes, component, html } from "../view.js";

/** @import { Child } from "../view.js" */
/**
 * @template Row
 * @typedef {object} Column
 * @property {Child} title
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
 * @property {(row: Row) => string} [key] Lets a row keep the keyboard's focus as it moves.
 */

/**
 * A row is drawn again only if it is a new object, or the layout's `columns` are.
 * @template Row
 * @param {Layout<Row>} layout
 * @param {Row[]} rows
 */
export function table({ label, columns, highlight, key }, rows) {
  const heads = columns
    .filter((column) => column !== false)
    .map(
      ({ title, kind, hint, untitled }) =>
        html`<th scope="col" class=${kind} title=${hint}>
          <span class=${classes(untitled && "visually-hidden")}>${title}</span>
        </th>`,
    );
  const body = rows.map((row) =>
    TableRow({ key: key?.(row), row, columns, isPicked: Boolean(highlight?.(row)) }),
  );
  return html`<div class="table">
    <table aria-label=${label}>
      <thead><tr>${heads}</tr></thead>
      <tbody>${body}</tbody>
    </table>
  </div>`;
}

/** @typedef {{row: any, columns: Layout<any>["columns"], isPicked: boolean}} RowProps */
const TableRow = component(
  (/** @type {RowProps} */ { row, columns, isPicked }) =>
    html`<tr class=${classes(isPicked && "mine")}>
      ${columns.map((column) => column && html`<td class=${column.kind}>${column.cell(row)}</td>`)}
    </tr>`,
  { onlyOnChange: true },
);

/**
 * A place, on a medal-coloured block for the first three.
 * @param {number | null} number
 */
export function place(number) {
  return html`<span class="place" data-place=${number}>${number ? formatNumber(number) : "–"}</span>`;
}

/** @param {{player: {id: string}}} row */
export function isMine(row) {
  return row.player.id === currentSession()?.id;
}
