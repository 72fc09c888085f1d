/** The platform's health, refreshed every few seconds. */

import { useState } from "preact/hooks";
import { get } from "../api.js";
import { formatCount, formatNumber, formatTime } from "../format.js";
import { pollWhileVisible } from "../polling.js";
import { heading, when } from "../ui/labels.js";
import { explain, useTask } from "../ui/states.js";
import { classes, component, html } from "../view.js";

/** @import { Child } from "../view.js" */
/**
 * @typedef {object} Health
 * @property {"ok" | "degraded"} status
 * @property {boolean} redis
 * @property {Record<string, boolean>} workers
 * @property {number} backlog
 * @property {number} oldest_seconds
 * @property {number} tournament_backlog
 * @property {number} awaiting_moderator
 * @property {{runs: number, median: number, p95: number, worst: number} | null} verdict_delay_ms
 * @property {string | null} last_backup
 */

/** @type {import("./sections.js").View} */
export async function view({ signal }) {
  return HealthPage({ first: await get("/admin/health", { signal }) });
}

const HealthPage = component((/** @type {{first: Health}} */ { first }) => {
  const [health, setHealth] = useState(first);
  const [outage, setOutage] = useState("");
  useTask((signal) => {
    pollWhileVisible(signal, async () => {
      try {
        setHealth(await get("/admin/health", { signal }));
        setOutage("");
      } catch (error) {
        if (!signal.aborted) setOutage(`${explain(error)} These figures are out of date.`);
        throw error;
      }
    });
  }, []);
  const isWell = health.status === "ok" && !outage;
  const verdict = isWell ? "Everything is running." : "Part of the platform is not running.";
  return html`${heading("Console", "Health")}
    <p class=${classes("notice", isWell ? "good" : "bad")} role="status">${outage || verdict}</p>
    <dl class="gauges">${runGauges(health)}</dl>
    <h2>Parts</h2>
    <dl class="gauges">${partGauges(health)}</dl>`;
});

/** @param {Health} health */
function runGauges(health) {
  const { backlog, verdict_delay_ms: delay, last_backup } = health;
  const waiting = `${formatNumber(health.tournament_backlog)} from tournaments. The oldest has waited ${formatTime(health.oldest_seconds * 1000, 0)}.`;
  /** @param {number} ms */
  const inMs = (ms) => `${formatNumber(ms)} ms`;
  return [
    gauge("Backlog", formatCount(backlog, "run"), backlog ? waiting : "No run awaits its verdict."),
    gauge(
      "Verdict delay",
      delay ? inMs(delay.median) : "–",
      delay
        ? `The median of ${formatCount(delay.runs, "recent run")}. 95% within ${inMs(delay.p95)}; the slowest ${inMs(delay.worst)}.`
        : "No run was judged lately.",
    ),
    gauge(
      "For moderators",
      formatCount(health.awaiting_moderator, "run"),
      html`<a href="/admin/runs">Open the queue</a>`,
    ),
    last_backup
      ? gauge("Last backup", when(last_backup))
      : gauge("Last backup", "Never", html`Take one with <code>stackproof backup</code>.`, "warn"),
  ];
}

/** @param {Health} health */
function partGauges({ redis, workers }) {
  const ofServices = Object.entries(workers).map(([name, isUp]) => ({
    name: `${name} worker`,
    isUp,
  }));
  return [{ name: "Redis", isUp: redis }, ...ofServices].map(({ name, isUp }) =>
    gauge(name, isUp ? "Up" : "Down", null, isUp ? "good" : "bad"),
  );
}

/** @type {(name: string, value: Child, remark?: Child, tone?: string | false) => Child} */
const gauge = (name, value, remark, tone) =>
  html`<div class=${classes("panel", tone)}>
    <dt class="eyebrow">${name}</dt>
    <dd class="reading">${value}</dd>
    ${remark && html`<dd class="muted">${remark}</dd>`}
  </div>`;
