/**
 * Games in progress, kept in the browser so that they survive a reload or a crash.
 *
 * The log is stored in chunks, so a save costs the same however long the game is.
 */

import { currentSession } from "../../session.js";
import { randomId, readStored, store, storedKeys, TAB_ID } from "../storage.js";

/** @import { Snapshot } from "./attempt.js" */

/**
 * @typedef {object} Details
 * @property {string} path the page that plays it
 * @property {string} title
 * @property {boolean} pausedByPlayer
 */

/**
 * @typedef {Omit<Snapshot, "inputs" | "signed"> & Details
 *   & {key: string, tab: string, count: number, savedAt: number}} Summary
 */

const CHUNK_INPUTS = 200;
/** A game with no new input is saved this often, for its clock. */
const IDLE_SAVE_MS = 500;
/** Timers in a hidden tab run once a second. */
const ABANDONED_AFTER_MS = 2500;

/** The visitor's own, newest first. @returns {Summary[]} */
export function savedGames() {
  return storedKeys(prefix())
    .filter((key) => key.endsWith(".summary"))
    .map(readStored)
    .filter((summary) => summary?.header)
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** @param {Summary} summary */
export function isOpenInAnotherTab({ tab, savedAt }) {
  return tab !== TAB_ID && Date.now() - savedAt < ABANDONED_AFTER_MS;
}

/** @param {Summary} summary @returns {Snapshot | null} null if a part is missing */
export function loadSnapshot(summary) {
  const { key, count } = summary;
  const chunks = Array.from({ length: Math.ceil(count / CHUNK_INPUTS) }, (_, index) =>
    readStored(`${key}.${index}`),
  );
  const inputs = chunks.flatMap((chunk) => chunk ?? []).slice(0, count);
  const signed = readStored(`${key}.receipts`) ?? undefined;
  return inputs.length === count ? { ...summary, inputs, signed } : null;
}

/** @param {{key: string}} summary */
export function discardGame({ key }) {
  for (const part of storedKeys(`${key}.`)) store(part, null);
}

export class GameSaver {
  /** @type {Partial<Snapshot> & {count: number, savedAt: number}} */
  #last = { count: 0, savedAt: 0 };

  /** @param {string} key that of a restored game, which this tab then takes over */
  constructor(key = prefix() + randomId()) {
    this.key = key;
  }

  /** Whether another tab has restored or discarded this game since it was last saved here. */
  get isTakenOver() {
    return this.#last.savedAt > 0 && readStored(`${this.key}.summary`)?.tab !== TAB_ID;
  }

  /** @param {Snapshot} snapshot @param {Details} details */
  save({ inputs, signed, ...rest }, details, { now = false } = {}) {
    const { key } = this;
    const last = this.#last;
    // Undo gives a new log. Otherwise it only grows.
    const stored = inputs === last.inputs ? last.count : 0;
    const isSame = inputs === last.inputs && stored === inputs.length && signed === last.signed;
    if (isSame && !now && Date.now() - last.savedAt < IDLE_SAVE_MS) return;
    for (
      let index = Math.floor(stored / CHUNK_INPUTS);
      index * CHUNK_INPUTS < inputs.length;
      index++
    ) {
      const chunk = inputs.slice(index * CHUNK_INPUTS, (index + 1) * CHUNK_INPUTS);
      if (!store(`${key}.${index}`, chunk)) return;
    }
    if (signed !== last.signed) store(`${key}.receipts`, signed ?? null);
    const state = { count: inputs.length, savedAt: Date.now() };
    if (store(`${key}.summary`, { ...rest, ...details, ...state, key, tab: TAB_ID })) {
      this.#last = { inputs, signed, ...state };
    }
  }
}

function prefix() {
  return `game.${currentSession()?.id ?? "guest"}.`;
}
