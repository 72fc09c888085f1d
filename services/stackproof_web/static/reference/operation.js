/** One operation: who may call it, with what, and every answer it can give. */

import { badge } from "../ui/labels.js";
import { html } from "../view.js";
import { examples, prose, resolve } from "./document.js";
import { Disclosure, fieldRow, schemaFields } from "./schema.js";

/** @import { Child } from "../view.js" */
/** @import { Json, Operation } from "./document.js" */

const WIDEST_LINE = 60;

/**
 * @param {Json} api
 * @param {Operation} operation
 */
export function operationPanel(api, operation) {
  const summary = html`<b class="api-method" data-method=${operation.method}>${operation.method}</b>
    <code>${operation.path.replace("/api/v1", "")}</code>
    <span class="muted">${operation.summary?.replaceAll("`", "")}</span>
    ${needsToken(operation) && badge("token")}`;
  return Disclosure({
    key: operation.anchor,
    summary,
    content: () => body(api, operation),
    attributes: { class: "api-operation", id: operation.anchor },
  });
}

/**
 * Every error code that the operation documents.
 * @param {Json} api
 * @param {Operation} operation
 * @returns {{status: string, code: string, title: string}[]}
 */
export function refusals(api, operation) {
  return Object.entries(operation.responses).flatMap(([status, response]) => {
    const named = resolve(api, response).content?.["application/problem+json"]?.examples ?? {};
    return Object.entries(named).map(([code, { summary }]) => ({ status, code, title: summary }));
  });
}

/** @param {Operation} operation */
function needsToken({ security }) {
  return (
    security.length > 0 && security.every((/** @type {Json} */ way) => Object.keys(way).length)
  );
}

/**
 * @param {Json} api
 * @param {Operation} operation
 */
function body(api, operation) {
  const sent = Object.entries(resolve(api, operation.requestBody).content ?? {});
  const answers = Object.entries(operation.responses)
    .filter(([status]) => Number(status) < 400)
    .map(([status, response]) => ({ status, ...resolve(api, response) }));
  const parameters = operation.parameters.map(
    ({ name, schema, description, required, in: place }) =>
      fieldRow(
        api,
        name,
        { ...schema, ...(description && { description }) },
        required,
        badge(place),
      ),
  );
  const errors = refusals(api, operation).map(
    ({ status, code, title }) =>
      html`<li><code class="api-name">${status} ${code}</code> ${title.replaceAll("`", "")}</li>`,
  );
  const request = [
    parameters.length > 0 && html`<h3>Parameters</h3><ul class="api-fields">${parameters}</ul>`,
    sent.map(
      ([type, media]) =>
        html`<h3>Body <small>${type}</small></h3>${schemaFields(api, media.schema)}`,
    ),
  ];
  return html`<div class="api-body stack">
    ${prose(operation.description)}
    <p class="muted">${access(operation)} <a href="#${operation.anchor}">Link</a></p>
    ${part(request, html`<pre tabindex="0">${curl(api, operation, sent[0])}</pre>`)}
    ${answers.map((answer) => answerPart(api, answer))}
    ${errors.length > 0 && html`<h3>Errors</h3><ul class="api-errors">${errors}</ul>`}
  </div>`;
}

/** @param {Operation} operation */
function access(operation) {
  if (needsToken(operation)) return "Needs a bearer token.";
  return operation.security.length ? "A bearer token is optional." : "Needs no token.";
}

/**
 * @param {Json} api
 * @param {Json} answer
 */
function answerPart(api, { status, description, content = {} }) {
  const [[type, media] = []] = Object.entries(content);
  return part(
    [
      html`<h3>Answer ${status} <small>${type}</small></h3>`,
      prose(description),
      media?.schema && schemaFields(api, media.schema),
    ],
    media &&
      examples(api, media).map((example) => html`<pre tabindex="0">${pretty(example)}</pre>`),
  );
}

/**
 * Words on the left, and examples beside them.
 * @param {Child} words
 * @param {Child} code
 */
function part(words, code) {
  return html`<div class="api-part"><div>${words}</div><div>${code}</div></div>`;
}

/**
 * @param {Json} api
 * @param {Operation} operation
 * @param {[string, Json] | undefined} sent
 */
function curl(api, operation, sent) {
  const root = operation.path.startsWith("/api/") ? "" : "/api/v1";
  const path = operation.path.replace(/{(\w+)}/g, (_, name) => `$${name.toUpperCase()}`);
  const method = operation.method === "GET" ? "" : ` -X ${operation.method}`;
  const lines = [`curl${method} "${location.origin}${root}${path}"`];
  if (needsToken(operation)) lines.push('-H "Authorization: Bearer $STACKPROOF_TOKEN"');
  if (sent) {
    const [example] = examples(api, sent[1]);
    const data = example === undefined ? "@body" : `'${pretty(example).replaceAll("'", "'\\''")}'`;
    lines.push(`-H "Content-Type: ${sent[0]}"`, `--data-binary ${data}`);
  }
  return lines.join(" \\\n  ");
}

/**
 * JSON in which anything short stays on one line, as a log of inputs should. Text is left as it is.
 * @param {unknown} example
 */
function pretty(example) {
  return typeof example === "string" ? example : indented(example, "");
}

/**
 * @param {unknown} value
 * @param {string} margin
 * @returns {string}
 */
function indented(value, margin) {
  const flat = JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  if (typeof value !== "object" || !value || margin.length + flat.length <= WIDEST_LINE)
    return flat;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(([name, item]) => {
    const label = isList ? "" : `${JSON.stringify(name)}: `;
    return `${margin}  ${label}${indented(item, `${margin}  `)}`;
  });
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${margin}${isList ? "]" : "}"}`;
}
