/** The API reference, drawn from the server's own OpenAPI document. */

import { useMemo, useState } from "preact/hooks";
import { get } from "../api.js";
import { formatCode } from "../format.js";
import { heading } from "../ui/labels.js";
import { empty } from "../ui/states.js";
import { table } from "../ui/table.js";
import { component, html, show } from "../view.js";
import { groups, prose } from "./document.js";
import { operationPanel, refusals } from "./operation.js";
import { Disclosure, schemaFields } from "./schema.js";
import { search } from "./search.js";

/** @import { Child } from "../view.js" */
/** @import { Json, Operation } from "./document.js" */
/** @typedef {{id: string, title: string, content: Child}} Section */

const LEDE = "This site uses nothing that your own client cannot.";

/** @type {import("../router.js").Mount} */
export async function mount(root, { signal }) {
  const api = await get("/openapi.json", { signal, token: null });
  show(root, Reference({ api }), signal);
  addEventListener("hashchange", openFragment, { signal });
  openFragment();
}

function openFragment() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

const Reference = component((/** @type {{api: Json}} */ { api }) => {
  const [text, setText] = useState("");
  const everything = useMemo(() => allSections(api), []);
  const sections = text.trim() ? [results(api, text)] : everything;
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = (event) => setText(event.currentTarget.value);
  return html`<div class="stack api">
    <div class="row spread">
      ${heading(`Version ${api.info.version}`, "API reference", LEDE)}
      <a class="button" href="/api/v1/openapi.json" download="">Download openapi.json</a>
    </div>
    <div class="api-columns">
      <aside class="stack">
        <input type="search" placeholder="Path, word or error code" aria-label="Filter operations" onInput=${onInput} />
        <nav aria-label="Contents">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
      </aside>
      <div class="stack api-groups">
        ${sections.map(
          ({ id, title, content }) =>
            html`<section key=${id} id=${id} class="stack" aria-label=${title}><h2>${title}</h2>${content}</section>`,
        )}
      </div>
    </div>
  </div>`;
});

/**
 * @param {Json} api
 * @returns {Section[]}
 */
function allSections(api) {
  return [
    { id: "overview", title: "Overview", content: prose(api.info.description) },
    { id: "security", title: "Security", content: security(api) },
    ...groups(api).map(({ name, description, operations }) => ({
      id: `tag-${name.replace(/\W+/g, "-")}`,
      title: formatCode(name),
      content: [prose(description), panels(api, operations)],
    })),
    { id: "error-codes", title: "Error codes", content: errorCodes(api) },
    { id: "schemas", title: "Schemas", content: schemas(api) },
  ];
}

/**
 * @param {Json} api
 * @param {string} text
 * @returns {Section}
 */
function results(api, text) {
  const found = search(
    text,
    groups(api).flatMap(({ operations }) => operations),
    (operation) => refusals(api, operation).map(({ code }) => code),
  );
  const content = found.length
    ? panels(api, found)
    : empty("No operation matches", "Try fewer words.");
  return { id: "results", title: "Results", content };
}

/**
 * @param {Json} api
 * @param {Operation[]} operations
 */
function panels(api, operations) {
  return html`<div>${operations.map((operation) => operationPanel(api, operation))}</div>`;
}

/** @param {Json} api */
function security(api) {
  const schemes = Object.values(api.components?.securitySchemes ?? {}).map(
    ({ scheme, description }) => [
      scheme === "bearer" && html`<pre>Authorization: Bearer TOKEN</pre>`,
      prose(description),
    ],
  );
  return html`${schemes}<p>Make a token for a bot on <a href="/account">your account page</a>.</p>`;
}

/** @param {Json} api */
function errorCodes(api) {
  /** @type {import("../ui/table.js").Column<Json>[]} */
  const columns = [
    { title: "Status", kind: "figure narrow", cell: (row) => row.status },
    { title: "Code", cell: (row) => html`<code>${row.code}</code>` },
    { title: "Meaning", cell: (row) => prose(row.title) },
  ];
  return [
    prose("Branch on an error’s `code`, and show people its `detail`."),
    table({ label: "Error codes", columns }, api["x-error-codes"] ?? []),
  ];
}

/** @param {Json} api */
function schemas(api) {
  const disclosures = Object.entries(api.components?.schemas ?? {})
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, schema]) =>
      Disclosure({
        summary: html`<code>${name}</code>`,
        content: () =>
          html`<div class="api-body">${prose(schema.description)}${schemaFields(api, schema)}</div>`,
        attributes: { class: "api-operation", id: `schema-${name}` },
      }),
    );
  return html`<div>${disclosures}</div>`;
}
