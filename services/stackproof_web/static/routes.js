/** Which module draws which path. The server's PAGES has the same paths. */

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
  route("/login", "Log in", "account", () => import("./account/login.js")),
  route("/signup", "Sign up", "account", () => import("./account/signup.js")),
  route("/account", "Account", "account", () => import("./account/page.js")),
  route(
    "/leaderboards /leaderboards/:mode",
    "Leaderboards",
    "boards",
    () => import("./boards/leaderboard.js"),
  ),
  route("/ratings /ratings/:mode", "Ratings", "boards", () => import("./boards/ratings.js")),
  route("/players/:name", "Player", "profile", () => import("./profile/page.js")),
  route("/tournaments", "Tournaments", "tournaments", () => import("./tournaments/list.js")),
  route("/tournaments/:id", "Tournament", "tournaments", () => import("./tournaments/page.js")),
  route("/api", "API reference", "reference", () => import("./reference/page.js")),
];
