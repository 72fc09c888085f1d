/** The API reference, drawn from the server's own OpenAPI document. */

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { formatCode } from "../format.js";
import { heading } from "../ui/labels.js";
import { empty } from "../ui/states.js";
import { table } from "../ui/table.js";
import { groups, prose } from "./document.js";
import { operationPanel, refusals } from "./operation.js";
import { schemaFields, unfolding } from "./schema.js";

/** @import { Child } from "../dom.js" */
/** @import { Json, Operation } from "./document.js" */

/** @type {import("../router.js").Mount} */
export async function mount(root, { signal }) {
  const api = await get("/openapi.json", { signal, token: null });
  const tagged = groups(api);
  const operations = h("div", { class: "stack api-groups" });
  const search = h("input", {
    type: "search",
    placeholder: "Path, word or error code",
    "aria-label": "Filter operations",
  });
  const introduction = [
    section("overview", "Overview", prose(api.info.description)),
    security(api),
  ];
  const appendices = [errorCodes(api), schemas(api)];
  const contents = h("nav", { "aria-label": "Contents" });

  function show() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = tagged.flatMap(({ name, description, operations }) => {
      const panels = operations
        .filter((each) => mentions(api, each, words))
        .map((each) => operationPanel(api, each));
      const id = `tag-${name.replace(/\W+/g, "-")}`;
      return panels.length
        ? [section(id, formatCode(name), prose(description), h("div", null, panels))]
        : [];
    });
    const sections = words.length ? found : [...introduction, ...found, ...appendices];
    fill(
      operations,
      sections.length ? sections : empty("No operation matches", "Try fewer words."),
    );
    fill(
      contents,
      sections.map(({ id, ariaLabel }) => h("a", { href: `#${id}` }, ariaLabel)),
    );
  }

  const file = h(
    "a",
    { class: "button", href: "/api/v1/openapi.json", download: "" },
    "Download openapi.json",
  );
  root.classList.add("stack", "api");
  fill(
    root,
    h(
      "div",
      { class: "row spread" },
      heading(
        `Version ${api.info.version}`,
        "API reference",
        "This site uses nothing that your own client cannot.",
      ),
      file,
    ),
    h(
      "div",
      { class: "api-columns" },
      h("aside", { class: "stack" }, search, contents),
      operations,
    ),
  );
  search.addEventListener("input", show);
  addEventListener("hashchange", reveal, { signal });
  show();
  reveal();
}

/** Open what the address's fragment names. */
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

/**
 * @param {Json} api
 * @param {Operation} operation
 * @param {string[]} words
 */
function mentions(api, operation, words) {
  const { method, path, summary, tags } = operation;
  const codes = refusals(api, operation).map(({ code }) => code);
  const text = [method, path, summary, ...tags, ...codes].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/**
 * @param {string} id
 * @param {string} title
 * @param {...Child} content
 */
function section(id, title, ...content) {
  return h(
    "section",
    { id, class: "stack", "aria-label": title },
    h("h2", null, title),
    ...content,
  );
}

/** @param {Json} api */
function security(api) {
  const schemes = Object.values(api.components?.securitySchemes ?? {}).map(
    ({ scheme, description }) => [
      scheme === "bearer" && h("pre", null, "Authorization: Bearer TOKEN"),
      prose(description),
    ],
  );
  const account = h("a", { href: "/account" }, "your account page");
  return section(
    "security",
    "Security",
    schemes,
    h("p", null, "Make a token for a bot on ", account, "."),
  );
}

/** @param {Json} api */
function errorCodes(api) {
  /** @type {Json[]} */
  const codes = api["x-error-codes"] ?? [];
  return section(
    "error-codes",
    "Error codes",
    prose("Branch on an error’s `code`, and show people its `detail`."),
    table(
      {
        label: "Error codes",
        columns: [
          { title: "Status", kind: "figure narrow", cell: (row) => row.status },
          { title: "Code", cell: (row) => h("code", null, row.code) },
          { title: "Meaning", cell: (row) => prose(row.title) },
        ],
      },
      codes,
    ),
  );
}

/** @param {Json} api */
function schemas(api) {
  const panels = Object.entries(api.components?.schemas ?? {})
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, schema]) =>
      unfolding(
        h("summary", null, h("code", null, name)),
        () => h("div", { class: "api-body" }, prose(schema.description), schemaFields(api, schema)),
        { class: "api-operation", id: `schema-${name}` },
      ),
    );
  return section("schemas", "Schemas", h("div", null, panels));
}
