/** A list of the API as a table that fetches further pages on request. */

import { useEffect, useRef, useState } from "preact/hooks";
import { get, withQuery } from "../api.js";
import { pollWhileVisible } from "../polling.js";
import { pageMemory } from "../router.js";
import { component, html } from "../view.js";
import { actionButton } from "./forms.js";
import { loaded, useTask } from "./states.js";
import { table } from "./table.js";

/** @import { Query } from "../api.js" */
/** @import { Child } from "../view.js" */
/** @typedef {{entries: any[], next: string | null, previous?: string | null} & Record<string, any>} Page */
/**
 * @template Row
 * @typedef {object} List
 * @property {string} what
 * @property {string} path
 * @property {Query} query
 * @property {Query} [firstQuery] Added for the first page alone.
 * @property {import("./table.js").Layout<Row>} layout
 * @property {(page: Page) => Child} whenEmpty
 * @property {(page: Page) => Child} [above]
 * @property {(error: unknown) => Page} [recover] Stands in for a first page that was refused, or throws.
 * @property {boolean} [isLive] The rows shown are fetched again every few seconds.
 */

const LONGEST_PAGE = 200;

/**
 * @template Row
 * @param {List<Row>} list
 */
export function pagedList(list) {
  const query = { ...list.query, ...list.firstQuery };
  const address = withQuery(list.path, query);
  return loaded(
    list.what,
    [address],
    async (signal) =>
      pageMemory().get(address) ?? get(list.path, { query, signal }).catch(list.recover),
    (first) => Rows({ list, address, first }),
  );
}

/** @typedef {{list: List<any>, address: string, first: Page}} RowsProps */
const Rows = component((/** @type {RowsProps} */ { list, address, first }) => {
  const { path, query } = list;
  const [page, setPage] = useState(first);
  const latest = useRef(page);
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [focusedRow, setFocusedRow] = useState(/** @type {{index: number} | null} */ (null));
  latest.current = page;

  /**
   * Back brings the reader to the row that they left from, so the longer list is kept.
   * @param {Page} longer
   * @param {number} index The first new row next to the old ones.
   */
  function extend(longer, index) {
    pageMemory().set(address, longer);
    setPage(longer);
    setFocusedRow({ index });
  }

  async function showNext() {
    const { entries, next } = await get(path, { query: { ...query, cursor: page.next } });
    extend({ ...page, entries: [...page.entries, ...entries], next }, page.entries.length);
  }

  async function showPrevious() {
    const { entries, previous } = await get(path, { query: { ...query, before: page.previous } });
    extend({ ...page, entries: [...entries, ...page.entries], previous }, entries.length - 1);
  }

  useEffect(() => {
    const row = focusedRow && element.current?.querySelectorAll("tbody tr")[focusedRow.index];
    row?.querySelector("a")?.focus({ preventScroll: true });
  }, [focusedRow]);

  useTask((signal) => {
    if (!list.isLive) return;
    pollWhileVisible(signal, async () => {
      const shown = latest.current;
      const fresh = await fetchAtLeast(shown.entries.length, path, query, signal);
      if (latest.current === shown) setPage(fresh);
    });
  }, []);

  if (!page.entries.length) return [list.above?.(page), list.whenEmpty(page)];
  /** @type {(text: string, act: () => Promise<void>) => Child} */
  const more = (text, act) => html`<div class="row centred">${actionButton({}, text, act)}</div>`;
  return html`<div class="stack" ref=${element}>
    ${list.above?.(page)}
    ${page.previous && more("Show higher ranks", showPrevious)}
    ${table(list.layout, page.entries)}
    ${page.next && more("Show more", showNext)}
  </div>`;
});

/**
 * The start of a list, with `count` entries if it has that many.
 * @param {number} count
 * @param {string} path
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
async function fetchAtLeast(count, path, query, signal) {
  const page = await get(path, { query, signal });
  while (page.next && page.entries.length < count) {
    const limit = Math.min(LONGEST_PAGE, count - page.entries.length);
    const rest = await get(path, { query: { ...query, limit, cursor: page.next }, signal });
    page.entries.push(...rest.entries);
    page.next = rest.next;
  }
  return page;
}
