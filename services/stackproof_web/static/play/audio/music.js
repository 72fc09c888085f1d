/** Plays the chosen song in a loop, faster at each level. */

import { preferences } from "../preferences.js";
import { SONG_OF_FAMILY, SONGS, stepSeconds } from "./songs.js";
import { hiss, openStudio, tone } from "./synth.js";

/** Timers are not punctual, so notes are handed to the audio clock this early. */
const LOOKAHEAD_SECONDS = 0.15;

export class Music {
  level = 1;
  #family;
  #step = 0;
  #dueAt = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /** @param {keyof typeof SONG_OF_FAMILY} family @param {AbortSignal} signal */
  constructor(family, signal) {
    this.#family = family;
    signal.addEventListener("abort", () => this.stop());
  }

  play() {
    this.#timer ??= setInterval(() => this.#schedule(), 40);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #schedule() {
    const { song: choice, musicVolume } = preferences();
    const song = SONGS[choice === "auto" ? SONG_OF_FAMILY[this.#family] : choice];
    const wanted = song && musicVolume > 0 && !document.hidden;
    const now = wanted ? openStudio()?.context.currentTime : undefined;
    if (now === undefined) return;
    this.#dueAt = Math.max(this.#dueAt, now);
    while (this.#dueAt < now + LOOKAHEAD_SECONDS) {
      const seconds = stepSeconds(song, this.level);
      playStep(song, this.#step++, this.#dueAt - now, seconds);
      this.#dueAt += seconds;
    }
  }
}

/** @param {import("./songs.js").Song} song @param {number} step @param {number} delay @param {number} length */
function playStep(song, step, delay, length) {
  const bar = Math.floor(step / 16);
  const chord = song.chords[bar % song.chords.length];
  /** @param {string} pattern @param {(value: number, seconds: number) => void} play */
  const part = (pattern, play) => {
    const [first, ...rest] = pattern.split(" ").slice(step % 16);
    const steps = 1 + [...rest, "."].findIndex((mark) => mark !== "-");
    if (/\d/.test(first)) play(Number(first), steps * length * 1.8);
  };
  /** @type {(note: number, sound: Parameters<typeof tone>[2]) => void} */
  const note = (pitch, sound) => tone("musicVolume", song.root + pitch, { delay, ...sound });

  // The lead rests every third time round, so that a long game is less repetitive.
  if (Math.floor(bar / song.lead.length) % 3 !== 2) {
    part(song.lead[bar % song.lead.length], (pitch, seconds) =>
      note(pitch, { seconds, gain: 0.3, wave: song.voice, cutoff: 2400 }),
    );
  }
  part(song.bass, (pitch, seconds) =>
    note(chord[0] + pitch - 24, { seconds, gain: 0.6, wave: "sawtooth", cutoff: 420 }),
  );
  part(song.arpeggio, (index, seconds) => note(chord[index], { seconds, gain: 0.25 }));

  const drum = song.drums.split(" ")[step % 16];
  if (drum === "k") {
    tone("musicVolume", 50, { delay, seconds: 0.18, gain: 1, wave: "sine", slideTo: 26 });
  }
  if (drum === "s") hiss("musicVolume", { delay, seconds: 0.16, gain: 0.35, cutoff: 1500 });
  if (drum === "h") hiss("musicVolume", { delay, seconds: 0.04, gain: 0.16, cutoff: 7000 });
}
