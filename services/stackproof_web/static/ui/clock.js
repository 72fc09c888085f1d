/** Views that change with the time, which is the server's: a visitor's clock may be wrong. */

import { useEffect, useState } from "preact/hooks";
import { serverNow } from "../api.js";
import { formatTime } from "../format.js";
import { component, html } from "../view.js";

/** The time, with a redraw every second. */
export function useNow() {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return serverNow();
}

/**
 * "9:58", counting down to `moment`.
 * @param {string} moment
 */
export function countdown(moment) {
  return Countdown({ moment });
}

const Countdown = component((/** @type {{moment: string}} */ { moment }) => {
  const left = Date.parse(moment) - useNow();
  return html`<time class="figure" role="timer" datetime=${moment}>${formatTime(left, 0)}</time>`;
});
