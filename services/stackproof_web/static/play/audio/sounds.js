/** The sound effects. */

import { hiss, tone } from "./synth.js";

const CHANNEL = "effectsVolume";
const PENTATONIC = [0, 2, 4, 7, 9];

/** The nth note up a scale on which any two notes agree. @param {number} step */
function rising(step) {
  const capped = Math.min(step, 14);
  return 12 * Math.floor(capped / 5) + PENTATONIC[capped % 5];
}

/** @param {number[]} notes @param {number} gap seconds @param {OscillatorType} [wave] */
function flourish(notes, gap, wave) {
  notes.forEach((note, index) => {
    tone(CHANNEL, note, { delay: index * gap, seconds: 0.35, gain: 0.3, wave, cutoff: 3000 });
  });
}

export const sounds = {
  count: () => tone(CHANNEL, 69, { seconds: 0.15, gain: 0.4 }),
  go: () => tone(CHANNEL, 81, { seconds: 0.35, gain: 0.4 }),
  call: () => flourish([76, 81, 76, 81], 0.15, "square"),
  shift: () => tone(CHANNEL, 84, { seconds: 0.025, gain: 0.1 }),
  turn: () => tone(CHANNEL, 76, { seconds: 0.05, gain: 0.16, slideTo: 83 }),
  hold: () => tone(CHANNEL, 72, { seconds: 0.1, gain: 0.22, slideTo: 62 }),
  lock: () => tone(CHANNEL, 48, { seconds: 0.09, gain: 0.5, wave: "sine", slideTo: 34 }),
  drop: () => hiss(CHANNEL, { seconds: 0.07, gain: 0.18, cutoff: 900 }),
  spin: () => flourish([71, 78, 83], 0.03, "square"),
  level: () => flourish([67, 72, 76, 79, 84], 0.06, "square"),
  setback: () => flourish([62, 58], 0.12, "sawtooth"),
  won: () => flourish([72, 76, 79, 84, 79, 84, 88], 0.09),
  lost: () => flourish([64, 60, 57, 52], 0.14, "sawtooth"),

  /** @param {number} lines @param {number} combo */
  clear(lines, combo) {
    const chord = [0, 4, 7, 12, 16].slice(0, Math.min(lines, 4) + 1);
    flourish(
      chord.map((interval) => 67 + rising(combo) + interval),
      0.035,
    );
    hiss(CHANNEL, { seconds: 0.12 * Math.min(lines, 4), gain: 0.12, cutoff: 4000 });
  },

  /** Each step of a cascade is a note higher. @param {number} step from 0 */
  merge: (step) => flourish([67 + rising(step), 74 + rising(step)], 0.02),

  blast() {
    hiss(CHANNEL, { seconds: 0.7, gain: 0.4, cutoff: 200 });
    tone(CHANNEL, 45, { seconds: 0.6, gain: 0.9, wave: "sine", slideTo: 21 });
  },
};
