/** The players whom the visitor follows, and the button that changes that. */

import { useState } from "preact/hooks";
import { getAll, request, url } from "../api.js";
import { currentSession } from "../session.js";
import { classes, component } from "../view.js";
import { actionButton } from "./forms.js";
import { isDeleted } from "./labels.js";

/** @import { Player } from "./labels.js" */

/**
 * The ids of those whom the visitor follows, or null for a guest or if they cannot be fetched: a
 * page is worth showing without its follow buttons.
 * @param {AbortSignal} signal
 * @returns {Promise<Set<string> | null>}
 */
export async function loadFollowed(signal) {
  if (!currentSession()) return null;
  const players = await getAll("/accounts/me/following", { signal }).catch(() => null);
  return players && new Set(players.map(({ id }) => id));
}

/**
 * @param {Player} player
 * @param {Set<string> | null} followed The button keeps it up to date.
 */
export function followButton(player, followed) {
  if (!followed || player.id === currentSession()?.id || isDeleted(player)) return null;
  return FollowButton({ key: player.id, player, followed });
}

const FollowButton = component(
  (/** @type {{player: Player, followed: Set<string>}} */ { player, followed }) => {
    const [isFollowed, setFollowed] = useState(followed.has(player.id));
    const text = isFollowed ? "Unfollow" : "Follow";
    const attributes = {
      class: classes("small follow", isFollowed && "quiet"),
      "aria-label": `${text} ${player.username}`,
    };
    return actionButton(attributes, text, async () => {
      await request(isFollowed ? "DELETE" : "PUT", url`/accounts/me/following/${player.username}`);
      followed[isFollowed ? "delete" : "add"](player.id);
      setFollowed(!isFollowed);
    });
  },
);
