/**
 * Call `draw` before every repaint until the signal aborts.
 * @param {(elapsedMs: number) => void} draw gets the time since its last call, at most 100 ms,
 *   so that an animation does not leap after the tab was in the background
 * @param {AbortSignal} signal
 */
export function everyFrame(draw, signal) {
  let last = performance.now();
  requestAnimationFrame(function frame() {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    const now = performance.now();
    draw(Math.min(100, now - last));
    last = now;
  });
}

/**
 * Call `work` ten times a second until the signal aborts. Unlike frames, this goes on in a hidden
 * tab, where browsers slow it to once a second.
 * @param {() => void} work
 * @param {AbortSignal} signal
 */
export function everyTick(work, signal) {
  const timer = setInterval(work, 100);
  signal.addEventListener("abort", () => clearInterval(timer));
}
