/** /challenges/ID: the link that is sent. It invites, and later shows who won. */

import { useState } from "preact/hooks";
import { get, request, url, withQuery } from "../api.js";
import { loadMode } from "../catalog.js";
import { pollWhileVisible } from "../polling.js";
import { navigate, setTitle } from "../router.js";
import { currentSession, loginPath } from "../session.js";
import { actionButton, field } from "../ui/forms.js";
import { badge, heading, localTime, playerLink, rankedFigure, userText } from "../ui/labels.js";
import { toast, useTask } from "../ui/states.js";
import { classes, component, html, show } from "../view.js";
import { canPlay, headline, ownSide, pagePath, playPath } from "./shapes.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Challenge, Side } from "./shapes.js" */

const STATES = {
  to_play: "Has not played yet",
  playing: "Playing",
  played: "Played",
  missed: "Did not play in time",
};

/** @type {import("../router.js").Mount} */
export async function mount(root, { params, signal }) {
  const first = await get(url`/challenges/${params.id}`, { signal });
  const mode = await loadMode(first.mode);
  setTitle(`A ${mode.name} challenge`);
  show(root, Page({ first, mode }), signal);
}

const Page = component((/** @type {{first: Challenge, mode: Mode}} */ { first, mode }) => {
  const [challenge, setChallenge] = useState(first);
  const { status, sides, closes_at } = challenge;
  const isSettled = status === "finished" || status === "expired";
  useTask(
    (signal) =>
      isSettled ||
      pollWhileVisible(signal, async () =>
        setChallenge(await get(url`/challenges/${first.id}`, { signal })),
      ),
    [isSettled],
  );
  const lede =
    status === "open" &&
    html`One game each, on the same secret pieces, by ${localTime(closes_at)}. Replays open once both have played.`;
  const isInviting = status === "open" && sides.length === 1 && ownSide(challenge);
  return html`<div class="stack challenges" data-family=${mode.family}>
    ${heading(`${mode.name} · unrated challenge`, userText(headline(challenge)), lede)}
    ${isInviting && invitation(challenge)}
    <div class="challenge-sides">
      ${sideCard(sides[0], challenge, mode)}
      <span class="eyebrow">vs</span>
      ${sides[1] ? sideCard(sides[1], challenge, mode) : emptySide(challenge)}
    </div>
    <div class="row">
      ${playButtons(challenge)}
      ${replayLink(challenge)}
      ${(ownSide(challenge) || !canPlay(challenge)) && anotherLink(challenge)}
      ${isInviting && withdrawButton(challenge)}
    </div>
  </div>`;
});

/** @param {Side} side @param {Challenge} challenge @param {Mode} mode */
function sideCard({ player, state, banned, run }, { winner }, mode) {
  const hasWon = winner?.id === player.id;
  return html`<section class=${classes("challenge-box", hasWon && "won")}>
    <h2>${playerLink(player)}</h2>
    <p class="challenge-figure figure">${run ? rankedFigure(mode, run) : "–"}</p>
    <p class="muted">${hasWon ? badge("winner", "good") : STATES[state]}</p>
    ${banned && html`<p class="muted">A banned player cannot win.</p>`}
    ${run?.not_counted && html`<p class="muted">This run does not count. ${run.not_counted.detail}</p>`}
  </section>`;
}

/** @param {Challenge} challenge */
function emptySide(challenge) {
  const isOffered = canPlay(challenge) && !ownSide(challenge);
  return html`<section class="challenge-box open">
    <h2>${isOffered ? "You?" : "A friend"}</h2>
    <p class="challenge-figure figure">–</p>
    <p class="muted">${challenge.status === "open" ? "The first to play from this link" : "Nobody came"}</p>
  </section>`;
}

/** @param {Challenge} challenge */
function invitation(challenge) {
  const link = location.origin + pagePath(challenge);
  /** @param {FocusEvent & {currentTarget: HTMLInputElement}} event */
  const selectAll = ({ currentTarget }) => currentTarget.select();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      toast("The link is on your clipboard.");
    } catch {
      toast("This browser does not allow that. Select the link and copy it.", "warn");
    }
  };
  return html`<div class="challenge-box challenge-link">
    ${field("Send this link to one friend", html`<input readonly value=${link} onFocus=${selectAll} />`)}
    <button type="button" onClick=${copy}>Copy link</button>
  </div>`;
}

/** @param {Challenge} challenge */
function playButtons(challenge) {
  if (!canPlay(challenge)) return null;
  if (!currentSession()) {
    return html`<a class="button primary" href=${loginPath("signup")}>Sign up to play</a>
      <a class="button" href=${loginPath()}>Log in to play</a>`;
  }
  const label = ownSide(challenge)?.state === "playing" ? "Back to your game" : "Play your game";
  return html`<a class="button primary" href=${playPath(challenge)}>${label}</a>`;
}

/** While it is open, a player can see only their own. @param {Challenge} challenge */
function replayLink(challenge) {
  const sides = challenge.status === "open" ? [ownSide(challenge)] : challenge.sides;
  const [one, other] = sides.flatMap((side) => side?.run?.run_id ?? []);
  if (other)
    return html`<a class="button primary" href=${url`/watch/${one}/${other}`}>Watch side by side</a>`;
  return one && html`<a class="button" href=${url`/watch/${one}`}>Watch the replay</a>`;
}

/** @param {Challenge} challenge */
function anotherLink(challenge) {
  const own = challenge.status === "finished" ? "Rematch" : "Your challenges";
  const href = withQuery("/challenges", { mode: challenge.mode });
  return html`<a class="button" href=${href}>${ownSide(challenge) ? own : "Challenge a friend"}</a>`;
}

/** @param {Challenge} challenge */
function withdrawButton({ id }) {
  return actionButton({ class: "quiet" }, "Withdraw", async () => {
    await request("DELETE", url`/challenges/${id}`);
    navigate("/challenges", { replace: true });
  });
}
