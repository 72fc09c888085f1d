/** A tournament's matches: the bracket or the rounds, or those that a search finds. */

import { useState } from "preact/hooks";
import { formatCount } from "../../format.js";
import { brackets } from "../../tournaments/bracket.js";
import { formatOf } from "../../tournaments/formats.js";
import { matchCard } from "../../tournaments/match-card.js";
import { Rounds } from "../../tournaments/rounds.js";
import { component, html } from "../../view.js";
import { entrantsPreview } from "./preview.js";

/** @import { StaffScene } from "./page.js" */

/** Fewer than this fit on a screen, and need no search. */
const SEARCHED_FROM = 16;
const MOST_FOUND = 48;

export const Matches = component((/** @type {StaffScene} */ scene) => {
  const { tournament, matches } = scene;
  const [typed, setTyped] = useState("");
  if (tournament.status === "registration") return entrantsPreview(scene);
  if (!matches.length) return html`<p class="notice">This tournament has no matches.</p>`;
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = (event) => setTyped(event.currentTarget.value);
  const wanted = typed.trim().toLowerCase();
  const search = html`<div class="row">
    <input type="search" aria-label="Find a match" placeholder="Player or match number"
      autocapitalize="off" value=${typed} onInput=${onInput} />
  </div>`;
  return [
    matches.length >= SEARCHED_FROM && search,
    wanted && found(wanted, scene),
    formatOf(tournament).brackets ? brackets(scene) : Rounds(scene),
  ];
});

/** @type {(wanted: string, scene: StaffScene) => import("../../view.js").Child} */
function found(wanted, scene) {
  const numbered = scene.matches.filter(({ number }) => String(number) === wanted);
  const named = scene.matches.filter(({ players }) =>
    players.some(({ username }) => username.toLowerCase().includes(wanted)),
  );
  const all = [
    ...new Set([...numbered, ...named.filter(({ status }) => status === "open"), ...named]),
  ];
  return html`<section class="stack" aria-label="Found">
    <p class="muted" role="status">
      ${formatCount(all.length, "match", "matches")} found${all.length > MOST_FOUND && `; these are the first ${MOST_FOUND}`}.
    </p>
    <div class="match-grid">${all.slice(0, MOST_FOUND).map((match) => matchCard(match, scene))}</div>
  </section>`;
}
