/**
 * Keeps this browser's settings and the account's the same.
 *
 * Only what the player changed is sent, so a tab left open undoes nothing that was changed
 * elsewhere. The names of unsent changes are stored, so a reload or an outage loses none.
 */

import { ApiError, get, request } from "../../api.js";
import { currentSession, onSessionChange } from "../../session.js";
import {
  onPreferencesChange,
  preferences,
  setPreferences,
  usablePreferences,
} from "../preferences.js";
import { readStored, store } from "../storage.js";

/** @import { Name } from "../preferences.js" */

const PATH = "/accounts/me/settings";
/** Over half a second, which keeps any player within the server's 120 writes a minute. */
const SEND_DELAY_MS = 600;
const RETRY_MS = 15_000;
const DEFAULTS = usablePreferences(null);
/** Whether a screen is touched is a fact about the device. @type {Name[]} */
const SHARED = /** @type {Name[]} */ (Object.keys(DEFAULTS)).filter((name) => name !== "touch");

/** Whose settings the browser has, and which of them the account lacks. @type {{player?: string, unsent: Name[]}} */
let state = readState();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** One exchange at a time, so that an older answer cannot overtake a newer one. */
let exchanges = Promise.resolve();

export function startSettingsSync() {
  onPreferencesChange((names) => {
    if (names.length === 0 || !currentSession()) return;
    const shared = names.filter((name) => SHARED.includes(name));
    writeState({ ...state, unsent: [...new Set([...readState().unsent, ...shared])] });
    syncIn(SEND_DELAY_MS);
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || state.unsent.length > 0) syncIn(0);
  });
  onSessionChange(followSession);
  followSession();
}

function followSession() {
  const player = currentSession()?.id;
  state = readState();
  if (player && player !== state.player) {
    // A guest's settings go with them into their account. Another player's do not.
    if (state.player) setPreferences(pick(DEFAULTS, SHARED), { byPlayer: false });
    writeState({ player, unsent: [] });
  }
  syncIn(0);
}

/** @param {number} ms */
function syncIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    exchanges = exchanges.then(sync).catch((error) => {
      if (!(error instanceof ApiError)) reportError(error);
      else if (error.isTemporary && state.unsent.length > 0) syncIn(RETRY_MS);
    });
  }, ms);
}

async function sync() {
  const player = currentSession()?.id;
  if (!player) return;
  const sent = pick(preferences(), state.unsent);
  const { settings } = await (state.unsent.length > 0
    ? request("PATCH", PATH, { body: { settings: sent } })
    : get(PATH));
  if (currentSession()?.id !== player) return;
  const unsent = SHARED.filter((name) =>
    name in settings
      ? readState().unsent.includes(name) && !isSame(sent[name], preferences()[name])
      : !isSame(DEFAULTS[name], preferences()[name]),
  );
  const received = SHARED.filter((name) => name in settings && !unsent.includes(name));
  setPreferences(pick(settings, received), { byPlayer: false });
  writeState({ player, unsent });
  if (unsent.length > 0) syncIn(SEND_DELAY_MS);
}

/** @returns {typeof state} */
function readState() {
  const { player, unsent } = readStored("preferences-account") ?? {};
  return { player, unsent: Array.isArray(unsent) ? unsent : [] };
}

/** @param {typeof state} next */
function writeState(next) {
  state = next;
  store("preferences-account", next);
}

/** @param {Record<string, any>} source @param {Name[]} names */
function pick(source, names) {
  return Object.fromEntries(names.map((name) => [name, source[name]]));
}

/** @param {unknown} a @param {unknown} b */
function isSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
