// Plays a live Sprint with the browser's engine:  STACKPROOF_TOKEN=... node examples/bot.mjs

import { setTimeout as sleep } from "node:timers/promises";
import { cellsOf, Game, WIDTH } from "../services/stackproof_web/static/engine/index.js";

/** @typedef {import("../services/stackproof_web/static/engine/game.js").Action} Action */

const server = process.env.STACKPROOF_URL ?? "http://127.0.0.1:8000";

/** @param {string} path @param {object} [body] */
async function api(path, body) {
  const response = await fetch(`${server}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${process.env.STACKPROOF_TOKEN}` },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(`${answer.detail} (${answer.code})`);
  return answer;
}

/** Edges between filled and empty cells make a stack hard to clear. @param {Game["board"]} board */
function roughness(board) {
  let edges = 0;
  for (let y = 0; y < 24; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const filled = board.isBlocked(x, y);
      if (filled !== board.isBlocked(x - 1, y)) edges += 1;
      if (filled !== board.isBlocked(x, y - 1)) edges += 3;
    }
    if (!board.isBlocked(WIDTH - 1, y)) edges += 1;
  }
  return edges;
}

/** The keys for the best straight drop. @param {Game} game @returns {Action[]} */
function plan({ board, piece }) {
  let best = { cost: Infinity, turns: 0, shift: 0 };
  for (let turns = 0; turns < 4; turns++) {
    for (let shift = -5; shift <= 5; shift++) {
      const moved = { ...piece, orientation: turns, x: piece.x + shift };
      if (!board.fits(moved)) continue;
      const [after, landed] = [board.clone(), board.landing(moved)];
      after.place(landed);
      after.removeRows(after.fullRows());
      const height = cellsOf(landed).reduce((sum, [, y]) => sum + y, 0) / 4;
      const cost = roughness(after) + 2 * height;
      if (cost < best.cost) best = { cost, turns, shift };
    }
  }
  const shifts = Array(Math.abs(best.shift)).fill(best.shift < 0 ? "left" : "right");
  return [...Array(best.turns).fill("cw"), ...shifts, "hard"];
}

const { ticket, mode, rules, seed } = await api("/tickets", { mode: "sprint" });
const started = performance.now(); // The server's stopwatch is already running.
const game = new Game({ mode, seed });
const inputs = [];
while (!game.end) {
  for (const action of plan(game)) {
    game.apply(action);
    inputs.push([game.clock, action]);
  }
  await sleep(10);
  game.advance(Math.floor(performance.now() - started));
}

const run = { mode, rules, seed, ticket, inputs, claim: game.result(), client: "bot.mjs" };
let record = await api("/runs?wait=30", run);
while (record.status === "pending") record = await api(`/runs/${record.id}?wait=30`);
console.log(record.status, record.timing, `${server}/watch/${record.id}`);
process.exitCode = record.status === "verified" ? 0 : 1;
