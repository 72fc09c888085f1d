/** /challenges: making a challenge, and the visitor's own. */

import { post } from "../api.js";
import { loadModes } from "../catalog.js";
import { navigate } from "../router.js";
import { currentSession, loginPath } from "../session.js";
import { field, form, select } from "../ui/forms.js";
import { heading, playerLink, userText, when } from "../ui/labels.js";
import { pagedList } from "../ui/paged-list.js";
import { empty } from "../ui/states.js";
import { html, show } from "../view.js";
import { headline, ownSide, pagePath } from "./shapes.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Challenge } from "./shapes.js" */

const LEDE =
  "Send a link. You each play one game on the same secret pieces, whenever you like within three days. No rating is at stake.";

/** @type {import("../router.js").Mount} */
export async function mount(root, { query, signal }) {
  const modes = (await loadModes()).filter((mode) => !mode.puzzle);
  const content = currentSession()
    ? [newChallenge(modes, query.get("mode")), own(modes)]
    : logInFirst();
  const title = heading("Unrated", "Challenge a friend", LEDE);
  show(root, html`<div class="stack challenges">${title}${content}</div>`, signal);
}

function logInFirst() {
  return empty(
    "Log in to make a challenge",
    "Your friend needs an account too, and can make one from the link.",
    html`<div class="row">
      <a class="button primary" href=${loginPath("signup")}>Sign up</a>
      <a class="button" href=${loginPath()}>Log in</a>
    </div>`,
  );
}

/** @param {Mode[]} modes @param {string | null} chosen */
function newChallenge(modes, chosen) {
  /** @param {Record<string, string>} values */
  const submit = async ({ mode }) => navigate(pagePath(await post("/challenges", { mode })));
  const options = modes.map(({ id, name }) => [id, name]);
  return html`<div class="challenge-box">
    ${form({ action: "Make a link", submit }, field("Mode", select({ name: "mode" }, options, chosen)))}
  </div>`;
}

/** @param {Mode[]} modes */
function own(modes) {
  /** @param {Challenge} challenge */
  const opponent = (challenge) => {
    const other = challenge.sides.find((side) => side !== ownSide(challenge));
    return other ? playerLink(other.player) : "–";
  };
  /** @type {import("../ui/table.js").Column<Challenge>[]} */
  const columns = [
    {
      title: "Challenge",
      cell: (one) => html`<a href=${pagePath(one)}>${userText(headline(one))}</a>`,
    },
    { title: "Mode", cell: (one) => modes.find(({ id }) => id === one.mode)?.name ?? one.mode },
    { title: "Against", cell: opponent },
    { title: "Made", kind: "end wide-only muted", cell: (one) => when(one.created_at) },
  ];
  return pagedList({
    what: "challenges",
    path: "/challenges",
    query: {},
    layout: { label: "Your challenges", columns },
    whenEmpty: () => empty("No challenges yet", "Those that you make or accept are listed here."),
  });
}
