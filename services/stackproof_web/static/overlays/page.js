/** /overlays/TOURNAMENT/KIND: a transparent page for a stream. Nobody is there to reload it. */

import { useRef } from "preact/hooks";
import { ApiError } from "../api.js";
import { loadMode } from "../catalog.js";
import { LiveMatch } from "../live/match.js";
import { poll } from "../polling.js";
import { controllerUnder } from "../signals.js";
import { brackets } from "../tournaments/bracket.js";
import { fetchSnapshot, useFeed } from "../tournaments/feed.js";
import { formatOf } from "../tournaments/formats.js";
import { Rounds } from "../tournaments/rounds.js";
import { Standings } from "../tournaments/standings.js";
import { failure, useTask } from "../ui/states.js";
import { component, html, show } from "../view.js";
import { Featured } from "./featured.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Scene, Snapshot } from "../tournaments/shapes.js" */
/** @import { Child } from "../view.js" */
/** @typedef {(scene: Scene, query: URLSearchParams) => Child} Draw */

const STANDINGS_ROWS = 16;

/** @type {Record<string, Draw>} */
const KINDS = {
  match: (scene, query) =>
    Featured({
      matches: scene.matches,
      query,
      draw: (match) =>
        LiveMatch({ key: match.id, match, mode: scene.mode, staffKey: query.get("key") }),
    }),
  bracket: (scene) =>
    Fitted({ content: formatOf(scene.tournament).brackets ? brackets(scene) : Rounds(scene) }),
  standings: (scene, query) => {
    const standings = scene.standings.slice(0, Number(query.get("top")) || STANDINGS_ROWS);
    return Fitted({ content: Standings({ ...scene, standings }) });
  },
};

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, query, signal }) {
  if (!Object.hasOwn(KINDS, params.kind)) {
    throw new ApiError(404, "not_found", `The overlays are ${Object.keys(KINDS).join(", ")}.`);
  }
  const loading = controllerUnder(signal);
  async function load() {
    const first = await fetchSnapshot(params.id, signal);
    const mode = await loadMode(first.tournament.mode);
    show(root, Overlay({ first, mode, query, draw: KINDS[params.kind] }), signal);
    loading.abort();
  }
  await poll(loading.signal, load, (error) => {
    if (error && !error.isTemporary)
      show(
        root,
        failure(error, () => location.reload()),
        signal,
      );
  });
}

/** @typedef {{first: Snapshot, mode: Mode, query: URLSearchParams, draw: Draw}} Props */
const Overlay = component((/** @type {Props} */ { first, mode, query, draw }) => {
  const { snapshot } = useFeed(first);
  const scene = { ...snapshot, mode, visitor: undefined, highlighted: "", openMatch() {} };
  return html`<div class="tournament" data-family=${mode.family}>${draw(scene, query)}</div>`;
});

/** Shrinks its content until all of it is in the window, since nobody can scroll a stream. */
const Fitted = component((/** @type {{content: Child}} */ { content }) => {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useTask((signal) => {
    const element = /** @type {HTMLElement} */ (box.current);
    const fit = () => {
      const { offsetWidth, offsetHeight } = element;
      element.style.scale = `${Math.min(1, innerWidth / offsetWidth, innerHeight / offsetHeight)}`;
    };
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    addEventListener("resize", fit, { signal });
    signal.addEventListener("abort", () => observer.disconnect());
  }, []);
  return html`<div class="stack overlay-fitted" ref=${box}>${content}</div>`;
});
