/** The matches of a round robin or a Swiss, a round at a time. */

import { fill, h } from "../dom.js";
import { offer } from "../ui/forms.js";
import { matchCard } from "./match.js";
import { playsIn } from "./shapes.js";

/** @import { Scene, View } from "./page.js" */

/** @returns {View} */
export function roundsView() {
  const picker = h("select", { "aria-label": "Round" });
  const grid = h("div", { class: "match-grid" });
  const head = h("div", { class: "row spread" }, h("h2", null, "Matches"), picker);
  const element = h("section", { class: "stack", "aria-label": "Matches" }, head, grid);
  /** Until a round is chosen, the view keeps up with the one being played. */
  let chosen = "";

  /** @param {Scene} scene */
  function update(scene) {
    const { matches, followed } = scene;
    const rounds = [...new Set(matches.map((match) => String(match.round)))];
    const options = rounds.map((round) => [round, `Round ${round}`]);
    const theirs = matches.filter((match) => playsIn(match, followed));
    const name = theirs[0]?.players.find(({ id }) => id === followed)?.username;
    if (name) options.push(["followed", `All of ${name}’s`]);
    const inPlay = matches.find((match) => match.status !== "finished") ?? matches.at(-1);
    const shown = options.some(([value]) => value === chosen) ? chosen : String(inPlay?.round);

    offer(picker, options, shown);
    element.hidden = !matches.length;
    picker.onchange = () => {
      chosen = picker.value;
      update(scene);
    };
    const listed =
      shown === "followed" ? theirs : matches.filter((match) => String(match.round) === shown);
    fill(
      grid,
      listed.map((match) => matchCard(match, scene)),
    );
  }

  return { element, update };
}
