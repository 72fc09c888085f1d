/** The server's legal steps, as a player meets them: in words, on keys and on the stage. */

/** @import { Point } from "./scene.js" */
/** @typedef {Point & {action: string, cost: number, standing: boolean, wins: boolean, target?: Point}} Step */

/** For each key, the steps that it may mean; it takes the first that is legal. */
const KEYS = /** @type {Record<string, string[]>} */ ({
  ArrowLeft: ["walk L", "shift L", "climb L", "push L full", "push L half", "fall L"],
  ArrowRight: ["walk R", "shift R", "climb R", "push R full", "push R half", "fall R"],
  "Shift+ArrowLeft": ["wall L", "pull L full", "pull L half", "fall L"],
  "Shift+ArrowRight": ["wall R", "pull R full", "pull R half", "fall R"],
  ArrowUp: ["jump 2", "jump 1"],
  ArrowDown: ["fall", "drop *"],
  Digit1: ["jump 1"],
  Digit2: ["jump 2"],
  Digit3: ["jump 3"],
  KeyF: ["leap L 1"],
  KeyD: ["leap L 2"],
  KeyS: ["leap L 3"],
  KeyA: ["leap L 4"],
  KeyH: ["leap R 1"],
  KeyJ: ["leap R 2"],
  KeyK: ["leap R 3"],
  KeyL: ["leap R 4"],
  KeyQ: ["push L full"],
  KeyE: ["push R full"],
  "Shift+KeyQ": ["push L half"],
  "Shift+KeyE": ["push R half"],
  KeyX: ["detonate"],
});

/** @param {string} key */
export const isStepKey = (key) => Object.hasOwn(KEYS, key);

/** @param {string} key a `KeyboardEvent.code`, perhaps after "Shift+" @param {Step[]} legal */
export function stepForKey(key, legal) {
  for (const wanted of KEYS[key] ?? []) {
    const step = legal.find(({ action }) => action.replace(/^drop .*/, "drop *") === wanted);
    if (step) return step;
  }
  return undefined;
}

/** @param {Step} step @param {Step[]} legal */
export function keyForStep(step, legal) {
  return Object.keys(KEYS).find((key) => stepForKey(key, legal) === step);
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
