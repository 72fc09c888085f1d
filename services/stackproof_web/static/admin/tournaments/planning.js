/** Creating, copying and editing a tournament. */

import { useEffect, useState } from "preact/hooks";
import { get, post, request, url } from "../../api.js";
import { navigate, pageMemory } from "../../router.js";
import { DEFAULT_FORMAT } from "../../tournaments/formats.js";
import { field, form } from "../../ui/forms.js";
import { heading, userText } from "../../ui/labels.js";
import { loaded } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { useOverwriteGuard } from "../overwriting.js";
import { useIdempotencyKey } from "../prompts.js";
import { SettingsPreview } from "./preview.js";
import { bodyOf, textsOf } from "./settings.js";
import { fetchCatalogue, settingsFields } from "./settings-form.js";

/** @import { Tournament } from "../../tournaments/shapes.js" */
/** @import { Texts } from "./settings.js" */
/** @import { Catalogue } from "./settings-form.js" */

const DEFAULTS = { mode: "sprint", format: DEFAULT_FORMAT, division: "open", rated: true };
const NOT_COPIED = { starts_at: null, closes_at: null, repeat: null, from: null };

/**
 * `?copy=ID` starts from an earlier tournament, and `?season=ID` puts it in a season.
 * @type {import("../sections.js").View}
 */
export async function newTournament({ query, signal }) {
  const copied = query.get("copy");
  const saved = copied
    ? { ...(await get(url`/tournaments/${copied}`, { signal })), ...NOT_COPIED }
    : { ...DEFAULTS, season: query.get("season") };
  return NewTournament({ saved, catalogue: await fetchCatalogue({ ...saved, id: null }, signal) });
}

/** @typedef {{saved: Record<string, any>, catalogue: Catalogue}} Props */
const NewTournament = component((/** @type {Props} */ { saved, catalogue }) => {
  const { edits, ...filling } = useFilling(saved, catalogue);
  const headers = useIdempotencyKey();

  /** @param {Record<string, string>} values */
  async function submit(values) {
    const { texts } = filling;
    const filled = Object.keys(texts).filter((name) => texts[name] || name in edits);
    const body = bodyOf(texts, saved.id ? Object.keys(edits) : filled, saved);
    const created = await (saved.id
      ? post(
          url`/admin/tournaments/${saved.id}/copy`,
          { ...body, with_entrants: "with_entrants" in values },
          { headers },
        )
      : post("/admin/tournaments", body, { headers }));
    navigate(url`/admin/tournaments/${created.id}`, { replace: true });
  }

  const title = saved.id ? ["Copy of ", userText(saved.name)] : "New tournament";
  const withEntrants = html`<input type="checkbox" name="with_entrants" />`;
  return html`${heading("Console", title, "Everything can be changed until it starts.")}
    <div class="columns planning">
      <div class="panel">
        ${form(
          { action: "Create tournament", submit },
          settingsFields(filling),
          saved.entrant_count > 0 && field("Enter the same players", withEntrants),
        )}
      </div>
      ${SettingsPreview({ texts: filling.texts, saved })}
    </div>`;
});

/** @param {{tournament: Tournament}} scene */
export function settingsTab({ tournament }) {
  return loaded(
    "the settings",
    [],
    (signal) => fetchCatalogue(tournament, signal),
    (catalogue) => Editor({ live: tournament, catalogue }),
  );
}

/** Only the fields that were edited are sent, so a colleague's changes to the others stand. */
const Editor = component((/** @type {{live: Tournament, catalogue: Catalogue}} */ props) => {
  const { live, catalogue } = props;
  // The answer to a save is shown until the feed brings the same.
  const [answer, setAnswer] = useState({ over: live, tournament: live });
  const saved = answer.over === live ? answer.tournament : live;
  const { edits, reset, ...filling } = useFilling(saved, catalogue);
  const guard = useOverwriteGuard();
  /** @type {typeof filling.edit} */
  function edit(name, text) {
    guard.noteEdit(name, textsOf(saved, {}, catalogue.formats)[name] ?? "");
    filling.edit(name, text);
  }

  async function submit() {
    guard.check(edits, textsOf(await get(url`/tournaments/${live.id}`), {}, catalogue.formats));
    const body = bodyOf(filling.texts, Object.keys(edits), saved);
    const tournament = await request("PATCH", url`/admin/tournaments/${live.id}`, { body });
    setAnswer({ over: live, tournament });
    reset();
    guard.reset();
    return "Saved.";
  }

  const isLimited = live.status !== "registration";
  return html`<div class="columns planning">
    <div class="panel">
      ${form(
        { action: "Save settings", submit },
        isLimited && html`<p class="muted">These are the settings that can still change.</p>`,
        settingsFields({ ...filling, edit, editable: live.editable }),
      )}
    </div>
    ${!isLimited && SettingsPreview({ texts: filling.texts, saved })}
  </div>`;
});

/** @type {(saved: Props["saved"], catalogue: Catalogue) => import("./settings-form.js").Filling & {edits: Texts, reset: () => void}} */
function useFilling(saved, catalogue) {
  const [edits, setEdits] = useState(/** @type {Texts} */ (pageMemory().get("edits") ?? {}));
  // Back returns to the form as it was left.
  useEffect(() => void pageMemory().set("edits", edits), [edits]);
  return {
    catalogue,
    edits,
    texts: textsOf(saved, edits, catalogue.formats),
    edit: (name, text) => setEdits((before) => ({ ...before, [name]: text })),
    reset: () => setEdits({}),
  };
}
