/**
 * What a falling-piece game is played for. `FallingPlay` runs any game in the same way, and asks
 * its contest for all that differs between playing alone and playing in a tournament.
 */

/** @import { Child } from "../../view.js" */
/** @import { Verdict } from "../upload/verdict.js" */

/** @typedef {"ready" | "starting" | "playing" | "paused" | "over"} Phase */

/**
 * @typedef {object} Deal
 * @property {string} [seed]
 * @property {string} [ticket]
 * @property {number} [rules]
 * @property {number} startsAt when the clock starts, by `performance.now()`; it may have passed
 */

/** @typedef {import("./play.js").FallingPlay} Host the game screen, which a contest starts and stops */

/**
 * @typedef {object} DealRequest
 * @property {AbortSignal} signal aborts when the player no longer wants this game
 * @property {boolean} quick after a restart
 * @property {import("./countdown.js").Countdown} countdown for the contest to `show` once it knows the start
 */

/**
 * @typedef {object} Contest
 * @property {string} title
 * @property {string} path the address of its page, under which a game in progress is saved
 * @property {{href: string, label: string}} exit
 * @property {boolean} isBinding a game that has begun counts: no restart, and its run is always sent
 * @property {boolean} [isPublic] a binding game that is broadcast, whatever the player prefers
 * @property {boolean} canPause
 * @property {boolean} [needsPace] a run without a timely receipt for every 10 s does not count
 * @property {(host: Host) => void} attach called once, before anything is shown
 * @property {(request: DealRequest) => Promise<Deal>} deal
 * @property {(error?: unknown) => Child} readyCard with the error, if a deal failed
 * @property {() => Child} [waitingCard] while `deal` waits and has begun no countdown
 * @property {(verdict: Verdict) => void} [onRun] this run is on its way to the server
 * @property {(verdict: Verdict, result: Child) => Child} overCard `result` is the game's own figures
 */

export {};
