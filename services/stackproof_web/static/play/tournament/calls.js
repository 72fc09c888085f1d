/** Tells a player, on whatever page, that their tournament game has begun or that something changed. */

import { url } from "../../api.js";
import { markedName, userText } from "../../ui/labels.js";
import { html, show } from "../../view.js";
import { sounds } from "../audio/sounds.js";
import { isOpenInAnotherTab, savedGames } from "../falling/saved-game.js";
import { hasBegun, isOnScreen, onUpdate, playPath, startFeed } from "./feed.js";
import { showUpClock } from "./situation.js";

/** @import { Entry, Notice } from "./feed.js" */

const NOTICE_MS = 20_000;
const MOST_TOURNAMENTS = 3;
/** The call itself gives these. */
const CALLING_TYPES = ["player_ready", "game_began"];
const TITLE_MARK = "● Your game · ";

const root = document.createElement("div");
/** @type {Entry[]} */
let entries = [];
/** @type {Notice[]} */
let notices = [];
let wasCalling = false;

export function startCalls() {
  root.id = "calls";
  document.querySelector(".masthead")?.before(root);
  onUpdate((update) => {
    entries = update.entries;
    const fresh = update.notices.filter(
      ({ type, tournament }) => !CALLING_TYPES.includes(type) && !isOnScreen(tournament.id),
    );
    // The latest news of a tournament replaces the earlier.
    const isCurrent = (/** @type {Notice} */ old) =>
      !fresh.some(({ tournament }) => tournament.id === old.tournament.id);
    notices = [...notices.filter(isCurrent), ...fresh];
    for (const notice of fresh) dismissOnceSeen(notice);
    draw();
  });
  // What is called depends on the page and on other tabs too.
  setInterval(() => entries.length + notices.length > 0 && draw(), 500);
  startFeed();
}

function draw() {
  const calls = entries.map(call).filter(Boolean);
  // A tournament's own screen says all that its news does.
  notices = notices.filter(({ tournament }) => !isOnScreen(tournament.id));
  const ids = [...new Set(notices.map(({ tournament }) => tournament.id))].slice(-MOST_TOURNAMENTS);
  const news = ids.map((id) => newsView(notices.filter(({ tournament }) => tournament.id === id)));
  show(root, [calls, news]);
  const isCalling = calls.length > 0;
  if (isCalling && !wasCalling) sounds.call();
  wasCalling = isCalling;
  const title = (isCalling ? TITLE_MARK : "") + document.title.replace(TITLE_MARK, "");
  if (document.title !== title) document.title = title;
}

/** @param {Entry} entry */
function call(entry) {
  const { tournament, phase } = entry;
  const path = playPath(tournament);
  const isPlayedElsewhere = savedGames().some(
    (game) => game.path === path && isOpenInAnotherTab(game),
  );
  if (isOnScreen(tournament.id) || isPlayedElsewhere) return null;
  const isOn = hasBegun(entry);
  const words = isOn ? "Your game has begun." : phase === "to_play" && opponentWaiting(entry);
  if (!words) return null;
  return html`<div class="call urgent" role="alert" key=${tournament.id + phase}>
    <p><b>${userText(tournament.name)}</b> ${words}</p>
    <a class="button primary small" href=${path}>${isOn ? "Play now" : "Go to your match"}</a>
  </div>`;
}

/** A tournament may have no show-up clock. @param {Entry} entry */
function opponentWaiting(entry) {
  const { match, opponent } = entry;
  const isReady = match?.sides.some((side) => side.ready && side.player?.id === opponent?.id);
  return (
    showUpClock(entry) ??
    (isReady && opponent && `${markedName(opponent)} is ready, and waiting for you.`)
  );
}

/** @param {Notice[]} news of one tournament */
function newsView(news) {
  const [{ id, tournament }] = news;
  const message = news.map((notice) => notice.message).join(" ");
  return html`<div class="call" role="status" key=${id}>
    <p><a href=${url`/tournaments/${tournament.id}`}>${userText(tournament.name)}</a> ${message}</p>
    <button type="button" class="small quiet" onClick=${() => dismiss(...news)}>Dismiss</button>
  </div>`;
}

/** @param {Notice} notice */
function dismissOnceSeen(notice) {
  const later = () => setTimeout(dismiss, NOTICE_MS, notice);
  if (document.hidden) document.addEventListener("visibilitychange", later, { once: true });
  else later();
}

/** @param {...Notice} seen */
function dismiss(...seen) {
  notices = notices.filter((notice) => !seen.includes(notice));
  draw();
}
