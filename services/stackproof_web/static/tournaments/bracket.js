/** An elimination bracket, drawn. It keeps its scroll position as results come in. */

import { fill, h, svg } from "../dom.js";

import { offer } from "../ui/forms.js";
import { arrange, openingRound, sections } from "./layout.js";
import { matchCard } from "./match.js";
import { playsIn } from "./shapes.js";

/** @import { Placed, Round } from "./layout.js" */
/** @import { View, Scene } from "./page.js" */

// In pixels. Six columns, a double elimination of 16, fit a desktop page.
const CARD = { width: 168, height: 56 };
const PITCH = { x: 194, y: 76 };
const HEADROOM = 18;

const LARGE = 128;

/** @returns {View} */
export function bracketView() {
  const element = h("div", { class: "stack" });
  /** @type {Map<string, ReturnType<typeof sectionView>>} */
  const views = new Map();
  return {
    element,
    update(scene) {
      const isDouble = scene.tournament.format === "double_elimination";
      for (const { title, rounds } of sections(scene.matches, isDouble)) {
        const view = views.get(title) ?? sectionView(title);
        if (!views.has(title)) element.append(view.element);
        views.set(title, view);
        view.update(rounds, scene);
      }
    },
  };
}

/** @param {string} title */
function sectionView(title) {
  const picker = h("select", { "aria-label": `${title}: first round shown` });
  const scroller = h("div", { class: "bracket" });
  const head = h("div", { class: "row spread" }, h("h2", null, title), picker);
  /** @type {number | undefined} */
  let first;
  /** @type {string | undefined} */
  let followed;

  /**
   * @param {Round[]} rounds
   * @param {Scene} scene
   */
  function update(rounds, scene) {
    first = Math.min(first ?? openingRound(rounds), rounds.length - 1);
    const isNewlyFollowed = scene.followed !== followed;
    followed = scene.followed;
    const reached = rounds.findLastIndex(({ matches }) =>
      matches.some((match) => playsIn(match, followed)),
    );
    if (isNewlyFollowed && reached >= 0) first = Math.min(first, reached);

    const names = rounds.map(({ title }, index) => [String(index), `From ${title.toLowerCase()}`]);
    offer(picker, names, String(first));
    picker.hidden = rounds.length <= 2;
    picker.onchange = () => {
      first = picker.selectedIndex;
      update(rounds, scene);
      scroller.scrollTo(0, 0);
    };
    fill(scroller, drawing(rounds.slice(first), scene));
    if (isNewlyFollowed) centre(scroller, [...scroller.querySelectorAll(".match.followed")].at(-1));
  }

  return { element: h("section", { class: "stack", "aria-label": title }, head, scroller), update };
}

/**
 * @param {Round[]} rounds
 * @param {Scene} scene
 */
function drawing(rounds, scene) {
  const { placed, rows } = arrange(rounds);
  const width = (rounds.length - 1) * PITCH.x + CARD.width;
  const height = rows * PITCH.y;
  const lines = placed.flatMap((spot) =>
    spot.feeders.map((feeder) => {
      const isFollowed = [feeder, spot].every(({ match }) => playsIn(match, scene.followed));
      return svg("path", { d: elbow(feeder, spot), class: isFollowed && "followed" });
    }),
  );
  const cards = placed.map((spot) => {
    const { x, y } = corner(spot);
    return h(
      "div",
      { class: "bracket-slot", style: { left: `${x}px`, top: `${y}px` } },
      matchCard(spot.match, scene),
    );
  });
  const sizes = {
    width: `${width}px`,
    "--card-width": `${CARD.width}px`,
    "--card-height": `${CARD.height}px`,
    "--gap": `${PITCH.x - CARD.width}px`,
  };
  return h(
    "div",
    { class: "bracket-sheet", style: sizes },
    h(
      "div",
      { class: "bracket-rounds eyebrow" },
      rounds.map(({ title }) => h("span", null, title)),
    ),
    h(
      "div",
      { class: placed.length > LARGE ? "bracket-field large" : "bracket-field" },
      svg("svg", { width, height, "aria-hidden": true }, lines),
      cards,
    ),
  );
}

/** @param {Placed} spot */
function corner({ column, row }) {
  return { x: column * PITCH.x, y: row * PITCH.y + HEADROOM };
}

/**
 * @param {Placed} feeder
 * @param {Placed} fed
 */
function elbow(feeder, fed) {
  const [from, to] = [corner(feeder), corner(fed)];
  const bend = to.x - (PITCH.x - CARD.width) / 2;
  const middle = CARD.height / 2;
  return `M${from.x + CARD.width} ${from.y + middle}H${bend}V${to.y + middle}H${to.x}`;
}

/**
 * Scroll a card to the middle of its bracket, leaving the page itself where it is.
 * @param {HTMLElement} scroller
 * @param {Element | undefined} card
 */
function centre(scroller, card) {
  if (!card) return;
  const [outer, inner] = [scroller.getBoundingClientRect(), card.getBoundingClientRect()];
  scroller.scrollBy(
    inner.left - outer.left - (outer.width - inner.width) / 2,
    inner.top - outer.top - (outer.height - inner.height) / 2,
  );
}
