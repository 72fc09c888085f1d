/**
 * Building DOM elements, for the game screens and charts, which change their own elements on every
 * frame. Pages use view.js. A string always becomes a text node, so nobody's text is ever markup.
 */

import { show } from "./view.js";

/** @typedef {import("./view.js").Child} Child */
/**
 * HTML attributes by their own names. `onclick` and the like take a listener, and `style` an
 * object of CSS properties. `true` sets an attribute; `false` and null leave it out, except that
 * `aria-*` spells booleans out.
 * @typedef {Record<string, unknown>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(3)) {
    if (child instanceof Node) fragment.append(child);
    else if (child && typeof child === "object") fragment.append(holding(child));
    else if (child || child === 0) fragment.append(String(child));
  }
  element.replaceChildren(fragment);
}

/** @param {Child} view */
function holding(view) {
  const holder = document.createElement("span");
  holder.className = "contents";
  show(holder, view);
  return holder;
}

/**
 * Offer `text` to the player as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes | null | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value)) {
        element.style.setProperty(property, String(setting));
      }
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...children);
  return element;
}
