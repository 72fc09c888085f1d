/** A small synthesiser with two channels, each with its own volume. */

import { preferences } from "../preferences.js";

/** @typedef {"effectsVolume" | "musicVolume"} Channel */
/**
 * @typedef {object} Sound
 * @property {number} seconds
 * @property {number} gain
 * @property {number} [delay] seconds from now
 * @property {number} [cutoff] of a low-pass filter on a tone, and a high-pass one on noise, in Hz
 */

/** The compressor adds gain of its own, enough to clip at full volume. */
const HEADROOM = 0.7;

/** @type {{context: AudioContext, output: AudioNode, noise: AudioBuffer} | undefined} */
let studio;

/** Browsers allow sound only after a click or a key, so there may be none yet. */
export function openStudio() {
  if (!studio && navigator.userActivation?.hasBeenActive !== false && "AudioContext" in window) {
    const context = new AudioContext({ latencyHint: "interactive" });
    const output = new DynamicsCompressorNode(context);
    output.connect(new GainNode(context, { gain: HEADROOM })).connect(context.destination);
    const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
    studio = { context, output, noise };
  }
  if (studio?.context.state === "suspended") studio.context.resume();
  return studio;
}

/**
 * @param {Channel} channel
 * @param {number} note a MIDI note
 * @param {Sound & {wave?: OscillatorType, slideTo?: number}} sound
 */
export function tone(channel, note, sound) {
  const hertz = (/** @type {number} */ midi) => 440 * 2 ** ((midi - 69) / 12);
  emit(channel, sound, "lowpass", ({ context }, start) => {
    const source = new OscillatorNode(context, { type: sound.wave ?? "triangle" });
    source.frequency.setValueAtTime(hertz(note), start);
    if (sound.slideTo) {
      source.frequency.exponentialRampToValueAtTime(hertz(sound.slideTo), start + sound.seconds);
    }
    return source;
  });
}

/** @param {Channel} channel @param {Sound} sound */
export function hiss(channel, sound) {
  emit(
    channel,
    sound,
    "highpass",
    ({ context, noise }) => new AudioBufferSourceNode(context, { buffer: noise }),
  );
}

/**
 * @param {Channel} channel
 * @param {Sound} sound
 * @param {BiquadFilterType} filter
 * @param {(open: NonNullable<typeof studio>, start: number) => AudioScheduledSourceNode} makeSource
 */
function emit(channel, { seconds, gain, delay = 0, cutoff = 5000 }, filter, makeSource) {
  // Squared, because the ear hears ratios: each notch should sound like the same step.
  const volume = (preferences()[channel] / 10) ** 2;
  const open = volume > 0 && openStudio();
  if (!open) return;
  const start = open.context.currentTime + delay;
  const envelope = new GainNode(open.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(gain * volume, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(gain * volume * 0.01, start + seconds);
  const source = makeSource(open, start);
  source
    .connect(new BiquadFilterNode(open.context, { type: filter, frequency: cutoff }))
    .connect(envelope)
    .connect(open.output);
  source.start(start);
  source.stop(start + seconds);
}
