/** What each game and mode is, in a player's words. */

/** @import { Stage } from "../catalog.js" */

export const TRIAL_MODES = ["sprint", "marathon", "40-lines"];
export const TRIAL_NAMES = "Sprint, Marathon and 40 Lines";

/** What the holder of a mode's record is called. @type {Record<string, string>} */
export const CHAMPION_TITLES = { "1024-endless": "Grandmaster of the 1024 Matrix" };

/** @type {Record<string, string>} */
export const GAME_BLURBS = {
  "Tetris Zone": "Stack, spin and clear. Four ways to find out how good you are.",
  Modern: "The race as it is played today, with half turns and soft drop at any speed.",
  "Tetris 1024": "Every block is a number. Equal tiles merge, and merges set off chains.",
  Tetradrop: "A platform puzzle in turns. Break every key, then reach the gate.",
};

/** @type {Record<string, string>} */
export const MODE_BLURBS = {
  sprint: "Race the clock to 40 lines.",
  challenge: "Ten minutes to score, and two to finish each level.",
  marathon: "Fifteen levels, each faster than the last. Play for points.",
  master: "Pieces land the instant they appear. Survive twenty levels.",
  "20-lines": "A short race, with half turns and any soft-drop speed.",
  "40-lines": "The classic race, with the turns that TETR.IO players know.",
  "100-lines": "The long race. Keep your pace for a hundred lines.",
  "1024-sprint": "Build a 1024 tile against the clock.",
  "1024-endless": "Merge for points until the matrix overflows. It speeds up every ten lines.",
  "1024-puzzle": "A set board and a few pieces. Reach the goal with the fewest.",
  tetradrop: "Jump, push and drop your way through, in the fewest moves.",
};

/** @param {Stage} stage */
export function stageGoal({ goal }) {
  if (goal?.kind === "tile") return `Merge your way to ${goal.value}.`;
  if (goal?.kind === "clear") return "Merge, clear or blast every outlined tile.";
  return "Break every key, then reach the gate.";
}
