/** Racing a ghost. The player's own game has its own ticket and pieces, and ranks as any other. */

import { url, withQuery } from "../../api.js";
import { formatCount } from "../../format.js";
import { currentSession } from "../../session.js";
import { fellShort, nameOf, rankedFigure, userText } from "../../ui/labels.js";
import { explain } from "../../ui/states.js";
import { html } from "../../view.js";
import { button, linkButton } from "../cards.js";
import { Ghost } from "./ghost.js";
import { Reference } from "./reference.js";
import { openRunPicker } from "./rivals.js";

/** @import { Mode } from "../../catalog.js" */
/** @import { Result } from "../../engine/game.js" */
/** @import { Host } from "../falling/contest.js" */
/** @import { Verdict } from "../upload/verdict.js" */
/** @import { Choice } from "./rivals.js" */

/** @param {string} mode @param {Choice | null} [ghost] */
export function racePath(mode, ghost) {
  return withQuery(url`/play/${mode}`, { ghost });
}

/** @param {Mode} mode @param {boolean} isRacing */
export function ghostButton(mode, isRacing) {
  return button(isRacing ? "Change ghost" : "Race a ghost", () =>
    openRunPicker(mode, {
      title: "Race a ghost",
      advice:
        "It plays beside you, on your clock. You get fresh pieces, so your run is ranked as usual.",
      pathOf: (_, choice) => racePath(mode.id, choice),
      otherwise: isRacing && linkButton("No ghost", racePath(mode.id)),
    }),
  );
}

export class Race {
  #mode;
  #reference;
  /** @type {Ghost | null} */
  #ghost = null;

  /** @param {Mode} mode @param {Choice} choice */
  constructor(mode, choice) {
    this.#mode = mode;
    this.#reference = new Reference(mode, choice);
  }

  /** @param {Host} host */
  attach(host) {
    host.events.addEventListener("frame", () => {
      const [ghost, screen] = [this.#ghost, host.layout.screen.element];
      // A change of settings replaces the screen.
      if (ghost && ghost.element.parentElement !== screen) screen.append(ghost.element);
      ghost?.draw(host.attempt?.game);
    });
  }

  /** @param {AbortSignal} signal */
  async refresh(signal) {
    await this.#reference.refresh(signal);
    const { found } = this.#reference;
    if (!found || found.run === this.#ghost?.run) return;
    this.#ghost?.element.remove();
    const { player } = found.record;
    this.#ghost = new Ghost(found.run, player.id === currentSession()?.id ? "You" : nameOf(player));
  }

  /** For the card before a game. */
  introduction() {
    const { found, trouble } = this.#reference;
    if (!found) return trouble && html`<p class="notice warn">No ghost. ${explain(trouble)}</p>`;
    const figure = rankedFigure(this.#mode, { result: found.record.result, ranked_ms: null });
    return html`<p class="notice">Ghost: ${userText(nameOf(found.record.player))}, <b class="figure">${figure}</b></p>`;
  }

  /** For the card after a game. @param {Result} own @param {Verdict} verdict */
  outcome(own, verdict) {
    const record = this.#reference.found?.record;
    if (!record?.result) return null;
    const both = verdict.record && url`/watch/${verdict.record.id}/${record.id}`;
    return html`<p class="race-outcome">
      ${describeRace(this.#mode, own, record.result)} ${both && html`<a href=${both}>Side by side</a>`}
    </p>`;
  }
}

/** By the game's clock, which is what the ghost played to. @param {Mode} mode @param {Result} own @param {Result} ghost */
function describeRace(mode, own, ghost) {
  if (fellShort(mode, own)) return "You did not finish the race.";
  if (fellShort(mode, ghost)) return "You beat the ghost, which did not finish.";
  const isScore = mode.ranked_by === "score";
  const lead = isScore ? own.score - ghost.score : ghost.time_ms - own.time_ms;
  if (lead === 0) return "You tied with the ghost.";
  const size = Math.abs(lead);
  const margin = isScore ? formatCount(size, "point") : `${(size / 1000).toFixed(3)} s`;
  return lead > 0 ? `You beat the ghost by ${margin}.` : `The ghost won by ${margin}.`;
}
