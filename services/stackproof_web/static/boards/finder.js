/** Going to a player's place on a board, from any part of their name. */

import { useRef, useState } from "preact/hooks";
import { get, url } from "../api.js";
import { currentSession } from "../session.js";
import { actionButton } from "../ui/forms.js";
import { playerName, userText } from "../ui/labels.js";
import { explain, toast } from "../ui/states.js";
import { component, html } from "../view.js";

/** @import { Player } from "../ui/labels.js" */
/** @import { Filters } from "./filters.js" */
/** @typedef {Player & {country: string | null}} Profile */
/** @typedef {{text: string, entries: Profile[], next: string | null}} Search */

const MOST_CANDIDATES = 10;

/** @typedef {{filters: Filters, change: (changes: Filters) => void}} Props */
export const Finder = component((/** @type {Props} */ { filters, change }) => {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [search, setSearch] = useState(/** @type {Search | null} */ (null));
  const session = currentSession();

  /** @param {Filters} changes */
  function go(changes) {
    if (input.current) input.current.value = changes.around;
    setSearch(null);
    change(changes);
  }

  /** Filters that would leave the player out are changed too. @param {Profile} player */
  function goTo({ username, bot, country }) {
    const division = bot ? "bot" : "";
    go({ around: username, division, country: filters.country === country ? filters.country : "" });
  }

  async function find() {
    const text = input.current?.value.trim().replace(/^@/, "");
    if (!text) return go({ around: "" });
    /** @type {Search} */
    const found = await get("/players", { query: { q: text, limit: MOST_CANDIDATES } });
    const [first] = found.entries;
    const isExact = first?.username.toLowerCase() === text.toLowerCase();
    if (isExact || found.entries.length === 1) goTo(first);
    else setSearch({ ...found, text });
  }

  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    find().catch((error) => toast(explain(error), "bad"));
  }

  const aroundMe = async () => goTo(await get(url`/players/${session?.username ?? ""}`));
  return html`<form class="row board-finder" role="search" onSubmit=${onSubmit}>
      <input type="search" ref=${input} defaultValue=${filters.around} placeholder="Find a player"
        aria-label="Find a player" autocapitalize="none" spellcheck=${false} />
      <button>Find</button>
      <button type="button" onClick=${() => go({ around: "" })}>Top</button>
      ${session && actionButton({}, "Around me", aroundMe)}
    </form>
    <div class="row board-candidates" role="status">${search && candidates(search, goTo)}</div>`;
});

/**
 * @param {Search} search
 * @param {(player: Profile) => void} choose
 */
function candidates({ text, entries, next }, choose) {
  if (!entries.length) return html`<p class="muted">No name contains “${userText(text)}”.</p>`;
  const buttons = entries.map(
    (player) =>
      html`<button type="button" class="small" onClick=${() => choose(player)}>${playerName(player)}</button>`,
  );
  return [buttons, next && html`<p class="muted">Type more of the name to see others.</p>`];
}
