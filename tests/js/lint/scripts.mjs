/** Finds JavaScript that the oldest browsers cannot run. */

import { parse } from "acorn";
import { SyntaxKind } from "typescript/ast";
import { compat, complaint } from "./support.mjs";

/** @import { Node, SourceFile } from "typescript/ast" */
/** @import { Checker, Symbol as TypeScriptSymbol } from "typescript/sync" */
/** @import { Finding } from "./support.mjs" */

/** Those browsers have all its syntax and built-ins. tsconfig.json's `lib` refuses later built-ins. */
const ECMA_VERSION = 2023;
const MDN_LINK = /\[MDN Reference\]\(\S+\/Web\/API\/(\w+)\/?(\w*)/;

/**
 * Types tell which API a name stands for: the `size` of a URLSearchParams is too new, and a Map's
 * is not.
 * @param {SourceFile} source
 * @param {Checker} checker
 * @returns {Finding[]}
 */
export function checkScript(source, checker) {
  const file = source.fileName;
  try {
    parse(source.text, { ecmaVersion: ECMA_VERSION, sourceType: "module" });
  } catch (/** @type {any} */ error) {
    return [{ file, line: error.loc.line, message: `not ES${ECMA_VERSION}: ${error.message}` }];
  }
  const names = identifiers(source);
  return checker.getSymbolAtLocation(names).flatMap((symbol, index) => {
    const message = symbol && complaint(symbol.name, featureOf(symbol));
    if (!message) return [];
    const { line } = source.getLineAndCharacterOfPosition(names[index].end);
    return { file, line: line + 1, message };
  });
}

/** @param {Node} node @returns {Node[]} */
function identifiers(node) {
  if (node.kind === SyntaxKind.Identifier) return [node];
  /** @type {Node[]} */
  const found = [];
  node.forEachChild((child) => void found.push(...identifiers(child)));
  return found;
}

/**
 * TypeScript's declaration of a browser API links to its MDN page.
 * @param {TypeScriptSymbol} symbol
 */
function featureOf({ declarations }) {
  const node = declarations.find(({ path }) => path.endsWith("/lib.dom.d.ts"))?.resolve();
  const text = node?.getSourceFile().text.slice(node.pos, node.end) ?? "";
  const [, owner, member] = MDN_LINK.exec(text) ?? [];
  return (member ? compat.api[owner]?.[member] : compat.api[owner])?.__compat;
}
