/** An elimination bracket, drawn. It keeps its scroll position as results come in. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { select } from "../ui/forms.js";
import { component, html } from "../view.js";
import { formatOf } from "./formats.js";
import { arrange, openingRound } from "./layout.js";
import { matchCard } from "./match-card.js";
import { playsIn } from "./shapes.js";

/** @import { Placed, Round } from "./layout.js" */
/** @import { Match, Scene } from "./shapes.js" */

// In pixels. Six columns, a double elimination of 16, fit a desktop page.
const CARD = { width: 168, height: 56 };
const PITCH = { x: 194, y: 76 };
const HEADROOM = 18;

/** Of more matches than this, only those near the part in view are drawn. */
const LARGE = 128;
/** How many rows are drawn beyond each end of that part. */
const SPARE_ROWS = 8;

/** @param {Scene} scene */
export function brackets(scene) {
  return formatOf(scene.tournament)
    .brackets?.(scene.matches)
    .filter(({ rounds }) => rounds.length)
    .map(({ title, rounds }) => Bracket({ key: title, title, rounds, scene }));
}

/** @typedef {{title: string, rounds: Round[], scene: Scene}} Props */
const Bracket = component((/** @type {Props} */ { title, rounds, scene }) => {
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const { highlighted } = scene;
  const [view, setView] = useState(() => ({ first: openingRound(rounds), highlighted: "" }));
  const first = Math.min(view.first, rounds.length - 1);
  const nearby = useNearbyRows(scroller);

  // A newly picked player's latest match is first brought among the rounds shown, then into sight.
  useLayoutEffect(() => {
    const reached = rounds.findLastIndex(({ matches }) =>
      matches.some((match) => playsIn(match, highlighted)),
    );
    if (reached >= 0) setView({ first: Math.min(first, reached), highlighted });
  }, [highlighted]);
  useLayoutEffect(() => {
    if (scroller.current) centreHighlighted(scroller.current);
  }, [view.highlighted]);

  /** @param {string} index */
  function chooseFirst(index) {
    setView({ ...view, first: Number(index) });
    scroller.current?.scrollTo(0, 0);
  }
  const names = rounds.map(({ title }, index) => [String(index), `From ${title.toLowerCase()}`]);
  const label = { "aria-label": `${title}: first round shown` };
  return html`<section class="stack" aria-label=${title}>
    <div class="row spread">
      <h2>${title}</h2>
      ${rounds.length > 2 && select(label, names, String(first), chooseFirst)}
    </div>
    <div class="bracket" ref=${scroller}>${drawing(rounds.slice(first), scene, nearby)}</div>
  </section>`;
});

/**
 * The rows in and around a scroller's view. They move in strides, so most scrolling draws nothing.
 * @param {{current: HTMLElement | null}} scroller
 */
function useNearbyRows(scroller) {
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(2 * SPARE_ROWS);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    const stride = SPARE_ROWS * PITCH.y;
    const measure = () => {
      setFrom(SPARE_ROWS * (Math.floor(box.scrollTop / stride) - 1));
      setTo(SPARE_ROWS * (Math.ceil((box.scrollTop + box.clientHeight) / stride) + 1));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    box.addEventListener("scroll", measure);
    return () => observer.disconnect();
  }, []);
  return { from, to };
}

/**
 * @param {Round[]} rounds
 * @param {Scene} scene
 * @param {{from: number, to: number}} nearby
 */
function drawing(rounds, scene, { from, to }) {
  const { placed, rows } = arrange(rounds);
  const width = (rounds.length - 1) * PITCH.x + CARD.width;
  const links = placed.flatMap((spot) => spot.feeders.map((feeder) => [feeder, spot]));
  const theirs = links.filter((link) =>
    link.every(({ match }) => playsIn(match, scene.highlighted)),
  );
  const { highlighted, openMatch } = scene;
  /** @param {Placed} spot */
  const isDrawn = ({ row, match }) =>
    placed.length <= LARGE || (from <= row && row < to) || playsIn(match, highlighted);
  const cards = placed
    .filter(isDrawn)
    .map((spot) =>
      Slot({ key: spot.match.id, match: spot.match, ...corner(spot), highlighted, openMatch }),
    );
  const sizes = {
    width: `${width}px`,
    "--card-width": `${CARD.width}px`,
    "--card-height": `${CARD.height}px`,
    "--gap": `${PITCH.x - CARD.width}px`,
  };
  return html`<div class="bracket-sheet" style=${sizes}>
    <div class="bracket-rounds eyebrow">${rounds.map(({ title }) => html`<span>${title}</span>`)}</div>
    <div class="bracket-field">
      <svg width=${width} height=${rows * PITCH.y} aria-hidden="true">
        <path d=${links.map(elbow).join("")} />
        <path d=${theirs.map(elbow).join("")} class="followed" />
      </svg>
      ${cards}
    </div>
  </div>`;
}

/** @typedef {{match: Match, x: number, y: number} & Pick<Scene, "highlighted" | "openMatch">} SlotProps */
const Slot = component(
  (/** @type {SlotProps} */ { match, x, y, ...scene }) =>
    html`<div class="bracket-slot" style=${{ left: `${x}px`, top: `${y}px` }}>${matchCard(match, scene)}</div>`,
  { onlyOnChange: true },
);

/** @param {Placed} spot */
function corner({ column, row }) {
  return { x: column * PITCH.x, y: row * PITCH.y + HEADROOM };
}

/** @param {Placed[]} link A match, and the one that its winner goes to. */
function elbow(link) {
  const [from, to] = link.map(corner);
  const bend = to.x - (PITCH.x - CARD.width) / 2;
  const middle = CARD.height / 2;
  return `M${from.x + CARD.width} ${from.y + middle}H${bend}V${to.y + middle}H${to.x}`;
}

/**
 * Scroll the picked player's last card to the middle, leaving the page itself where it is.
 * @param {HTMLElement} scroller
 */
function centreHighlighted(scroller) {
  const card = [...scroller.querySelectorAll(".match.followed")].at(-1);
  if (!card) return;
  const [outer, inner] = [scroller.getBoundingClientRect(), card.getBoundingClientRect()];
  scroller.scrollBy(
    inner.left - outer.left - (outer.width - inner.width) / 2,
    inner.top - outer.top - (outer.height - inner.height) / 2,
  );
}
