/** The form that creates, copies and edits a tournament. */

import { get, getAll } from "../../api.js";
import { loadModes } from "../../catalog.js";
import { formatOf } from "../../tournaments/formats.js";
import { field, select } from "../../ui/forms.js";
import { html } from "../../view.js";
import { FURTHER_SETTINGS, MAIN_SETTINGS, wholeOf } from "./settings.js";

/** @import { FormatRules, Setting, Texts } from "./settings.js" */
/**
 * @typedef {object} Catalogue What the server offers.
 * @property {FormatRules[]} formats
 * @property {Record<string, string[][]>} choices By the setting's name.
 *
 * @typedef {object} Filling
 * @property {Catalogue} catalogue
 * @property {Texts} texts
 * @property {(name: string, text: string) => void} edit
 * @property {string[]} [editable] Without it, everything is.
 */

/**
 * @param {Record<string, any>} saved Its season and its source stay on offer, whoever runs them.
 * @param {AbortSignal} signal
 * @returns {Promise<Catalogue>}
 */
export async function fetchCatalogue(saved, signal) {
  const [modes, formats, seasons, recent] = await Promise.all([
    loadModes(),
    getAll("/tournament-formats", { signal }),
    getAll("/admin/seasons", { signal }),
    get("/admin/tournaments", { query: { limit: 100 }, signal }),
  ]);
  /** @type {(named: {id: string, name: string}[], id?: string, name?: string) => string[][]} */
  const pairs = (named, id, name = "") => [
    ...(id && !named.some((each) => each.id === id) ? [[id, name]] : []),
    ...named.map((each) => [each.id, each.name]),
  ];
  /** @type {import("../../tournaments/shapes.js").Tournament[]} */
  const tournaments = recent.entries;
  const sources = tournaments.filter(({ id, status }) => id !== saved.id && status !== "cancelled");
  const choices = {
    mode: pairs(modes.filter((mode) => !mode.puzzle)),
    format: formats.map(({ name }) => [name, formatOf({ format: name }).name]),
    season: [["", "None"], ...pairs(seasons, saved.season, saved.season_name)],
    "from.tournament": [
      ["", "No earlier stage"],
      ...pairs(sources, saved.from?.tournament, "Its present earlier stage"),
    ],
  };
  return { formats, choices };
}

/**
 * The few settings that most events need, and the rest folded away.
 * @param {Filling} filling
 */
export function settingsFields(filling) {
  const { texts, editable } = filling;
  /** @param {Setting[]} settings */
  const fieldsOf = (settings) =>
    settings
      .filter(({ name }) => name in texts && (editable?.includes(wholeOf(name)) ?? true))
      .map(
        (each) =>
          html`<div class="contents" key=${each.name}>${field(each.label, control(each, filling), each.hint)}</div>`,
      );
  // The browser cannot point at a half-typed date that is folded away.
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const unfold = (event) => event.currentTarget.setAttribute("open", "");
  const folded = Object.entries(FURTHER_SETTINGS).map(([title, settings]) => {
    const fields = fieldsOf(settings);
    return (
      fields.length > 0 &&
      html`<details key=${title} onInvalidCapture=${unfold}>
        <summary>${title}</summary>
        <div class="fields">${fields}</div>
      </details>`
    );
  });
  return html`<div class="fields">${fieldsOf(MAIN_SETTINGS)}</div><div>${folded}</div>`;
}

/**
 * @param {Setting} setting
 * @param {Filling} filling
 */
function control({ name, kind, options }, { catalogue, texts, edit }) {
  const text = texts[name];
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = ({ currentTarget: { checked, value } }) =>
    edit(name, kind === "switch" ? (checked ? "on" : "") : value);
  const typed = { name, value: text, onInput, autocomplete: "off" };
  switch (kind) {
    case "choice":
      return select({ name }, options ?? catalogue.choices[name], text, (value) =>
        edit(name, value),
      );
    case "switch":
      return html`<input type="checkbox" name=${name} checked=${Boolean(text)} onInput=${onInput} />`;
    case "paragraphs":
      return html`<textarea rows="4" ...${typed} />`;
    case "moment":
      return html`<input type="datetime-local" max="9999-12-31T23:59" ...${typed} />`;
    case "number":
      return html`<input inputmode="decimal" ...${typed} />`;
    case "names":
      return html`<input autocapitalize="off" spellcheck=${false} ...${typed} />`;
    case "text":
      return html`<input required ...${typed} />`;
  }
}
