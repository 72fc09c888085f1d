/** The words that flash beside the matrix when something good happens. */

import { h } from "../../dom.js";
import { formatNumber } from "../../format.js";

/** @import { Outcome } from "../../engine/game.js" */

const CLEARS = ["", "Single", "Double", "Triple", "Tetris"];
const SPINS = { none: "", ez: "EZ T-Spin", full: "T-Spin" };
const MILESTONE_TILE = 256;

/** The name of what a lock did, the main thing first; empty if nothing. @param {Outcome} outcome */
export function describeLock({ lines, spin = "none", backToBack, combo, cascade = 0, steps }) {
  const made = steps.flatMap((step) => (step.kind === "merge" ? step.merges : []));
  const best = Math.max(0, ...made.map(({ value }) => value));
  return [
    best >= MILESTONE_TILE && `${best}!`,
    `${SPINS[spin]} ${CLEARS[lines] ?? `${lines} lines`}`.trim(),
    cascade > 1 && `${cascade}-Chain`,
    backToBack && "Back-to-Back",
    combo && `Combo ${combo}`,
  ].filter((words) => typeof words === "string" && words !== "");
}

export class Callouts {
  element = h("div", { class: "callouts", "aria-hidden": true });

  /** @param {Outcome} outcome */
  announceLock(outcome) {
    const words = describeLock(outcome);
    if (words.length === 0) return;
    this.element.replaceChildren();
    this.announce(...words, `+${formatNumber(outcome.points)}`);
  }

  /** @param {...(string | false | number | undefined)} lines */
  announce(...lines) {
    const [headline, ...details] = lines;
    const note = h(
      "p",
      { onanimationend: () => note.remove() },
      h("strong", null, headline),
      details.map((detail) => h("span", null, detail)),
    );
    this.element.append(note);
  }
}
