/** The server's modes and stages, asked for once. */

import { ApiError, get, getAll, url } from "./api.js";
import { readStored, store } from "./play/storage.js";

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
 * @property {boolean} imported played in another game, whose replay files are sent here
 * @typedef {{id: string, name: string, par: number} & Record<string, any>} Stage
 */

/** @type {Map<string, Promise<any>>} */
const answers = new Map();

/** The modes that are played here. */
export async function loadModes() {
  return (await loadAllModes()).filter((mode) => !mode.imported);
}

/**
 * While the server is away, those of the last visit, so that saved runs can still be shown.
 * @returns {Promise<Mode[]>}
 */
export function loadAllModes() {
  return remembered("/modes", async (path) => {
    try {
      const modes = await getAll(path, { token: null, query: { imported: true } });
      store("modes", modes);
      return modes;
    } catch (error) {
      return readStored("modes") ?? Promise.reject(error);
    }
  });
}

/** @param {string} id */
export async function loadMode(id) {
  const mode = (await loadAllModes()).find((each) => each.id === id.toLowerCase());
  if (!mode) throw new ApiError(404, "unknown_mode", `There is no mode called “${id}”.`);
  return mode;
}

/**
 * @param {string} mode
 * @returns {Promise<Stage[]>}
 */
export function loadStages(mode) {
  return remembered(url`/modes/${mode}/stages`, fetchList);
}

/**
 * A stage with its layout.
 * @param {string} mode
 * @param {string} id
 * @returns {Promise<any>}
 */
export function loadStage(mode, id) {
  return remembered(url`/modes/${mode}/stages/${id}`, (path) => get(path, { token: null }));
}

/** @param {string} path */
function fetchList(path) {
  return getAll(path, { token: null });
}

/**
 * @param {string} path
 * @param {(path: string) => Promise<any>} ask
 */
function remembered(path, ask) {
  let answer = answers.get(path);
  if (!answer) {
    answer = ask(path);
    answers.set(path, answer);
    answer.catch(() => answers.delete(path));
  }
  return answer;
}
