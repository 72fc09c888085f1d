/** The shell: the masthead, the router, and the work that goes on behind every page. */

import { isStaff, startNotices } from "./account/notices.js";
import { url } from "./api.js";
import { fill, h } from "./dom.js";
import { startBackgroundWork } from "./play/background.js";
import { preload, startRouter } from "./router.js";
import { ROUTES } from "./routes.js";
import { currentSession, loginPath, onSessionChange } from "./session.js";

function drawMasthead() {
  const session = currentSession();
  fill(
    /** @type {HTMLElement} */ (document.getElementById("identity")),
    session
      ? [
          h("a", { class: "me", href: url`/players/${session.username}` }, session.username),
          isStaff() && h("a", { href: "/admin" }, "Console"),
          h("a", { href: "/account" }, "Account"),
        ]
      : [
          h("a", { href: loginPath() }, "Log in"),
          h("a", { class: "button primary small", href: loginPath("signup") }, "Sign up"),
        ],
  );
  const section = `/${location.pathname.split("/")[1]}`
    .replace(/^\/play$/, "/")
    .replace(/^\/seasons$/, "/tournaments");
  for (const link of document.querySelectorAll(".masthead nav a:not(.button)")) {
    const isCurrent = [section, location.pathname].includes(link.getAttribute("href") ?? "");
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
}

/** A game that ends while the server is away can then still be watched, downloaded and found. */
function prepareForOutage() {
  if (location.pathname.startsWith("/play/"))
    for (const path of ["/", "/watch/last"]) preload(path);
}

addEventListener("addresschange", drawMasthead);
addEventListener("addresschange", prepareForOutage);
addEventListener("accountchange", drawMasthead);
onSessionChange(drawMasthead);
startRouter(ROUTES);
// An overlay is on a stream, where nobody's notices or calls to a match belong.
if (location.pathname.startsWith("/overlays/")) {
  document.documentElement.classList.add("overlay");
} else {
  startNotices();
  startBackgroundWork();
}
