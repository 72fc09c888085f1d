/**
 * A value that outlasts a reload, and is gone when the tab is closed.
 * @param {string} name
 * @returns {{get: () => any, set: (value: unknown) => void}}
 */
export function tabValue(name) {
  const key = `stackproof.${name}`;
  /** @type {unknown} */
  let current = null;
  try {
    current = JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    // Storage is blocked: the value lasts until a reload.
  }
  return {
    get: () => current,
    set(value) {
      current = value;
      try {
        if (value === null) sessionStorage.removeItem(key);
        else sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // As above.
      }
    },
  };
}
