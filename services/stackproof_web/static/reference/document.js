/** Reading an OpenAPI 3 document. */

import { html } from "../view.js";

/**
 * @typedef {Record<string, any>} Json
 * @typedef {Json & {method: string, path: string, anchor: string, parameters: Json[]}} Operation
 */

const METHODS = ["get", "post", "put", "patch", "delete"];

/**
 * What a `$ref` points to, with its siblings and any `allOf` merged in and its name as `named`.
 * @param {Json} api
 * @param {Json} node
 * @returns {Json}
 */
export function resolve(api, node = {}) {
  const { $ref, allOf = [], ...own } = node;
  /** @type {string[]} */
  const steps = $ref?.split("/").slice(1) ?? [];
  const target = $ref && { ...steps.reduce((at, step) => at?.[step], api), named: steps.at(-1) };
  // A nullable reference is written as a choice between it and null.
  const choices = /** @type {Json[]} */ (own.anyOf ?? []).filter(({ type }) => type !== "null");
  const only = choices.length === 1 && { ...choices[0], nullable: own.anyOf.length > 1 };
  if (only) own.anyOf = undefined;
  const parts = [target, ...allOf, only].filter(Boolean).map((part) => resolve(api, part));
  return Object.assign({}, ...parts, own);
}

/**
 * The operations under each tag, in the document's order of tags.
 * @param {Json} api
 * @returns {{name: string, description?: string, operations: Operation[]}[]}
 */
export function groups(api) {
  /** @type {Operation[]} */
  const operations = Object.entries(api.paths).flatMap(([path, item]) =>
    METHODS.filter((method) => method in item).map((method) => ({
      tags: ["Other"],
      security: api.security ?? [],
      ...item[method],
      method: method.toUpperCase(),
      path,
      anchor: `${method}${path.replace("/api/v1", "").replace(/[^\w]+/g, "-")}`.replace(/-$/, ""),
      parameters: [...(item.parameters ?? []), ...(item[method].parameters ?? [])].map((each) =>
        resolve(api, each),
      ),
    })),
  );
  /** @type {Json[]} */
  const tags = api.tags ?? [];
  const names = new Set([
    ...tags.map(({ name }) => name),
    ...operations.map(({ tags }) => tags[0]),
  ]);
  return [...names]
    .map((name) => ({
      name,
      description: tags.find((tag) => tag.name === name)?.description,
      operations: operations.filter(({ tags }) => tags[0] === name),
    }))
    .filter((group) => group.operations.length);
}

/**
 * The examples that a request or a response carries for one media type.
 * @param {Json} api
 * @param {Json} media
 * @returns {unknown[]}
 */
export function examples(api, media) {
  if (media.examples) return Object.values(media.examples).map((each) => resolve(api, each).value);
  const example = media.example ?? assemble(api, media.schema, []);
  return example === undefined ? [] : [example];
}

/**
 * An example put together from those of a schema's fields. Nothing is made up.
 * @param {Json} api
 * @param {Json} node
 * @param {string[]} within The named schemas that this one is inside.
 * @returns {unknown}
 */
function assemble(api, node, within) {
  const schema = resolve(api, node);
  const given = schema.example ?? schema.examples?.[0];
  if (given !== undefined || within.includes(schema.named)) return given;
  const inside = schema.named ? [...within, schema.named] : within;
  if (schema.items) {
    const item = assemble(api, schema.items, inside);
    return item === undefined ? undefined : [item];
  }
  const fields = Object.entries(schema.properties ?? {})
    .map(([name, field]) => [name, assemble(api, field, inside)])
    .filter(([, value]) => value !== undefined);
  return fields.length ? Object.fromEntries(fields) : undefined;
}

/**
 * The Markdown that the document uses: paragraphs and `code`.
 * @param {string | undefined} text
 */
export function prose(text = "") {
  const spans = (/** @type {string} */ paragraph) =>
    paragraph.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
  return text
    .split(/\n\s*\n/)
    .filter((paragraph) => paragraph.trim())
    .map((paragraph) => html`<p>${spans(paragraph)}</p>`);
}
