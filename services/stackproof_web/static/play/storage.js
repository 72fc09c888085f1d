/** JSON in localStorage, which may be blocked, full, or hold anything at all. */

const PREFIX = "stackproof.";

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
