/** A small emblem for each mode, in blocks: "#" is lit and "+" is dim. */

import { svg } from "../dom.js";

/** @type {Record<string, string>} */
const MOTIFS = {
  sprint: "..++##. ++.++## ..++##.",
  challenge: "####+++ #.....+ ###++++",
  marathon: ".....## ...++## .++++##",
  master: "#..#..# +#+#+#+ +++++++",
  "20-lines": ".....#. ....### ...++++",
  "40-lines": "....##. ...++## .++++++",
  "100-lines": "...#### .++++++ +++++++",
  "1024-sprint": "+....## ++..+## +++.+++",
  "1024-endless": "###.+++ #.##+.+ ###.+++",
  "1024-puzzle": "..###.. +..#..+ +++.+++",
  tetradrop: "#.....# ++..+.+ +++.+++",
};

/** @param {string} mode */
export function motif(mode) {
  const blocks = (MOTIFS[mode] ?? "").split(" ").flatMap((row, y) =>
    [...row].map((mark, x) => {
      const block = { x, y, width: 0.86, height: 0.86, rx: 0.12, class: mark === "+" && "dim" };
      return mark !== "." && svg("rect", block);
    }),
  );
  return svg("svg", { class: "mode-motif", viewBox: "0 0 7 3", "aria-hidden": true }, blocks);
}
