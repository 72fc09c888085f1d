/** The replay's controls: play, speed, seeking and stepping, by pointer or by key. */

import { fill, h } from "../dom.js";
import { formatCode, formatTime } from "../format.js";
import { everyFrame } from "../play/frames.js";
import { icon } from "../play/icons.js";

/**
 * A recording of any mode.
 * @typedef {object} Replay
 * @property {HTMLElement} element
 * @property {string} unit what one step of it is called
 * @property {number} duration ms
 * @property {number[]} marks when each piece locked, or each step was taken
 * @property {number[]} [flags] moments to mark on the slider
 * @property {Record<string, any>} result
 * @property {() => number} reached how many marks have been passed
 * @property {(time: number, speed: number) => void} playTo go forward, with sound and effects
 * @property {(time: number) => void} seek
 * @property {(count: number) => void} stepTo
 * @property {(elapsed: number, still: boolean) => void} [draw]
 * @property {(seek: (time: number) => void) => import("../dom.js").Child[]} details
 */
/** @typedef {Omit<Replay, "element" | "result" | "details">} Playable */

const SPEEDS = ["0.25", "0.5", "1", "2", "4", "8"];

export class ReplayControls {
  time = 0;
  #replay;
  #playing = false;
  /** Dragging fires many times a frame, and only the last place matters. */
  #mustSeek = false;
  #toggle = h("button", { type: "button", class: "primary", onclick: () => this.#togglePlay() });
  #speed = h(
    "select",
    { "aria-label": "Speed" },
    SPEEDS.map((value) => h("option", { value, selected: value === "1" }, `${value}×`)),
  );
  #slider;
  #place = h("output", { class: "figure muted", "aria-live": "off" });

  /** @param {Playable} replay @param {AbortSignal} signal */
  constructor(replay, signal) {
    this.#replay = replay;
    this.#slider = h("input", {
      type: "range",
      "aria-label": "Position",
      max: replay.duration,
      oninput: () => this.seek(this.#slider.valueAsNumber),
    });
    /** @param {"previous" | "next"} way @param {number} by */
    const stepper = (way, by) => {
      const label = `${formatCode(way)} ${replay.unit}`;
      const onclick = () => this.#step(by);
      return h("button", { type: "button", "aria-label": label, title: label, onclick }, icon(way));
    };
    const flags = replay.flags?.map((time) =>
      h("i", { style: { "--at": time / replay.duration } }),
    );
    this.element = h(
      "div",
      { class: "replay-controls", role: "group", "aria-label": "Replay controls" },
      h("div", { class: "replay-track" }, this.#slider, flags),
      stepper("previous", -1),
      this.#toggle,
      stepper("next", 1),
      this.#speed,
      this.#place,
    );
    this.setPlaying(false);
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    everyFrame((elapsed) => this.#frame(elapsed), signal);
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(0, Math.min(this.#replay.duration, time));
    this.#mustSeek = true;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.#playing = playing;
    this.#toggle.ariaLabel = playing ? "Pause" : "Play";
    fill(this.#toggle, icon(playing ? "pause" : "play"));
  }

  #togglePlay() {
    if (!this.#playing && this.time >= this.#replay.duration) this.seek(0);
    this.setPlaying(!this.#playing);
  }

  #catchUp() {
    if (this.#mustSeek) this.#replay.seek(this.time);
    this.#mustSeek = false;
  }

  /** @param {number} by */
  #step(by) {
    const replay = this.#replay;
    this.setPlaying(false);
    this.#catchUp();
    // Back from the middle of a piece goes to its start.
    const midway = this.time > (replay.marks[replay.reached() - 1] ?? 0);
    const count = Math.max(0, replay.reached() + (by < 0 && midway ? 0 : by));
    if (count > replay.marks.length) return this.seek(replay.duration);
    replay.stepTo(count);
    this.time = replay.marks[count - 1] ?? 0;
  }

  /** @param {number} elapsed */
  #frame(elapsed) {
    const replay = this.#replay;
    const speed = this.#playing ? Number(this.#speed.value) : 1;
    this.#catchUp();
    if (this.#playing) {
      this.time = Math.min(replay.duration, this.time + elapsed * speed);
      replay.playTo(this.time, speed);
      if (this.time === replay.duration) this.setPlaying(false);
    }
    replay.draw?.(elapsed * speed, !this.#playing);
    const place = `${formatTime(this.time, 1)} · ${replay.unit} ${replay.reached()} of ${replay.marks.length}`;
    this.#slider.valueAsNumber = this.time;
    if (place !== this.#place.value) this.#place.value = this.#slider.ariaValueText = place;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const target = event.target instanceof Element ? event.target : document.body;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || event.defaultPrevented || target.matches("select")) return;
    const changeSpeed = (/** @type {number} */ by) => {
      this.#speed.value = SPEEDS[this.#speed.selectedIndex + by] ?? this.#speed.value;
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const shortcuts = {
      " ": target.matches("a, button") ? undefined : () => this.#togglePlay(),
      ArrowLeft: () => (event.shiftKey ? this.seek(this.time - 5000) : this.#step(-1)),
      ArrowRight: () => (event.shiftKey ? this.seek(this.time + 5000) : this.#step(1)),
      Home: () => this.seek(0),
      End: () => this.seek(Infinity),
      "-": () => changeSpeed(-1),
      "+": () => changeSpeed(1),
      "=": () => changeSpeed(1),
    };
    const act = shortcuts[event.key];
    if (act) event.preventDefault();
    act?.();
  }
}
