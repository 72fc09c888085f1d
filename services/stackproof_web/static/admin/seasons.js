/** /admin/seasons: creating, copying and editing seasons. */

import { useState } from "preact/hooks";
import { get, post, request, url } from "../api.js";
import { formatNumber } from "../format.js";
import { navigate } from "../router.js";
import { field, form } from "../ui/forms.js";
import { heading, userText } from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty } from "../ui/states.js";
import { component, html } from "../view.js";
import { useOverwriteGuard } from "./overwriting.js";
import { ask, button, useIdempotencyKey } from "./prompts.js";
import { TOURNAMENTS } from "./tournaments/list.js";

/** @import { Season } from "../seasons/page.js" */
/** @import { Texts } from "./overwriting.js" */
/** @typedef {Pick<Season, "name" | "description" | "points">} Terms */

/** @type {Terms} */
const DEFAULTS = { name: "", description: null, points: [25, 18, 15, 12, 10, 8, 6, 4, 2, 1] };

/** @type {import("../ui/table.js").Layout<Season>} */
const LAYOUT = {
  label: "Seasons",
  columns: [
    {
      title: "Name",
      cell: ({ id, name }) =>
        html`<a class="player" href=${url`/admin/seasons/${id}`}>${userText(name)}</a>`,
    },
    {
      title: "Tournaments",
      kind: "figure",
      cell: (season) => formatNumber(season.tournament_count),
    },
  ],
};

/** @type {import("./sections.js").View} */
export async function view({ params, query, signal }) {
  if (!params.id) return seasonList();
  if (params.id !== "new")
    return SeasonPage({ first: await get(url`/seasons/${params.id}`, { signal }) });
  const copied = query.get("copy");
  return NewSeason({ terms: copied ? await get(url`/seasons/${copied}`, { signal }) : DEFAULTS });
}

function seasonList() {
  return html`<div class="row spread">
      ${heading("Console", "Seasons")}
      <a class="button primary" href="/admin/seasons/new">New season</a>
    </div>
    ${pagedList({
      what: "seasons",
      path: "/admin/seasons",
      query: {},
      layout: LAYOUT,
      whenEmpty: () => empty("No seasons yet", "A season adds up points over several tournaments."),
    })}`;
}

const NewSeason = component((/** @type {{terms: Terms}} */ { terms }) => {
  const headers = useIdempotencyKey();
  const [texts, setTexts] = useState(textsOf(terms));
  const fields = seasonFields(texts, (name, text) =>
    setTexts((before) => ({ ...before, [name]: text })),
  );
  /** @param {Record<string, string>} values */
  async function submit(values) {
    const { id } = await post("/admin/seasons", termsOf(values), { headers });
    navigate(url`/admin/seasons/${id}`, { replace: true });
  }
  return html`${heading("Console", "New season")}
    <div class="panel narrow-form">${form({ action: "Create season", submit }, fields)}</div>`;
});

const SeasonPage = component((/** @type {{first: Season}} */ { first }) => {
  const [season, setSeason] = useState(first);
  const { id } = season;
  const path = url`/admin/seasons/${id}`;
  const [edits, setEdits] = useState(/** @type {Texts} */ ({}));
  const guard = useOverwriteGuard();
  const fields = seasonFields({ ...textsOf(season), ...edits }, (name, text) => {
    guard.noteEdit(name, textsOf(season)[name]);
    setEdits((before) => ({ ...before, [name]: text }));
  });
  async function submit() {
    guard.check(edits, textsOf(await get(url`/seasons/${id}`)));
    setSeason(await request("PATCH", path, { body: termsOf(edits) }));
    setEdits({});
    guard.reset();
    return "Saved.";
  }
  async function remove() {
    await request("DELETE", path);
    navigate("/admin/seasons", { replace: true });
  }
  const confirm = () =>
    ask("Delete the season", { action: "Delete for good", tone: "danger", submit: remove });
  return html`<div class="row spread">
      ${heading("Season", userText(season.name), html`<a href=${url`/seasons/${id}`}>Public standings</a>`)}
      <div class="row">
        <a class="button primary" href=${url`/admin/tournaments/new?season=${id}`}>Add a tournament</a>
        <a class="button" href=${url`/api/v1/seasons/${id}/standings.csv`} download="">Export standings</a>
        <a class="button" href=${url`/admin/seasons/new?copy=${id}`}>Copy</a>
        ${season.tournament_count === 0 && button("Delete", confirm, { class: "danger" })}
      </div>
    </div>
    <div class="columns">
      ${pagedList({
        what: "tournaments",
        path: "/tournaments",
        query: { season: id },
        layout: TOURNAMENTS,
        whenEmpty: () => html`<div class="panel">${empty("No tournaments yet")}</div>`,
      })}
      <div class="panel">${form({ action: "Save season", submit }, fields)}</div>
    </div>`;
});

/** @param {Texts} texts @param {(name: string, text: string) => void} edit */
function seasonFields(texts, edit) {
  /** @param {string} name */
  const bound = (name) => ({
    name,
    value: texts[name],
    onInput: (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      edit(name, event.currentTarget.value),
  });
  return [
    field("Name", html`<input required autocomplete="off" ...${bound("name")} />`),
    field(
      "Points",
      html`<input required autocomplete="off" ...${bound("points")} />`,
      "For first place, second place and so on, in each of its tournaments.",
    ),
    field("Description", html`<textarea rows="3" ...${bound("description")} />`),
  ];
}

/** @param {Terms} terms @returns {Texts} */
function textsOf({ name, description, points }) {
  return { name, description: description ?? "", points: points.join(", ") };
}

/** Those that are left out stay as they are. @param {Partial<Texts>} texts */
function termsOf({ name, description, points }) {
  const words = points?.split(/[\s,;]+/).filter(Boolean);
  return {
    name,
    description: description === undefined ? undefined : description.trim() || null,
    points: words?.map((word) => (/^\d+$/.test(word) ? Number(word) : word)),
  };
}
