/** The home page: the games and their modes. */

import { url } from "../api.js";
import { loadModes } from "../catalog.js";
import { fill, h } from "../dom.js";
import { formatOrdinal } from "../format.js";
import { showPage } from "../router.js";
import { currentSession, loginPath, onSessionChange } from "../session.js";
import { badge, rankedFigure } from "../ui/labels.js";
import { html, show } from "../view.js";
import { loadBestsIfAble, watchButtons } from "./bests.js";
import { GAME_BLURBS, MODE_BLURBS, TRIAL_MODES, TRIAL_NAMES } from "./blurbs.js";
import { icon } from "./icons.js";
import { motif } from "./motifs.js";
import { demo } from "./tutorial/demo.js";
import { tutorialButton } from "./tutorial/dialog.js";
import { SHOWCASE } from "./tutorial/lessons.js";
import { Unsent } from "./unsent.js";

/** @import { Mode } from "../catalog.js" */

/** @param {HTMLElement} root @param {import("../router.js").Visit} visit */
export async function mount(root, { signal }) {
  onSessionChange(showPage, signal);
  const modes = await loadModes();
  const bests = loadBestsIfAble(signal);
  const games = [...new Set(modes.map(({ game }) => game))].map((game) => {
    const own = modes.filter((mode) => mode.game === game);
    const { family } = own[0];
    return h(
      "section",
      { class: "menu-game stack", "data-family": family },
      h(
        "header",
        { class: "row spread" },
        h("div", null, h("h2", null, game), h("p", { class: "muted" }, GAME_BLURBS[game])),
        tutorialButton(own[0]),
      ),
      h(
        "ul",
        { class: "mode-tiles" },
        own.map((mode) => modeTile(mode, bests)),
      ),
    );
  });
  const content = [hero(signal), Unsent({ modes }), games];
  show(root, html`<div class="menu">${content}</div>`, signal);
}

/** @param {AbortSignal} signal */
function hero(signal) {
  const log = h("ol", { class: "hero-log figure" });
  const onInput = (/** @type {import("../engine/index.js").Input} */ [stamp, action]) => {
    log.append(h("li", null, `[${stamp}, `, h("b", null, `"${action}"`), "]"));
    if (log.childElementCount > 14) log.firstElementChild?.remove();
  };
  return h(
    "section",
    { class: "hero" },
    h(
      "div",
      { class: "stack" },
      h("h1", null, "Every record, ", h("em", null, "proven.")),
      h(
        "p",
        { class: "muted" },
        "Play in your browser. The server replays each key you pressed before it believes a score, and anyone can watch the proof.",
      ),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button primary", href: "/play/sprint" }, icon("play"), "Play Sprint"),
        h("a", { class: "button", href: "/leaderboards" }, "Leaderboards"),
        h("a", { class: "button", href: "/challenges" }, "Challenge a friend"),
      ),
      !currentSession() &&
        h(
          "p",
          { class: "muted hero-trial" },
          badge("Trial mode", "warn"),
          ` ${TRIAL_NAMES}, unranked. `,
          h("a", { href: loginPath("signup") }, "Sign up"),
          " for the rest.",
        ),
    ),
    h("div", { class: "hero-demo", "aria-hidden": true }, demo(SHOWCASE, signal, onInput), log),
  );
}

/** @param {Mode} mode @param {ReturnType<typeof loadBestsIfAble>} bests */
function modeTile(mode, bests) {
  const standing = h("p", { class: "mode-standing figure" });
  if (!currentSession()) {
    if (!TRIAL_MODES.includes(mode.id)) fill(standing, icon("lock"), "Log in to play");
  } else if (!mode.puzzle) {
    bests.then((bestOf) => {
      const best = bestOf(mode.id);
      if (!best) return;
      const place = best.board === "live" && best.rank ? formatOrdinal(best.rank) : "offline";
      fill(standing, "Best ", h("b", null, rankedFigure(mode, best)), ` · ${place}`);
    });
  }
  const href = url`/play/${mode.id}`;
  return h(
    "li",
    { class: "mode-tile" },
    h(
      "a",
      { href },
      motif(mode.id),
      h("h3", null, mode.name),
      h("p", null, MODE_BLURBS[mode.id]),
      standing,
    ),
    mode.puzzle
      ? h("div", { class: "watch-buttons" }, h("a", { class: "eyebrow", href }, "Choose a stage"))
      : watchButtons(mode),
  );
}
