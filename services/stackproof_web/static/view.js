/** Views, drawn by Preact. A string always becomes a text node, so nobody's text is ever markup. */

import htm from "htm";
import { h, render } from "preact";
import { useMemo } from "preact/hooks";

/** @typedef {import("preact").VNode<any> | Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | ReadonlyArray<Leaf | ReadonlyArray<Leaf | ReadonlyArray<Leaf>>>} Child */

/**
 * The template tag for markup. Its values may include DOM nodes, such as a game's canvas.
 * @type {(strings: TemplateStringsArray, ...values: unknown[]) => import("preact").VNode<any>}
 */
// @ts-expect-error htm's declarations describe its CommonJS build.
export const html = htm.bind((type, props, ...children) => h(type, props, ...children.map(wrap)));

/**
 * A view that has state. The result is called like a function, because tsc checks the arguments
 * of a call and not the attributes of a tag.
 * @template {object} Props
 * @param {(props: Props) => Child} draw It may use hooks.
 * @param {{onlyOnChange?: boolean}} [options] Skip drawing while every prop is the same object.
 * @returns {(props: Props & {key?: unknown}) => import("preact").VNode<any>}
 */
export function component(draw, { onlyOnChange = false } = {}) {
  const Component = onlyOnChange
    ? (/** @type {Props} */ props) => useMemo(() => wrap(draw(props)), Object.values(props))
    : (/** @type {Props} */ props) => wrap(draw(props));
  return (props) => h(Component, props);
}

/**
 * Draw `view` in `root`. Its effects are cleaned up when the signal aborts.
 * @param {HTMLElement} root
 * @param {Child} view
 * @param {AbortSignal} [signal]
 */
export function show(root, view, signal) {
  if (signal?.aborted) return;
  render(wrap(view), root);
  signal?.addEventListener("abort", () => render(null, root), { once: true });
}

/**
 * A `class` attribute from the names that apply.
 * @param {...unknown} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ") || undefined;
}

/**
 * Preact draws no DOM nodes, so each gets an element that holds it.
 * @param {Child} child
 * @returns {import("preact").ComponentChildren}
 */
function wrap(child) {
  if (Array.isArray(child)) return child.map(wrap);
  if (!(child instanceof Node)) return child;
  /** @param {HTMLElement | null} holder */
  const ref = (holder) => {
    if (holder && holder.firstChild !== child) holder.replaceChildren(child);
  };
  return h("span", { class: "contents", ref });
}
