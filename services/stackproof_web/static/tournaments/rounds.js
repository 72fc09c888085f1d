/** The matches of a tournament that has no bracket, a round at a time. */

import { useState } from "preact/hooks";
import { select } from "../ui/forms.js";
import { nameOf, playerLink } from "../ui/labels.js";
import { component, html } from "../view.js";
import { matchCard } from "./match-card.js";
import { byeRounds, byGroup, playsIn } from "./shapes.js";

/** @import { Scene } from "./shapes.js" */

const HIGHLIGHTED = "highlighted";

export const Rounds = component((/** @type {Scene} */ scene) => {
  const { matches, standings, highlighted } = scene;
  // Until a round is chosen, the view keeps up with the one being played.
  const [chosen, choose] = useState("");
  const rounds = [...new Set(matches.map((match) => match.round))].sort((a, b) => a - b);
  const options = rounds.map((round) => [String(round), `Round ${round}`]);
  const theirs = matches.filter((match) => playsIn(match, highlighted));
  const player = theirs[0]?.players.find(({ id }) => id === highlighted);
  if (player) options.push([HIGHLIGHTED, `Every match of ${nameOf(player)}`]);
  const unfinished = matches.filter((match) => match.status !== "finished");
  const inPlay = rounds.find((round) => unfinished.some((match) => match.round === round));
  const shown = options.some(([value]) => value === chosen)
    ? chosen
    : String(inPlay ?? rounds.at(-1));

  const listed =
    shown === HIGHLIGHTED ? theirs : matches.filter((match) => match.round === Number(shown));
  const grids = byGroup(listed).map(
    ([group, own]) =>
      html`${group && html`<h3>${group}</h3>`}
        <div class="match-grid">${own.map((match) => matchCard(match, scene))}</div>`,
  );
  const resting = standings.filter((row) => byeRounds(row, matches).includes(Number(shown)));
  return html`<section class="stack" aria-label="Matches">
    <div class="row spread"><h2>Matches</h2>${select({ "aria-label": "Round" }, options, shown, choose)}</div>
    ${grids}
    ${resting.map((row) => html`<p>${playerLink(row.player)} has a bye in this round.</p>`)}
  </section>`;
});
