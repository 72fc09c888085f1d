/** Keeps a form from replacing, unawares, what a colleague saved while it was open. */

import { useMemo } from "preact/hooks";
import { ApiError } from "../api.js";

/** @typedef {Record<string, string>} Texts A form's values, by the names of its fields. */

export function useOverwriteGuard() {
  return useMemo(() => new OverwriteGuard(), []);
}

class OverwriteGuard {
  /** What each edited field was last known to hold. @type {Texts} */
  #seen = {};

  /** @param {string} name of a field that is being edited @param {string} saved */
  noteEdit(name, saved) {
    this.#seen[name] ??= saved;
  }

  /**
   * Refuse once, beside each edited field that has been changed since its editing began.
   * @param {Texts} edits @param {Texts} saved as it is now
   */
  check(edits, saved) {
    const overtaken = Object.keys(this.#seen).filter(
      (name) => name in saved && ![this.#seen[name], edits[name]].includes(saved[name]),
    );
    if (!overtaken.length) return;
    const complaints = overtaken.map((name) => {
      this.#seen[name] = saved[name];
      const change = saved[name] ? `changed this to “${saved[name]}”` : "cleared this";
      return [name, `Someone has just ${change}. Save again to replace it`];
    });
    const detail = "someone has just changed these settings; save again to replace theirs";
    throw new ApiError(409, "changed", detail, null, Object.fromEntries(complaints));
  }

  reset() {
    this.#seen = {};
  }
}
