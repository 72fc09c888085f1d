/** A JSON Schema as a list of fields, whose own fields unfold on request. */

import { useState } from "preact/hooks";
import { formatNumber } from "../format.js";
import { badge } from "../ui/labels.js";
import { component, html } from "../view.js";
import { prose, resolve } from "./document.js";

/** @import { Child } from "../view.js" */
/** @import { Json } from "./document.js" */

/**
 * @param {Json} api
 * @param {Json} node
 * @returns {import("preact").VNode}
 */
export function schemaFields(api, node) {
  const schema = innermost(api, node);
  if (!schema.properties) return html`<p class="api-type">${typeName(api, node)}</p>`;
  const fields = Object.entries(schema.properties).map(([name, field]) =>
    fieldRow(api, name, field, schema.required?.includes(name)),
  );
  return html`<ul class="api-fields">${fields}</ul>`;
}

/**
 * @param {Json} api
 * @param {string} name
 * @param {Json} node
 * @param {boolean} isRequired
 * @param {Child} [remark]
 * @returns {import("preact").VNode}
 */
export function fieldRow(api, name, node, isRequired, remark) {
  const schema = resolve(api, node);
  const inner = innermost(api, node);
  const rules = constraints(schema.enum ? schema : { ...schema, enum: inner.enum });
  const content = () => schemaFields(api, inner);
  return html`<li>
    <span class="row tight">
      <code class="api-name">${name}</code>
      <span class="api-type">${typeName(api, node)}</span>
      ${remark}
      ${isRequired && badge("required", "warn")}
    </span>
    ${prose(schema.description)}
    ${rules.length > 0 && html`<small class="muted">${rules.join(" · ")}</small>`}
    ${inner.properties && Disclosure({ summary: `Fields of ${name}`, content })}
  </li>`;
}

/** @typedef {{summary: Child, content: () => Child, attributes?: Record<string, string>}} Props */

/** Its content is drawn when it first opens, so a schema may contain itself. */
export const Disclosure = component((/** @type {Props} */ { summary, content, attributes }) => {
  const [wasOpened, setOpened] = useState(false);
  return html`<details ...${attributes} onToggle=${() => setOpened(true)}>
    <summary>${summary}</summary>
    ${wasOpened && content()}
  </details>`;
});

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
