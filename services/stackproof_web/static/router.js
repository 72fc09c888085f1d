/** Showing the page for the address, and moving between pages without a reload. */

import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { controllerUnder } from "./signals.js";
import { empty, failure, loading } from "./ui/states.js";

/**
 * @typedef {object} Visit
 * @property {Record<string, string>} params The path's `:name` parts.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the player leaves the page.
 *
 * @typedef {(root: HTMLElement, visit: Visit) => void | Promise<void>} Mount
 *
 * @typedef {object} Route
 * @property {string[]} paths
 * @property {string} title
 * @property {string[]} styles Sheets in css/ that the page needs.
 * @property {() => Promise<{mount: Mount}>} load
 */

const REMEMBERED_PAGES = 20;

const main = /** @type {HTMLElement} */ (document.getElementById("page"));
/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();
/** @type {Route[]} */
let routes = [];
let visit = new AbortController();
let shown = "";
/** @type {Map<number, Map<string, any>>} */
const memories = new Map();

/** @param {Route[]} table */
export function startRouter(table) {
  routes = table;
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => {
    // A jump to a fragment also fires this, and must not draw the page again.
    if (address() !== shown) showPage();
  });
  showPage();
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [options]
 */
export function navigate(path, { replace = false } = {}) {
  pageMemory().set("scroll", scrollY);
  history[replace ? "replaceState" : "pushState"](null, "", path);
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  showPage();
}

/**
 * Keep the address shareable as a page changes itself, without drawing it again.
 * @param {string} path
 * @param {{push?: boolean}} [options] `push` makes it a step that Back undoes.
 */
export function setAddress(path, { push = false } = {}) {
  if (push) history.pushState(null, "", path);
  else history.replaceState(history.state, "", path);
  shown = address();
  dispatchEvent(new Event("addresschange"));
}

/**
 * What the page at this step of the history keeps for when Back returns to it. A reload empties it.
 * @returns {Map<string, any>}
 */
export function pageMemory() {
  if (!history.state?.step) history.replaceState({ step: Math.random() }, "");
  const { step } = history.state;
  const memory = memories.get(step) ?? new Map();
  memories.set(step, memory);
  if (memories.size > REMEMBERED_PAGES) memories.delete([...memories.keys()][0]);
  return memory;
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · stackproof`;
}

/**
 * Fetch a page's code and styles now, so that it opens later without the server.
 * @param {string} path
 */
export function preload(path) {
  const route = match(path)?.route;
  // A failure is shown if the page is ever opened.
  if (route) fetchPage(route).catch(() => {});
}

/** Draw the page for the present address, from scratch. */
export async function showPage() {
  visit.abort();
  dispatchEvent(new Event("pageleave"));
  visit = new AbortController();
  const { signal } = visit;
  shown = address();
  dispatchEvent(new Event("addresschange"));
  const found = match(location.pathname);
  setTitle(found?.route.title ?? "Not found");
  if (!found) {
    const home = h("a", { class: "button primary", href: "/" }, "Back to the games");
    fill(main, empty("No such page", "Nothing has landed at this address.", home));
    return;
  }
  // Each visit gets its own root, so a page that finishes late draws into nothing.
  const root = h("div", { class: "page" });
  const waiting = h("div", null, loading("the page"));
  fill(main, root, waiting);
  restoreScroll(root, signal);
  try {
    const page = await fetchPage(found.route);
    if (signal.aborted) return;
    await page.mount(root, {
      params: found.params,
      query: new URLSearchParams(location.search),
      signal,
    });
  } catch (error) {
    // A browser remembers a failed import, so only a reload can try it again.
    if (!signal.aborted)
      fill(
        main,
        failure(error, () => location.reload()),
      );
  }
  waiting.remove();
}

/**
 * The browser scrolls back before the page has its content, so this does it as the page grows.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
function restoreScroll(root, signal) {
  const top = pageMemory().get("scroll");
  if (!top) return;
  const restoring = controllerUnder(signal);
  const observer = new ResizeObserver(() => scrollTo(0, top));
  observer.observe(root);
  restoring.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(type, () => restoring.abort(), { signal: restoring.signal });
  }
}

/** @param {Route} route */
async function fetchPage(route) {
  try {
    const [page] = await Promise.all([route.load(), ...route.styles.map(sheet)]);
    return page;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new ApiError(0, "unreachable", "The page could not be fetched. Check your connection.");
  }
}

/** @param {string} name */
function sheet(name) {
  if (!sheets.has(name)) {
    const { href } = new URL(`css/${name}.css`, import.meta.url);
    const link = h("link", { rel: "stylesheet", href });
    const settled = new Promise((resolve) => {
      link.onload = resolve;
      link.onerror = () => resolve(sheets.delete(name));
    });
    sheets.set(name, settled);
    document.head.append(link);
  }
  return sheets.get(name);
}

/** @param {string} pathname */
function match(pathname) {
  for (const route of routes) {
    for (const path of route.paths) {
      const found = new RegExp(`^${path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(pathname);
      if (!found) continue;
      try {
        const params = Object.entries(found.groups ?? {}).map(([name, value]) => [
          name,
          decodeURIComponent(value),
        ]);
        return { route, params: Object.fromEntries(params) };
      } catch {
        return null;
      }
    }
  }
  return null;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.matches("[target], [download]")) return;
  const target = new URL(link.getAttribute("href") ?? "", location.href);
  if (target.origin !== location.origin || !match(target.pathname)) return;
  const isHere = target.pathname + target.search === address();
  if (isHere && target.hash) return;
  event.preventDefault();
  navigate(target.href, { replace: isHere });
}

function address() {
  return location.pathname + location.search;
}
