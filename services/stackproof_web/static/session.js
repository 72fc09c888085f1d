/** Who is logged in. It is kept in localStorage, so it outlasts a reload and spans tabs. */

/** @typedef {{token: string, id: string, username: string}} Session */

const KEY = "stackproof.session";
const changes = new EventTarget();
let session = read();

addEventListener("storage", (event) => {
  if (event.key !== KEY && event.key !== null) return;
  session = read();
  changes.dispatchEvent(new Event("change"));
});

/** The logged-in player, or null for a guest. */
export function currentSession() {
  return session;
}

/** @param {Session | null} next */
export function setSession(next) {
  session = next && { token: next.token, id: next.id, username: next.username };
  try {
    if (session) localStorage.setItem(KEY, JSON.stringify(session));
    else localStorage.removeItem(KEY);
  } catch {
    // Storage is blocked or full: the log-in lasts as long as this tab.
  }
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSessionChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/**
 * The log-in or sign-up page, set to come back here.
 * @param {"login" | "signup"} page
 */
export function loginPath(page = "login") {
  if (["/login", "/signup"].includes(location.pathname)) return `/${page}${location.search}`;
  const next = location.pathname + location.search;
  return next === "/" ? `/${page}` : `/${page}?${new URLSearchParams({ next })}`;
}

/** @returns {Session | null} */
function read() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return ["token", "id", "username"].every((key) => typeof stored?.[key] === "string")
      ? stored
      : null;
  } catch {
    return null;
  }
}
