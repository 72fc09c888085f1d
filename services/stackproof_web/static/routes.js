/** Which module draws which path. The server's PAGES has the same paths. */

/** @import { Route } from "./router.js" */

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
  route("/settings", "Settings", "play", () => import("./play/settings/page.js")),
  route("/watch/:run", "Replay", "play watch", () => import("./watch/page.js")),
  route("/watch/:run/:other", "Two replays", "play watch", () => import("./watch/pair.js")),
  route("/challenges", "Challenge a friend", "challenges", () => import("./challenges/list.js")),
  route("/challenges/:id", "Challenge", "challenges", () => import("./challenges/page.js")),
  route("/import", "Import replays", "imports", () => import("./imports/page.js")),
  route("/login", "Log in", "account", () => import("./account/login.js")),
  route("/signup", "Sign up", "account", () => import("./account/signup.js")),
  route("/recover", "Set a new password", "account", () => import("./account/recover.js")),
  route("/setup", "The first admin", "account", () => import("./account/setup.js")),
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
  route(
    "/tournaments/:id/matches/:match",
    "Match",
    "tournaments play live",
    () => import("./live/match-page.js"),
  ),
  route("/live", "Live now", "live", () => import("./live/list.js")),
  route("/live/:id", "Live", "play live", () => import("./live/game-page.js")),
  route(
    "/overlays/:id/:kind",
    "Overlay",
    "tournaments play live overlays",
    () => import("./overlays/page.js"),
  ),
  route("/seasons", "Seasons", "tournaments", () => import("./seasons/list.js")),
  route("/seasons/:id", "Season", "tournaments", () => import("./seasons/page.js")),
  route(
    "/admin /admin/:section /admin/:section/:id /admin/:section/:id/:part",
    "Console",
    "tournaments play watch admin admin/tournaments",
    () => import("./admin/page.js"),
  ),
  route("/api", "API reference", "reference", () => import("./reference/page.js")),
];
