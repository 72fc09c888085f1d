/** One tournament, which redraws itself as it is played. */

import { sleep, url } from "../api.js";
import { loadMode } from "../catalog.js";
import { fill, h } from "../dom.js";
import { formatCode } from "../format.js";
import { setTitle } from "../router.js";
import { currentSession, onSessionChange } from "../session.js";
import { closeButton, offer, openDialog } from "../ui/forms.js";
import { bracketView } from "./bracket.js";
import { entryPanel } from "./entry.js";
import { fetchSnapshot, follow } from "./feed.js";
import { matchDetails } from "./match.js";
import { roundsView } from "./rounds.js";
import { isElimination } from "./shapes.js";
import { standingsView } from "./standings.js";
import { headline, summary } from "./summary.js";

/** @import { Match, Tournament } from "./shapes.js" */
/**
 * @typedef {object} Scene All that the views draw from.
 * @property {Tournament} tournament
 * @property {Match[]} matches
 * @property {import("../catalog.js").Mode} mode
 * @property {string | undefined} followed The id of the player to pick out.
 * @property {(id: string) => void} openMatch
 *
 * @typedef {{element: HTMLElement, update: (scene: Scene) => void}} View
 */

const LONGEST_CLICK_MS = 1500;

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, signal }) {
  const first = await fetchSnapshot(params.id, signal);
  const mode = await loadMode(first.tournament.mode);
  if (signal.aborted) return;

  const dialog = matchDialog();
  /** @type {Scene} */
  const scene = {
    ...first,
    mode,
    followed: currentSession()?.id,
    openMatch: (id) => dialog.open(id, scene),
  };
  const isOver = ["finished", "cancelled"].includes(first.tournament.status);
  let news = "Updates by itself";
  const ticker = h("p", { class: "ticker", role: "status" }, !isOver && news);
  const follower = followPicker((followed) => update({ followed }));
  const head = plainView((scene) => [summary(scene), entryPanel(scene)]);
  const body = isElimination(first.tournament)
    ? [bracketView(), standingsView()]
    : [standingsView(), roundsView()];
  body.push(plainView(downloads));

  /** @param {Partial<Scene>} changes */
  function update(changes) {
    Object.assign(scene, changes);
    keepingFocus(() => {
      for (const view of [head, follower, ...body, dialog]) view.update(scene);
    });
  }

  setTitle(first.tournament.name);
  root.classList.add("stack", "tournament");
  root.dataset.family = mode.family;
  const tools = h("div", { class: "row spread" }, ticker, follower.element);
  fill(
    root,
    head.element,
    tools,
    body.map((view) => view.element),
  );
  update({});
  onSessionChange(() => update({}), signal);
  if (isOver) return;
  follow(first, signal, {
    async onChange(snapshot, events) {
      // Replacing a button between its press and its release would swallow the click.
      const latest = Date.now() + LONGEST_CLICK_MS;
      while (root.matches(":active") && Date.now() < latest) await sleep(50, signal);
      news = headline(events) ?? news;
      update(snapshot);
    },
    onConnection(isConnected) {
      const text = isConnected ? news : "Connection lost. Trying again…";
      ticker.classList.toggle("warn", !isConnected);
      if (ticker.textContent !== text) fill(ticker, text);
    },
  });
}

/**
 * @param {(scene: Scene) => import("../dom.js").Child} draw
 * @returns {View}
 */
function plainView(draw) {
  const element = h("div", { class: "stack" });
  return { element, update: (scene) => fill(element, draw(scene)) };
}

/**
 * @param {(playerId: string) => void} onFollow
 * @returns {View}
 */
function followPicker(onFollow) {
  const picker = h("select", { id: "followed", onchange: () => onFollow(picker.value) });
  const label = h("label", { for: picker.id, class: "muted" }, "Follow");
  const element = h("div", { class: "row" }, label, picker);
  return {
    element,
    update({ tournament, followed }) {
      const players = tournament.standings
        .map(({ player }) => [player.id, player.username])
        .sort((a, b) => a[1].localeCompare(b[1]));
      offer(picker, [["", "Nobody"], ...players], followed);
      element.hidden = !tournament.started_at;
    },
  };
}

/** A match's games, which keep up with the tournament for as long as they are open. */
function matchDialog() {
  const details = h("div", { class: "stack" });
  let shown = "";

  /** @param {Scene} scene */
  function update({ matches, mode }) {
    const match = matches.find(({ id }) => id === shown);
    fill(details, match ? matchDetails(match, mode) : "This match is no longer in the bracket.");
    return match;
  }

  /** @type {(id: string, scene: Scene) => void} */
  function open(id, scene) {
    shown = id;
    const dialog = openDialog(`Match ${update(scene)?.number}`, (close) => [
      details,
      h("div", null, closeButton(close, "Close")),
    ]);
    dialog.classList.add("match-dialog");
    dialog.addEventListener("close", () => focusTwin(document, "data-key", id));
  }

  return { open, update };
}

/** @param {Scene} scene */
function downloads({ tournament, matches }) {
  const links = ["standings", ...(matches.length ? ["matches"] : [])].map((name) => {
    const href = url`/api/v1/tournaments/${tournament.id}/${name}.csv`;
    return h("a", { class: "button small", href, download: "" }, `${formatCode(name)} as CSV`);
  });
  return tournament.started_at && h("div", { class: "row" }, links);
}

/**
 * Redrawing replaces elements, so the keyboard's place passes to the one with its key or link.
 * @param {() => void} redraw
 */
function keepingFocus(redraw) {
  const focused = document.activeElement;
  const scope = focused?.closest("dialog, .standings") ?? document;
  redraw();
  if (!focused || focused.isConnected) return;
  const name = focused.hasAttribute("data-key") ? "data-key" : "href";
  focusTwin(scope, name, focused.getAttribute(name) ?? "");
}

/**
 * @param {ParentNode} scope
 * @param {string} attribute
 * @param {string} value
 */
function focusTwin(scope, attribute, value) {
  const twin = scope.querySelector(`[${attribute}="${CSS.escape(value)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}
