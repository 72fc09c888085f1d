/** /import: drop TETR.IO and Jstris replay files, and see each one's verdict. */

import { useEffect, useState } from "preact/hooks";
import { url } from "../api.js";
import { loadAllModes } from "../catalog.js";
import { formatCount, formatOrdinal, formatSentence } from "../format.js";
import { showPage } from "../router.js";
import { currentSession, loginPath, onSessionChange } from "../session.js";
import { field, form } from "../ui/forms.js";
import {
  badge,
  heading,
  IMPORT_NOTICE,
  rankedFigure,
  userText,
  verdictBadge,
  watchLink,
} from "../ui/labels.js";
import { empty, explain } from "../ui/states.js";
import { classes, component, html, show } from "../view.js";
import { isOver, Uploads } from "./uploads.js";

/** @import { Mode } from "../catalog.js" */
/** @import { Upload } from "./uploads.js" */

/** @type {import("../router.js").Mount} */
export async function mount(root, { signal }) {
  const modes = (await loadAllModes()).filter((mode) => mode.imported);
  onSessionChange(showPage, signal);
  const lede =
    "Each file is played again from its keys, under the rules of the game that it is from.";
  const boards = modes.map(
    ({ id, name }) => html`<a class="button" href=${url`/leaderboards/${id}`}>${name} board</a>`,
  );
  const page = html`<div class="stack">
    ${heading("Import", "Your TETR.IO and Jstris replays", lede)}
    ${currentSession() ? Importer({ modes, signal }) : logInFirst()}
    <p class="muted">${IMPORT_NOTICE}</p>
    <div class="row">${boards}</div>
  </div>`;
  show(root, page, signal);
}

function logInFirst() {
  const actions = html`<div class="row">
    <a class="button primary" href=${loginPath("signup")}>Sign up</a>
    <a class="button" href=${loginPath()}>Log in</a>
  </div>`;
  const advice = "An imported game is ranked under your name.";
  return html`<div class="panel">${empty("Log in to import replays", advice, actions)}</div>`;
}

const Importer = component((/** @type {{modes: Mode[], signal: AbortSignal}} */ props) => {
  const [list, setList] = useState(/** @type {Upload[]} */ ([]));
  const [uploads] = useState(() => new Uploads(setList, props.signal));
  const isDragging = useDroppedFiles((files) => uploads.add(files));

  /** @param {{currentTarget: HTMLInputElement}} event */
  function choose({ currentTarget: input }) {
    uploads.add([...(input.files ?? [])]);
    input.value = "";
  }
  const paste = form(
    {
      action: "Import text",
      async submit({ replay }, element) {
        uploads.add([new File([replay], "Pasted text")]);
        element.reset();
      },
    },
    field("Jstris replay", html`<textarea name="replay" rows="3" required spellcheck=${false} />`),
  );
  return html`
    <label class=${classes("drop-zone", isDragging && "dragging")}>
      <b>Drop replay files here</b>
      <span class="muted">TETR.IO 40 LINES (.ttr) or Jstris 40-line Sprint, as many as you like</span>
      <span class="button primary">Choose files</span>
      <input type="file" multiple class="visually-hidden" aria-label="Choose files" onChange=${choose} />
    </label>
    <details class="panel"><summary>Paste a Jstris replay as text</summary>${paste}</details>
    ${list.length > 0 && progress(list)}
    <ul class="imports" aria-label="Imported files">
      ${list.map((upload) => uploadRow(upload, props.modes, () => uploads.retry(upload)))}
    </ul>`;
});

/**
 * Takes files dropped anywhere on the page, since the browser would open one that missed the box.
 * @param {(files: File[]) => void} take
 * @returns {boolean} whether files are being dragged over the page
 */
function useDroppedFiles(take) {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    /** @param {DragEvent} event */
    function onDrag(event) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") take([...event.dataTransfer.files]);
    }
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      window.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}

/** @param {Upload[]} list */
function progress(list) {
  const done = list.filter(isOver).length;
  const verified = list.filter(({ record }) => record?.status === "verified").length;
  const text =
    done < list.length
      ? `${done} of ${formatCount(list.length, "file")} done. Keep this page open.`
      : `${verified} of ${formatCount(list.length, "file")} verified.`;
  return html`<p class="row" role="status">
    ${done < list.length && html`<progress value=${done} max=${list.length} />`}${text}
  </p>`;
}

/** @param {Upload} upload @param {Mode[]} modes @param {() => void} retry */
function uploadRow({ id, file, record, error, canRetry }, modes, retry) {
  const mode = modes.find((each) => each.id === record?.mode);
  const cause = error ? explain(error) : record?.reason && formatSentence(record.reason.detail);
  const facts = mode &&
    record.status === "verified" && [
      html`<b class="figure">${rankedFigure(mode, record)}</b>`,
      ` · ${mode.name} · ${formatCount(record.result.pieces, "piece")}`,
      record.personal_best && ` · personal best, ${formatOrdinal(record.rank)}`,
    ];
  const refusal = error && badge(canRetry ? "not sent" : "refused", "bad");
  return html`<li key=${id}>
    <div>
      <p class="row tight">
        ${userText(file.name)}${refusal || (record ? verdictBadge(record) : badge("sending", "info"))}
      </p>
      <p class="muted">${cause || facts}</p>
    </div>
    ${record?.result && watchLink(record.id, file.name)}
    ${canRetry && html`<button type="button" class="small" onClick=${retry}>Try again</button>`}
  </li>`;
}
