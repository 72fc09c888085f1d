/** The server's legal steps, as a player meets them: in words, on keys and on the stage. */

/** @import { Point } from "./scene.js" */
/** @typedef {Point & {action: string, cost: number, standing: boolean, wins: boolean, target?: Point}} Step */

/** For each command, the steps that it may mean; it takes the first that is legal. */
const MEANINGS = /** @type {Record<string, string[]>} */ ({
  left: ["walk L", "shift L", "climb L", "push L full", "push L half", "fall L"],
  right: ["walk R", "shift R", "climb R", "push R full", "push R half", "fall R"],
  "alter+left": ["wall L", "pull L full", "pull L half", "fall L"],
  "alter+right": ["wall R", "pull R full", "pull R half", "fall R"],
  jump: ["jump 2", "jump 1"],
  down: ["fall", "drop *"],
  ground: ["fall", "drop *"],
  jump1: ["jump 1"],
  jump2: ["jump 2"],
  jump3: ["jump 3"],
  leapLeft1: ["leap L 1"],
  leapLeft2: ["leap L 2"],
  leapLeft3: ["leap L 3"],
  leapLeft4: ["leap L 4"],
  leapRight1: ["leap R 1"],
  leapRight2: ["leap R 2"],
  leapRight3: ["leap R 3"],
  leapRight4: ["leap R 4"],
  pushLeft: ["push L full"],
  pushRight: ["push R full"],
  "alter+pushLeft": ["push L half"],
  "alter+pushRight": ["push R half"],
  detonate: ["detonate"],
});

/** @param {string} chord a command, perhaps after "alter+" @param {Step[]} legal */
export function stepFor(chord, legal) {
  for (const wanted of MEANINGS[chord] ?? []) {
    const step = legal.find(({ action }) => action.replace(/^drop .*/, "drop *") === wanted);
    if (step) return step;
  }
  return undefined;
}

/**
 * The keys that are pressed together for a step, if any are bound.
 * @param {Step} step @param {Step[]} legal @param {import("../input/bindings.js").Bindings} bindings
 */
export function keysForStep(step, legal, bindings) {
  return Object.keys(MEANINGS)
    .filter((chord) => stepFor(chord, legal) === step)
    .map((chord) => chord.split("+").map((command) => bindings[command][0]))
    .find((keys) => keys.every(Boolean));
}

/** "leap R 3" as "Leap right 3". @param {string} action */
export function describeStep(action) {
  const words = action
    .replace(/ L\b/, " left")
    .replace(/ R\b/, " right")
    .replace(/^wall/, "wall-jump")
    .replace(/ full$/, "")
    .replace(/ half$/, " ½")
    .replace(/^drop (\S+)/, "drop on column $1")
    .replace(/^arm (\S+)/, "arm column $1, step")
    .replace(/^platform (\d+)/, "platform $1 to");
  return words[0].toUpperCase() + words.slice(1);
}

/**
 * Where to click for each step: on what it acts on, or else where it ends.
 * @param {Step[]} legal
 * @returns {{at: Point, steps: Step[]}[]}
 */
export function clickTargets(legal) {
  /** @type {Map<string, {at: Point, steps: Step[]}>} */
  const targets = new Map();
  for (const step of legal) {
    const { x, y } = step.target ?? step;
    const target = targets.get(`${x} ${y}`) ?? { at: { x, y }, steps: [] };
    targets.set(`${x} ${y}`, target);
    // Someone who clicks the next cell means to walk there; the leap is still in the list.
    const walks = legal.some(
      (other) => /^walk/.test(other.action) && other.x === x && other.y === y,
    );
    if (!(walks && /^leap . 1/.test(step.action))) target.steps.push(step);
  }
  return [...targets.values()];
}
