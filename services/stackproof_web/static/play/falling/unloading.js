/**
 * Telling a reload from a closing tab, for which browsers fire the same events.
 *
 * In a reload the old page is unloaded only after the server has answered for the new one. That
 * answer sets a short-lived cookie (see app.py), so a page that is unloaded without it is not
 * coming back.
 */

const COOKIE = "stackproof_game_page";

/** Every page under /play does this first, or its own cookie would look like a later reload. */
export function clearReloadCookie() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${COOKIE}=; Max-Age=0; Path=/`;
}

/**
 * @param {(how: {isReload: boolean}) => void} listener
 * @param {() => boolean} isAtRisk whether the browser should ask before it lets the page go
 * @param {AbortSignal} signal
 */
export function onUnload(listener, isAtRisk, signal) {
  const onPageHide = () => listener({ isReload: document.cookie.includes(`${COOKIE}=`) });
  addEventListener("pagehide", onPageHide, { signal });
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault(), { signal });
}
