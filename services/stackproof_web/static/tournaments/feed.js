/** A tournament, its standings and its matches: fetched once, then kept current by its events. */

import { useState } from "preact/hooks";
import { get, getAll, sleep, url } from "../api.js";
import { poll } from "../polling.js";
import { useTask } from "../ui/states.js";
import { applyEvent } from "./changes.js";
import { isNews } from "./ticker.js";

/** @import { ApiError } from "../api.js" */
/** @import { FeedEvent, Snapshot } from "./shapes.js" */

const WAIT_SECONDS = 25;
/** Events that come during this pause share one request and one redraw. */
const PAUSE_MS = 500;

/**
 * The tournament comes first, so that its cursor is never newer than the matches.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Snapshot>}
 */
export async function fetchSnapshot(id, signal) {
  const { standings, ...tournament } = await get(url`/tournaments/${id}`, { signal });
  const matches = await getAll(url`/tournaments/${id}/matches`, { signal });
  return { tournament, standings, matches };
}

/**
 * The tournament as it is now, its latest news, and why it has stopped updating, if it has. A
 * finished or cancelled one is followed too, because a ruling can still change it.
 * @param {Snapshot} first
 */
export function useFeed(first) {
  const [snapshot, setSnapshot] = useState(first);
  const [news, setNews] = useState(/** @type {FeedEvent | undefined} */ (undefined));
  const [outage, setOutage] = useState(/** @type {ApiError | null} */ (null));

  useTask((signal) => {
    const path = url`/tournaments/${first.tournament.id}/events`;
    let { cursor } = first.tournament;
    let pause = 0;
    /** @param {boolean} isRetry */
    async function step(isRetry) {
      await sleep(pause, signal);
      const query = { cursor, wait: isRetry ? 0 : WAIT_SECONDS, limit: 200 };
      // Without a token, everyone who waits at one cursor shares one answer on the server.
      const page = await get(path, { query, signal, token: null });
      /** @type {FeedEvent[]} */
      const events = page.entries;
      const drawn = events.some((event) => event.changes?.refetch_matches)
        ? { matches: await getAll(url`/tournaments/${first.tournament.id}/matches`, { signal }) }
        : {};
      setSnapshot((before) => ({ ...events.reduce(applyEvent, before), ...drawn }));
      setNews((before) => events.findLast(isNews) ?? before);
      cursor = page.cursor;
      pause = page.next ? 0 : PAUSE_MS;
    }
    poll(signal, step, setOutage);
  }, []);

  return { snapshot, news, outage };
}
