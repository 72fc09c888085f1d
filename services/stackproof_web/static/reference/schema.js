/** A JSON Schema as a list of fields, whose own fields unfold on request. */

import { h } from "../dom.js";
import { formatNumber } from "../format.js";
import { badge } from "../ui/labels.js";
import { prose, resolve } from "./document.js";

/** @import { Child } from "../dom.js" */
/** @import { Json } from "./document.js" */

/**
 * @param {Json} api
 * @param {Json} node
 * @returns {HTMLElement}
 */
export function schemaFields(api, node) {
  const schema = innermost(api, node);
  if (!schema.properties) return h("p", { class: "api-type" }, typeName(api, node));
  const fields = Object.entries(schema.properties).map(([name, field]) =>
    fieldRow(api, name, field, schema.required?.includes(name)),
  );
  return h("ul", { class: "api-fields" }, fields);
}

/**
 * @param {Json} api
 * @param {string} name
 * @param {Json} node
 * @param {boolean} isRequired
 * @param {Child} [remark]
 * @returns {HTMLElement}
 */
export function fieldRow(api, name, node, isRequired, remark) {
  const schema = resolve(api, node);
  const inner = innermost(api, node);
  const rules = constraints(schema.enum ? schema : { ...schema, enum: inner.enum });
  return h(
    "li",
    null,
    h(
      "span",
      { class: "row tight" },
      h("code", { class: "api-name" }, name),
      h("span", { class: "api-type" }, typeName(api, node)),
      remark,
      isRequired && badge("required", "warn"),
    ),
    prose(schema.description),
    rules.length > 0 && h("small", { class: "muted" }, rules.join(" · ")),
    inner.properties &&
      unfolding(h("summary", null, `Fields of ${name}`), () => schemaFields(api, inner)),
  );
}

/**
 * A disclosure whose content is built when it first opens, so a schema may contain itself.
 * @param {HTMLElement} summary
 * @param {() => HTMLElement} content
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function unfolding(summary, content, attributes) {
  const details = h("details", attributes, summary);
  details.addEventListener("toggle", () => details.append(content()), { once: true });
  return details;
}

/**
 * @param {Json} api
 * @param {Json} node
 * @returns {Json}
 */
function innermost(api, node) {
  const schema = resolve(api, node);
  return schema.items ? innermost(api, schema.items) : schema;
}

/**
 * @param {Json} api
 * @param {Json} node
 * @returns {string}
 */
function typeName(api, node) {
  const schema = resolve(api, node);
  const types = [schema.type ?? []].flat();
  const names = (/** @type {Json[]} */ nodes) => nodes.map((each) => typeName(api, each));
  const choices = schema.oneOf ?? schema.anyOf;
  let name = types.filter((type) => type !== "null").join(" or ") || "any";
  if (schema.named) name = schema.named;
  else if (choices) name = names(choices).join(" or ");
  else if (schema.prefixItems) name = `[${names(schema.prefixItems).join(", ")}]`;
  else if (schema.items) name = `list of ${typeName(api, schema.items)}`.replace(/ of any$/, "");
  else if (schema.format) name = `${name} (${schema.format})`;
  return schema.nullable || types.includes("null") ? `${name} or null` : name;
}

/** @param {Json} schema */
function constraints(schema) {
  const values = schema.enum?.filter((/** @type {unknown} */ value) => value !== null);
  return [
    values && `one of ${values.join(", ")}`,
    range(schema.minimum, schema.maximum, ""),
    range(schema.minLength, schema.maxLength, " characters"),
    range(schema.minItems, schema.maxItems, " items"),
    schema.pattern && `matches ${schema.pattern}`,
    (schema.default ?? null) !== null && `default ${JSON.stringify(schema.default)}`,
  ].filter(Boolean);
}

/**
 * @param {number | undefined} least
 * @param {number | undefined} most
 * @param {string} unit
 */
function range(least, most, unit) {
  if (least === undefined) return most !== undefined && `at most ${formatNumber(most)}${unit}`;
  if (most === undefined) return `at least ${formatNumber(least)}${unit}`;
  return `${least === most ? "" : `${formatNumber(least)} to `}${formatNumber(most)}${unit}`;
}
