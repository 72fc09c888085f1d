/** Who is logged in. It is kept in localStorage, so it outlasts a reload and spans tabs. */

/** @typedef {{token: string, id: string, username: string}} Session */

const KEY = "stackproof.session";
const changes = new EventTarget();
let session = read();
let hasEnded = false;

addEventListener("storage", (event) => {
  if (event.key !== KEY && event.key !== null) return;
  session = read();
  hasEnded &&= !session;
  changes.dispatchEvent(new Event("change"));
});

/** The logged-in player, or null for a guest. */
export function currentSession() {
  return session;
}

/** Whether the player is a guest because the server refused their log-in. */
export function hasSessionEnded() {
  return hasEnded;
}

/**
 * @param {Session | null} next
 * @param {{ended?: boolean}} [cause] `ended` if the player did not ask to log out.
 */
export function setSession(next, { ended = false } = {}) {
  hasEnded = ended;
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
 * The log-in, sign-up or recovery page, set to come back here.
 * @param {"login" | "signup" | "recover"} page
 */
export function loginPath(page = "login") {
  if (["/login", "/signup", "/recover"].includes(location.pathname))
    return `/${page}${location.search}`;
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
