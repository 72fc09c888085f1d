/** The server's modes and stages, asked for once. */

import { ApiError, getAll, url } from "./api.js";

/**
 * @typedef {"time" | "score" | "pieces" | "moves"} Measure
 * @typedef {object} Mode
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {"zone" | "merge" | "tetradrop"} family
 * @property {number} rules
 * @property {Measure} ranked_by
 * @property {boolean} puzzle
 * @typedef {{id: string, name: string, par: number} & Record<string, any>} Stage
 */

/** @type {Map<string, Promise<any[]>>} */
const lists = new Map();

/** @returns {Promise<Mode[]>} */
export function loadModes() {
  return remembered("/modes");
}

/** @param {string} id */
export async function loadMode(id) {
  const mode = (await loadModes()).find((each) => each.id === id.toLowerCase());
  if (!mode) throw new ApiError(404, "unknown_mode", `There is no mode called “${id}”.`);
  return mode;
}

/**
 * @param {string} mode
 * @returns {Promise<Stage[]>}
 */
export function loadStages(mode) {
  return remembered(url`/modes/${mode}/stages`);
}

/** @param {string} path */
function remembered(path) {
  let list = lists.get(path);
  if (!list) {
    list = getAll(path, { token: null });
    lists.set(path, list);
    list.catch(() => lists.delete(path));
  }
  return list;
}
