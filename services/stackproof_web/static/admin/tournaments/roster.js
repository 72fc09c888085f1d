/** The entrants as the organiser has just arranged them, ahead of the server and its feed. */

import { useMemo, useRef, useState } from "preact/hooks";
import { request, url } from "../../api.js";

/** @import { Standing } from "../../tournaments/shapes.js" */
/**
 * @typedef {object} Roster
 * @property {(method: string, path: string, body?: unknown, expect?: (rows: Standing[]) => Standing[]) => Promise<any>} send
 *   Changes are sent one at a time, in order. `expect` gives the rows to show meanwhile.
 * @property {(playerId: string, seed: number) => Promise<unknown>} move
 */

/** The feed of a large tournament has a change within about two seconds. */
const FEED_DELAY_MS = 3000;

/**
 * @param {string} id
 * @param {Standing[]} standings
 */
export function useRoster(id, standings) {
  const [ahead, setAhead] = useState(/** @type {Standing[] | null} */ (null));
  const rows = useMemo(
    () => (ahead ?? standings).toSorted((a, b) => a.seed - b.seed),
    [ahead ?? standings],
  );
  const latest = useRef(rows);
  latest.current = rows;

  const roster = useMemo(() => {
    /** @type {Promise<unknown>} */
    let queue = Promise.resolve();
    let turns = 0;

    /** @type {Roster["send"]} */
    async function send(method, path, body, expect) {
      const turn = ++turns;
      /** @param {Standing[] | null} shown */
      const showIfLast = (shown) => turn === turns && setAhead(shown);
      if (expect) {
        latest.current = expect(latest.current);
        setAhead(latest.current);
      }
      const sent = queue.then(() =>
        request(method, url`/admin/tournaments/${id}` + path, { body }),
      );
      queue = sent.then(
        (answer) => {
          showIfLast(answer.standings);
          setTimeout(showIfLast, FEED_DELAY_MS, null);
        },
        () => showIfLast(null),
      );
      return sent;
    }

    /** @type {Roster["move"]} */
    async function move(playerId, wanted) {
      const row = latest.current.find(({ player }) => player.id === playerId);
      const seed = Math.max(1, Math.min(latest.current.length, wanted));
      if (!row || row.seed === seed) return;
      await send("PUT", url`/entrants/${row.player.username}/seed`, { seed }, (before) =>
        before
          .filter((other) => other !== row)
          .toSpliced(seed - 1, 0, row)
          .map((each, index) => (each.seed === index + 1 ? each : { ...each, seed: index + 1 })),
      );
    }
    return { send, move };
  }, []);
  return { rows, roster };
}
