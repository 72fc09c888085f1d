/** Making a ruling. A dry run first shows what else it would change. */

import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, request } from "../../api.js";
import { formatCode, formatCount } from "../../format.js";
import { closeButton, form } from "../../ui/forms.js";
import { nameOf, userText } from "../../ui/labels.js";
import { useTask } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { noteOf, openPrompt } from "../prompts.js";
import { matchName } from "./wording.js";

/** @import { Match } from "../../tournaments/shapes.js" */
/** @import { Child } from "../../view.js" */
/** @import { Ruling } from "./rulings.js" */
/**
 * @typedef {object} Effects
 * @property {Match[]} discarded
 * @property {number[]} unpaired
 * @property {number[]} voided_games
 * @property {Match[]} decided
 * @property {number} unrated
 * @property {{name: string}[]} started_stages
 * @property {string | null} version
 *
 * @typedef {object} Props
 * @property {Ruling} ruling
 * @property {string} [version] The match's, as it is now.
 * @property {() => void} onBack
 * @property {() => void} onDone
 */

/** @type {Record<string, (detail: string) => string>} */
const SECOND_THOUGHTS = {
  match_changed: (detail) => `Nothing was changed: ${detail}. Check it, and press again to go on`,
  downstream_played: () =>
    "Nothing was changed: later play would be lost. Read what would go, and press again to go on",
};

/** @param {Ruling} ruling */
export function openRuling(ruling) {
  openPrompt(ruling.title, (close) => RulingForm({ ruling, onBack: close, onDone: close }));
}

export const RulingForm = component((/** @type {Props} */ { ruling, version, onBack, onDone }) => {
  const { method, path, body: bodyOf = () => ({}) } = ruling;
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  // What the organiser has seen stays as it is until a refusal has told them of any change.
  const [seen, setSeen] = useState({ version });
  const [draft, setDraft] = useState("null");
  const [effects, setEffects] = useState(/** @type {Effects | null} */ (null));
  const latest = useRef(version);
  latest.current = version;

  function readDraft() {
    const values = new FormData(holder.current?.querySelector("form") ?? undefined);
    const texts = Object.fromEntries([...values].map(([name, value]) => [name, String(value)]));
    setDraft(JSON.stringify(bodyOf(texts)));
  }
  useEffect(() => {
    readDraft();
    const first = holder.current?.querySelector("select, input");
    if (first instanceof HTMLElement) first.focus();
  }, []);

  useTask(
    async (signal) => {
      setEffects(null);
      if (draft === "null") return;
      const body = { ...JSON.parse(draft), reason: "Dry run" };
      const query = { dry_run: true, version: seen.version };
      // The real request meets the same refusal, and shows it in its place.
      const answer = await request(method, path, { body, query, signal }).catch(() => null);
      if (answer) setEffects(answer.effects);
    },
    [draft, seen],
  );

  // On a phone, what would go and the button that confirms it begin below the dialog's edge.
  useEffect(() => void holder.current?.scrollIntoView({ block: "nearest" }), [effects]);

  const losses = effects?.discarded.length ?? 0;
  /** @param {Record<string, string>} values */
  async function submit(values) {
    const query = { version: effects?.version ?? seen.version, cascade: losses > 0 || null };
    try {
      await request(method, path, { body: { ...bodyOf(values), ...noteOf(values) }, query });
    } catch (error) {
      if (!(error instanceof ApiError && error.code in SECOND_THOUGHTS)) throw error;
      setSeen({ version: latest.current });
      throw new ApiError(error.status, error.code, SECOND_THOUGHTS[error.code](error.detail));
    }
    onDone();
  }

  const options = {
    action: losses
      ? `${ruling.title} and discard ${formatCount(losses, "match", "matches")}`
      : ruling.title,
    tone: losses ? "danger" : ruling.tone,
    beside: closeButton(onBack, "Back"),
    submit,
  };
  const hasChanged = version !== seen.version;
  return html`<div ref=${holder} onInput=${readDraft}>
    ${form(
      options,
      ...ruling.fields,
      hasChanged &&
        html`<p class="notice warn" role="status">This match has changed since you began.</p>`,
      html`<div class="effects" aria-live="polite">${effects && consequences(effects)}</div>`,
    )}
  </div>`;
});

/** @param {Effects} effects */
function consequences({ discarded, unpaired, voided_games, decided, unrated, started_stages }) {
  /** @type {Child[]} */
  const lines = [
    ...discarded.map((match) => html`<b>Discards</b> ${matchName(match)}, ${playIn(match)}.`),
    voided_games.length > 0 && `Voids ${numbered("game", "games", voided_games)} of this match.`,
    unpaired.length > 0 && `Changes who plays in ${numbered("match", "matches", unpaired)}.`,
    ...decided.map((match) => html`<b>Decides</b> ${matchName(match)}, ${playIn(match)}.`),
    unrated > 0 && `Takes ${formatCount(unrated, "result")} out of the ratings.`,
    ...started_stages.map(
      ({ name }) => html`${userText(name)} has started from these standings, and will not follow.`,
    ),
  ].filter(Boolean);
  return (
    lines.length > 0 &&
    html`<ul class="notice ${discarded.length ? "bad" : "info"}" aria-label="What else would change">
      ${lines.map((line) => html`<li>${line}</li>`)}
    </ul>`
  );
}

/** @param {Match} match */
function playIn({ status, winner, sides, games, decided_by }) {
  const score = sides.map(({ wins }) => wins).join("–");
  if (status !== "finished") return `in play at ${score}`;
  const manner = decided_by === "games" || games.length ? score : formatCode(decided_by ?? "");
  return `won by ${winner ? nameOf(winner) : "nobody"} (${manner.toLowerCase()})`;
}

/** @type {(noun: string, plural: string, numbers: number[]) => string} */
const numbered = (noun, plural, numbers) =>
  `${numbers.length > 1 ? plural : noun} ${numbers.join(", ")}`;
