/** The matches of a round robin or a Swiss, a round at a time. */

import { fill, h } from "../dom.js";
import { select } from "../ui/forms.js";
import { matchCard } from "./match.js";
import { playsIn } from "./shapes.js";

/** @import { Scene, View } from "./page.js" */

/** @returns {View} */
export function roundsView() {
  const element = h("section", { class: "stack", "aria-label": "Matches" });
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

    const picker = select({ "aria-label": "Round", "data-key": "round" }, options, shown);
    picker.addEventListener("change", () => {
      chosen = picker.value;
      update(scene);
      element.querySelector("select")?.focus();
    });
    const listed =
      shown === "followed" ? theirs : matches.filter((match) => String(match.round) === shown);
    fill(
      element,
      h("div", { class: "row spread" }, h("h2", null, "Matches"), picker),
      h(
        "div",
        { class: "match-grid" },
        listed.map((match) => matchCard(match, scene)),
      ),
    );
  }

  return { element, update };
}
