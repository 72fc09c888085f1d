/** The draw that a tournament would have, before it starts. */

import { useState } from "preact/hooks";
import { get, post, sleep, url } from "../../api.js";
import { formatCount } from "../../format.js";
import { brackets } from "../../tournaments/bracket.js";
import { formatOf } from "../../tournaments/formats.js";
import { Rounds } from "../../tournaments/rounds.js";
import { field } from "../../ui/forms.js";
import { explain, loading, useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { bodyOf } from "./settings.js";

/** @import { Match, Scene } from "../../tournaments/shapes.js" */
/** @typedef {{entrant_count: number, rounds: number | null, matches: Match[]}} Draw */

const TYPING_PAUSE_MS = 250;
const USUAL_FIELD = 8;
const SHAPING = ["format", "rounds", "groups", "third_place", "grand_final_reset"];

/** @typedef {{texts: import("./settings.js").Texts, saved: Record<string, any>}} Props */
export const SettingsPreview = component((/** @type {Props} */ { texts, saved }) => {
  const [size, setSize] = useState(
    String(saved.entrant_count > 1 ? saved.entrant_count : USUAL_FIELD),
  );
  const body = { ...bodyOf(texts, SHAPING, saved), entrants: Number(size) };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = (event) => setSize(event.currentTarget.value);
  return html`<section class="stack" aria-label="Preview">
    <div class="fields">
      ${field("Preview with this many players", html`<input type="number" min="2" value=${size} onInput=${onInput} />`)}
    </div>
    ${Preview({
      format: texts.format,
      revision: JSON.stringify(body),
      load: (signal) => post("/admin/tournaments/preview", body, { signal }),
    })}
  </section>`;
});

/** @param {Scene} scene */
export function entrantsPreview({ tournament, standings }) {
  if (standings.length < 2)
    return html`<p class="notice">The draw appears once two players are entered.</p>`;
  return Preview({
    format: tournament.format,
    revision: JSON.stringify([tournament, standings.map(({ player }) => player.id)]),
    load: (signal) => get(url`/admin/tournaments/${tournament.id}/preview`, { signal }),
  });
}

/** @typedef {{format: string, revision: string, load: (signal: AbortSignal) => Promise<Draw>}} Source */
const Preview = component((/** @type {Source} */ { format, revision, load }) => {
  const [view, setView] = useState(/** @type {import("../../view.js").Child} */ (null));
  useTask(
    async (signal) => {
      try {
        if (view) await sleep(TYPING_PAUSE_MS, signal);
        setView(drawing(format, await load(signal)));
      } catch (error) {
        if (!signal.aborted)
          setView(html`<p class="notice warn">No preview. ${explain(error)}</p>`);
      }
    },
    [revision],
  );
  return view ?? loading("the preview");
});

/**
 * @param {string} format
 * @param {Draw} draw
 */
function drawing(format, { entrant_count, rounds, matches }) {
  if (!matches.length)
    return html`<p class="notice">Players make their attempts alone, so there is no draw.</p>`;
  const { pairsByRound, brackets: hasBracket } = formatOf({ format });
  const length = pairsByRound
    ? `${formatCount(rounds ?? 1, "round")}, each paired when the last one ends`
    : formatCount(matches.length, "match", "matches");
  const scene = /** @type {Scene} */ (
    /** @type {unknown} */ ({
      tournament: { format },
      standings: [],
      matches,
      highlighted: "",
      openMatch() {},
    })
  );
  return html`<div class="stack preview" key="${format} ${entrant_count}">
    <p class="muted">A preview for ${formatCount(entrant_count, "player")}: ${length}.</p>
    ${hasBracket ? brackets(scene) : Rounds(scene)}
  </div>`;
}
