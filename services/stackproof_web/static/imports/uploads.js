/** Sends replay files one at a time, and follows each to its verdict. */

import { ApiError, get, post, sleep, url } from "../api.js";

const MOST_BYTES = 8 * 1024 * 1024;
const VERDICT_WAIT_SECONDS = 25;
const PAUSE_SECONDS = 2;

/**
 * @typedef {object} Upload
 * @property {number} id
 * @property {File} file
 * @property {any} [record]
 * @property {unknown} [error]
 * @property {boolean} [canRetry]
 */

/** @param {Upload} upload */
export function isOver({ record, error }) {
  return Boolean(error) || (record !== undefined && record.status !== "pending");
}

export class Uploads {
  /** The latest files first. @type {Upload[]} */
  #list = [];
  // Files go on being sent while an earlier one waits for its verdict.
  #sending = Promise.resolve();
  #judging = Promise.resolve();
  #onChange;
  #signal;

  /** @param {(list: Upload[]) => void} onChange @param {AbortSignal} signal */
  constructor(onChange, signal) {
    this.#onChange = onChange;
    this.#signal = signal;
  }

  /** @param {File[]} files */
  add(files) {
    const added = files.map((file, index) => ({ id: this.#list.length + index, file }));
    this.#list = [...added, ...this.#list];
    for (const upload of added) this.retry(upload);
  }

  /** Sending a file twice makes no second run. @param {Upload} upload */
  retry(upload) {
    this.#update(upload, { error: undefined, canRetry: false });
    this.#sending = this.#sending.then(async () => {
      await this.#attempt(upload, () => this.#send(upload.file));
      this.#judging = this.#judging.then(() => this.#awaitVerdict(upload));
    });
  }

  /** @param {File} file */
  async #send(file) {
    if (file.size > MOST_BYTES) {
      throw new ApiError(413, "too_large", "This file is over 8 MiB, so it is not a replay.");
    }
    const bytes = await file.arrayBuffer().catch(() => {
      throw new ApiError(400, "unreadable", "This cannot be read. Drop files, and not a folder.");
    });
    return post("/imports", new Blob([bytes]), { signal: this.#signal });
  }

  /** @param {Upload} upload */
  async #awaitVerdict(upload) {
    const options = { query: { wait: VERDICT_WAIT_SECONDS }, signal: this.#signal };
    while (!isOver(upload)) {
      await this.#attempt(upload, () => get(url`/runs/${upload.record.id}`, options));
    }
  }

  /** @param {Upload} upload @param {() => Promise<any>} ask */
  async #attempt(upload, ask) {
    try {
      this.#update(upload, { record: await this.#whenAllowed(ask) });
    } catch (error) {
      this.#update(upload, { error, canRetry: error instanceof ApiError && error.isTemporary });
    }
  }

  /** Waits out the rate limit, which a large batch reaches. @param {() => Promise<any>} ask */
  async #whenAllowed(ask) {
    for (;;) {
      try {
        return await ask();
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 429)) throw error;
        await sleep(1000 * (error.retryAfter ?? PAUSE_SECONDS), this.#signal);
      }
    }
  }

  /** @param {Upload} upload @param {Partial<Upload>} changes */
  #update(upload, changes) {
    Object.assign(upload, changes);
    if (!this.#signal.aborted) this.#onChange([...this.#list]);
  }
}
