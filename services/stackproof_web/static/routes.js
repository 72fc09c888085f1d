/** Which module draws which path. The server's PAGES has the same paths. */

/**
 * @typedef {object} Visit
 * @property {Record<string, string>} params The path's `:name` parts.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborts when the player leaves the page.
 *
 * @typedef {object} Route
 * @property {string[]} paths
 * @property {string} title
 * @property {string[]} styles Sheets in css/ that the page needs.
 * @property {() => Promise<{mount: (root: HTMLElement, visit: Visit) => unknown}>} load
 */

/** @type {(paths: string, title: string, styles: string, load: Route["load"]) => Route} */
const route = (paths, title, styles, load) => ({
  paths: paths.split(" "),
  title,
  styles: styles.split(" "),
  load,
});

export const ROUTES = [
  route("/", "Play", "play", () => import("./play/menu.js")),
  route("/play/:mode", "Play", "play", () => import("./play/page.js")),
  route("/settings", "Settings", "play", () => import("./play/settings.js")),
  route("/watch/:run", "Replay", "play watch", () => import("./watch/page.js")),
];
