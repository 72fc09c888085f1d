/** Finding operations by their own words, or by the words that people use for them. */

/** @import { Operation } from "./document.js" */

/** What a reader may type for an operation whose summary puts it another way. */
const OTHER_NAMES = new Map([
  ["post-runs", "submit upload send score replay"],
  ["post-accounts", "sign up signup register create user"],
  ["post-sessions", "log in login sign in signin authenticate"],
  ["delete-sessions-current", "log out logout sign out signout"],
  ["post-tokens", "api key"],
  ["post-tickets", "start game seed"],
  ["get-leaderboards-mode", "high scores ranking top"],
  ["get-runs-run_id-replay", "download watch"],
  ["put-tournaments-tournament_id-registration", "join enter register"],
]);

/**
 * The operations that mention every word, the likeliest first.
 * @param {string} text
 * @param {Operation[]} operations
 * @param {(operation: Operation) => string[]} errorCodes
 */
export function search(text, operations, errorCodes) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Operation} operation */
  function distanceOf(operation) {
    const { anchor, method, path, summary, description, tags, parameters } = operation;
    const names = parameters.map(({ name }) => name);
    const layers = [
      [OTHER_NAMES.get(anchor)],
      [method, path, summary],
      [...tags, description, ...names, ...errorCodes(operation)],
    ];
    return layers.findIndex((_, depth) => {
      const known = layers
        .slice(0, depth + 1)
        .flat()
        .join(" ")
        .toLowerCase();
      return words.every((word) => known.includes(word));
    });
  }
  return operations
    .map((operation) => ({ operation, distance: distanceOf(operation) }))
    .filter(({ distance }) => distance >= 0)
    .sort((a, b) => a.distance - b.distance)
    .map(({ operation }) => operation);
}
