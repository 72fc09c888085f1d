/** The oldest browsers that the site supports, and what MDN's data says they can do. */

import { createRequire } from "node:module";

/** @import { CompatStatement } from "@mdn/browser-compat-data" */
/** @typedef {{file: string, line: number, message: string}} Finding */

/** @type {import("@mdn/browser-compat-data").CompatData} */
export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** docs/players.md states the same versions. */
const OLDEST = /** @type {const} */ ([
  ["safari_ios", 16.4],
  ["safari", 16.4],
  ["chrome", 111],
  ["chrome_android", 111],
  ["firefox", 128],
]);

/**
 * Says which of the oldest browsers lack a feature, if any does.
 * @param {string} name
 * @param {CompatStatement | undefined} feature
 * @param {string[]} [prefixes] Those with which it is also written.
 */
export function complaint(name, feature, prefixes = []) {
  if (!feature) return null;
  const lacking = OLDEST.filter(
    ([browser, version]) =>
      ![feature.support[browser] ?? []].flat().some((way) => {
        const isPlain = !way.flags && !way.alternative_name;
        const isWritten = !way.prefix || prefixes.includes(way.prefix);
        const isThere = since(way.version_added) <= version && since(way.version_removed) > version;
        return isPlain && isWritten && isThere;
      }),
  );
  if (!lacking.length) return null;
  return `${name} is missing from ${lacking.map((browser) => browser.join(" ")).join(", ")}`;
}

/** @param {string | boolean | undefined} version Such as "16.4", "≤4", "preview" or false. */
function since(version) {
  return Number.parseFloat(String(version).replace("≤", "")) || Infinity;
}
