/** One tournament, which redraws itself as it is played. */

import { url } from "../api.js";
import { loadMode } from "../catalog.js";
import { fill, h } from "../dom.js";
import { setTitle } from "../router.js";
import { currentSession, onSessionChange } from "../session.js";
import { closeButton, openDialog, select } from "../ui/forms.js";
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

/** @type {import("../routes.js").Mount} */
export async function mount(root, { params, signal }) {
  const first = await fetchSnapshot(params.id, signal);
  const mode = await loadMode(first.tournament.mode);
  if (signal.aborted) return;

  /** @type {Scene} */
  const scene = { ...first, mode, followed: currentSession()?.id, openMatch };
  const head = h("div", { class: "stack" });
  const ticker = h("p", { class: "ticker", role: "status" }, "Updates by itself");
  const tools = h("div", { class: "row" });
  const play = isElimination(first.tournament) ? bracketView() : roundsView();
  const standings = standingsView();
  const details = h("div", { class: "stack" });
  let openId = "";
  let news = "Updates by itself";

  /** @param {Partial<Scene>} changes */
  function update(changes) {
    Object.assign(scene, changes);
    keepingFocus(() => {
      fill(
        head,
        summary(scene),
        entryPanel(scene, (tournament) => update({ tournament })),
      );
      // Replacing a select would close it under the hand of someone who is choosing.
      if (!tools.contains(document.activeElement))
        fill(
          tools,
          toolbar(scene, (followed) => update({ followed })),
        );
      play.element.hidden = !scene.matches.length;
      play.update(scene);
      standings.update(scene);
      const match = scene.matches.find(({ id }) => id === openId);
      fill(details, match ? matchDetails(match, mode) : "This match is no longer in the bracket.");
    });
  }

  /** @param {string} id */
  function openMatch(id) {
    openId = id;
    update({});
    const title = `Match ${scene.matches.find((match) => match.id === id)?.number}`;
    const dialog = openDialog(title, (close) => [
      details,
      h("div", null, closeButton(close, "Close")),
    ]);
    dialog.classList.add("match-dialog");
    dialog.addEventListener("close", () => focusKey(id));
  }

  setTitle(first.tournament.name);
  root.classList.add("stack", "tournament");
  root.dataset.family = mode.family;
  const body = isElimination(first.tournament) ? [play, standings] : [standings, play];
  fill(
    root,
    head,
    h("div", { class: "row spread" }, ticker, tools),
    body.map((view) => view.element),
  );
  update({});
  onSessionChange(() => update({}), signal);
  follow(first, signal, {
    onChange(snapshot, events) {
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
 * @param {Scene} scene
 * @param {(playerId: string) => void} onFollow
 */
function toolbar({ tournament, matches, followed }, onFollow) {
  if (!tournament.started_at) return null;
  const players = tournament.standings
    .map(({ player }) => [player.id, player.username])
    .sort((a, b) => a[1].localeCompare(b[1]));
  const picker = select(
    { "aria-label": "Follow a player" },
    [["", "Follow a player"], ...players],
    followed,
  );
  picker.addEventListener("change", () => onFollow(picker.value));
  /** @type {(name: string, text: string) => HTMLElement} */
  const sheet = (name, text) =>
    h(
      "a",
      {
        class: "button quiet small",
        href: url`/api/v1/tournaments/${tournament.id}/${name}.csv`,
        download: "",
      },
      text,
    );
  return [
    sheet("standings", "Standings CSV"),
    matches.length > 0 && sheet("matches", "Matches CSV"),
    picker,
  ];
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
  const twin = scope.querySelector(`[${name}="${CSS.escape(focused.getAttribute(name) ?? "")}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {string} key */
function focusKey(key) {
  const card = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (card instanceof HTMLElement) card.focus({ preventScroll: true });
}
