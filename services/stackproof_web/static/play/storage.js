/** JSON in localStorage, which may be blocked, full, or hold anything at all. */

const PREFIX = "stackproof.";

/** Tells this page apart from others that share the storage. */
export const TAB_ID = randomId();

/** @param {string} key @returns {any} null when there is nothing readable */
export function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes the key. @param {string} key @param {unknown} value @returns whether it worked */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
export function storedKeys(start) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** A new name for something stored. */
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * Remove all that this browser holds of a deleted player. Whatever is stored for one player has
 * their id in its key or in its `player` field.
 * @param {string} player
 */
export function forgetPlayer(player) {
  if (readStored("preferences-account")?.player === player) store("preferences", null);
  // Version 0.1 did not note whose the last game was.
  if (readStored("last-run")?.player === undefined) store("last-run", null);
  for (const key of storedKeys("")) {
    if (key.includes(player) || readStored(key)?.player === player) store(key, null);
  }
  // Modules follow other tabs' changes through this event, which a tab never gets for its own.
  dispatchEvent(new StorageEvent("storage", { key: `${PREFIX}preferences` }));
}
