/** Calling the public API as whoever is logged in. Paths are under /api/v1. */

import { currentSession, setSession } from "./session.js";
import { controllerUnder } from "./signals.js";

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Query
 * @typedef {object} Options
 * @property {Query} [query] Null, undefined and empty values are left out.
 * @property {unknown} [body] Sent as JSON, or as it is if it is a Blob.
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 * @property {string | null} [token] In place of the session's; null sends none.
 * @property {number} [timeoutMs] By default 30 s more than the query's `wait`.
 */

/** The Date header is cut to whole seconds, so a smaller difference says nothing. */
const LEAST_CLOCK_ERROR_MS = 3000;
let clockError = 0;

/** The time by the server's clock, as its latest answer gave it. */
export function serverNow() {
  return Date.now() - clockError;
}

export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came.
   * @param {string} code
   * @param {string} detail
   * @param {number | null} retryAfter Seconds.
   * @param {Record<string, string>} fields What is wrong with each field of the request.
   */
  constructor(status, code, detail, retryAfter = null, fields = {}) {
    super(detail);
    this.name = "ApiError";
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.retryAfter = retryAfter;
    this.fields = fields;
  }

  /** Whether the same request may succeed later. */
  get isTemporary() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/**
 * The answer's JSON, or null if it has no body. Throws an ApiError, or the signal's reason.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const { query = {}, body, signal, token = currentSession()?.token } = options;
  const { timeoutMs = 30_000 + 1000 * Number(query.wait ?? 0) } = options;
  const headers = new Headers(options.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const isFile = body instanceof Blob;
  if (body !== undefined && !isFile) headers.set("Content-Type", "application/json");
  const call = controllerUnder(signal, AbortSignal.timeout(timeoutMs));
  let response;
  let answer;
  try {
    response = await fetch(withQuery(`/api/v1${path}`, query), {
      method,
      headers,
      body: isFile ? body : JSON.stringify(body),
      signal: call.signal,
    });
    const ahead = Date.now() - Date.parse(response.headers.get("Date") ?? "");
    clockError = Math.abs(ahead) > LEAST_CLOCK_ERROR_MS ? ahead : 0;
    const text = await response.text();
    answer =
      text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(0, "unreachable", "The server cannot be reached. Check your connection.");
  } finally {
    call.abort();
  }
  signal?.throwIfAborted();
  if (response.ok) return answer;
  if (response.status === 401 && token && token === currentSession()?.token) {
    setSession(null, { ended: true });
  }
  throw new ApiError(
    response.status,
    answer?.code ?? "unavailable",
    answer?.detail ?? `The server is not answering properly (HTTP ${response.status}).`,
    Number(response.headers.get("Retry-After")) || null,
    answer?.fields,
  );
}

/** @type {(path: string, options?: Options) => Promise<any>} */
export const get = (path, options) => request("GET", path, options);

/** @type {(path: string, body?: unknown, options?: Options) => Promise<any>} */
export const post = (path, body, options) => request("POST", path, { ...options, body });

/**
 * Every entry of a list, however many pages it takes, or its first `most`.
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any[]>}
 */
export async function getAll(path, options = {}, most = Infinity) {
  const entries = [];
  let cursor = null;
  do {
    const page = await get(path, { ...options, query: { limit: 200, ...options.query, cursor } });
    entries.push(...page.entries);
    cursor = page.next;
  } while (cursor && entries.length < most);
  return entries.slice(0, most);
}

/**
 * A template tag that escapes each value as one path segment.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export function url(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * @param {string} path
 * @param {Query} query
 */
export function withQuery(path, query) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined && value !== "") search.set(name, String(value));
  }
  return String(search) ? `${path}?${search}` : path;
}

/**
 * Resolves after `ms`, or rejects as soon as the signal aborts.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}
