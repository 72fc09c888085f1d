/**
 * The music, as notes. A bar is sixteen steps: a number is semitones above the song's root (for
 * the bass, above the bar's chord), "-" holds the note before and "." is a rest. An arpeggio's
 * numbers pick notes of the chord. Drums are k (kick), s (snare) and h (hi-hat).
 */

/**
 * @typedef {object} Song
 * @property {string} name
 * @property {number} bpm at level 1
 * @property {number} root a MIDI note
 * @property {OscillatorType} voice
 * @property {number[][]} chords one a bar
 * @property {string[]} lead one a bar
 * @property {string} bass
 * @property {string} arpeggio
 * @property {string} drums
 */

/** @type {Record<string, Song>} */
export const SONGS = {
  paper: {
    name: "Graph Paper",
    bpm: 124,
    root: 62,
    voice: "square",
    chords: [
      [0, 3, 7],
      [-4, 0, 3],
      [3, 7, 10],
      [-2, 2, 5],
      [0, 3, 7],
      [5, 8, 12],
      [-4, 0, 3],
      [-5, -1, 2],
    ],
    lead: [
      "12 - . 7 . . 10 - 12 - 15 - 14 - 10 .",
      "12 - - - . . 8 - 7 - 3 - 5 - 7 .",
      "10 - . 7 . . 3 - 7 - 10 - 15 - 14 .",
      "14 - - - 10 - - - 5 - 7 - 10 - . .",
      "12 - . 7 . . 10 - 12 - 15 - 19 - 17 .",
      "17 - - - . . 15 - 12 - 8 - 12 - 15 .",
      "15 - . 12 . . 8 - 15 - 14 - 12 - 8 .",
      "11 - - - 14 - - - 7 - - - . . . .",
    ],
    bass: "0 - . 0 12 . 0 . 0 - . 0 12 . 7 .",
    arpeggio: ". . 0 . . . 1 . . . 2 . . . 1 .",
    drums: "k . h . s . h . k . h k s . h h",
  },
  neon: {
    name: "Neon Cascade",
    bpm: 104,
    root: 57,
    voice: "sawtooth",
    chords: [
      [0, 3, 7],
      [0, 3, 7],
      [-4, 0, 3],
      [-4, 0, 3],
      [3, 7, 10],
      [3, 7, 10],
      [-2, 2, 5],
      [-5, -2, 2],
    ],
    lead: [
      "19 - - - - - 15 - - - 14 - 12 - - -",
      ". . . . 7 - 12 - 14 - 15 - 14 - - -",
      "15 - - - - - 12 - - - 8 - 12 - - -",
      ". . . . 8 - 12 - 15 - 20 - 19 - - -",
      "19 - - - - - 22 - - - 19 - 15 - - -",
      ". . . . 10 - 15 - 17 - 19 - 15 - - -",
      "17 - - - - - 14 - - - 10 - 14 - - -",
      "14 - - - - - - - 10 - - - 7 - - -",
    ],
    bass: "0 . 0 0 0 . 0 0 0 . 0 0 0 . 12 0",
    arpeggio: "0 1 2 1 0 1 2 1 0 1 2 1 0 2 1 2",
    drums: "k . h . s . h . k . h . s . h h",
  },
  orbit: {
    name: "Low Orbit",
    bpm: 84,
    root: 65,
    voice: "triangle",
    chords: [
      [0, 4, 11],
      [-3, 0, 7],
      [-7, -3, 4],
      [-5, 0, 2],
    ],
    lead: [
      "7 - - - . . 11 - 12 - - - . . . .",
      ". . 9 - 7 - 4 - - - - - . . . .",
      "9 - - - . . 12 - 16 - - - 14 - . .",
      "14 - - - 12 - 7 - - - - - . . . .",
    ],
    bass: "0 - - - - - . . . . 7 - - - . .",
    arpeggio: "0 . . 1 . . 2 . . . 1 . . . 2 .",
    drums: "k . . . h . . . . . k . h . . .",
  },
};

/** What "auto" plays. */
export const SONG_OF_FAMILY = { zone: "paper", merge: "neon", tetradrop: "orbit" };

/** Seconds that one step lasts. @param {Song} song @param {number} level */
export function stepSeconds(song, level) {
  const speed = 1 + 0.04 * (Math.min(level, 15) - 1);
  return 15 / (song.bpm * speed);
}
