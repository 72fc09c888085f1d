/** How the console shows an account. */

import { url } from "../../api.js";
import { badge, botBadge, isDeleted, userText } from "../../ui/labels.js";
import { html } from "../../view.js";

/** @typedef {import("../../account/page.js").Account} Account */

/**
 * A link to the player's page in the console.
 * @param {{username: string, bot?: boolean}} named
 */
export function staffLink(named) {
  const player = { id: "", ...named };
  if (isDeleted(player)) return html`<span class="muted">Deleted player</span>`;
  return html`<span>
    <a class="player" href=${url`/admin/players/${player.username}`}>${userText(player.username)}</a>
    ${botBadge(player)}
  </span>`;
}

/** @param {Account} account */
export function accountBadges({ roles, banned }) {
  return [roles.map((role) => badge(role, "info")), banned && badge("banned", "bad")];
}
