/** Finds CSS that the oldest browsers ignore. */

import { parse, walk } from "css-tree";
import { compat, complaint } from "./support.mjs";

/** @import { CssNode, WalkContext } from "css-tree" */
/** @import { Finding } from "./support.mjs" */

const { properties, selectors, types, "at-rules": atRules } = compat.css;

/**
 * @param {string} file
 * @param {string} text
 * @returns {Finding[]}
 */
export function checkStyles(file, text) {
  /** @type {Finding[]} */
  const findings = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    const message = complaintAbout(node, this);
    if (message) findings.push({ file, line: node.loc?.start.line ?? 0, message });
  });
  return findings;
}

/**
 * @param {CssNode} node
 * @param {WalkContext} within
 */
function complaintAbout(node, within) {
  switch (node.type) {
    case "Declaration": {
      const { property } = node;
      if (property.startsWith("-")) return null;
      const prefixes = ["-webkit-", "-moz-"].filter((prefix) =>
        within.block?.children.some(
          (other) => "property" in other && other.property === prefix + property,
        ),
      );
      return complaint(property, properties[property]?.__compat, prefixes);
    }
    case "Identifier": {
      const property = within.declaration?.property ?? "";
      const owner = properties[property];
      // Phones have no cursor, and a property that needs a prefix is judged as a whole, above.
      if (property === "cursor" || complaint(property, owner?.__compat)) return null;
      return complaint(`${property}: ${node.name}`, owner?.[node.name]?.__compat);
    }
    case "Function":
      return complaint(`${node.name}()`, (types[node.name] ?? types.color[node.name])?.__compat);
    case "Dimension":
      return complaint(`the unit ${node.unit}`, types.length[node.unit]?.__compat);
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return complaint(`:${node.name}`, selectors[node.name]?.__compat);
    case "Atrule":
      return complaint(`@${node.name}`, atRules[node.name]?.__compat);
    case "Block": {
      // css-tree leaves a nested rule unparsed unless it begins with "&".
      const isNesting = within.rule && node.children.some(({ type }) => type !== "Declaration");
      return isNesting ? complaint("nesting", selectors.nesting.__compat) : null;
    }
    default:
      return null;
  }
}
