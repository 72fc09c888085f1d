/** Entering pasted names or a sheet. A dry run first shows who would be left out, and why. */

import { useRef, useState } from "preact/hooks";
import { ApiError, post, url } from "../../api.js";
import { formatCount, formatSentence } from "../../format.js";
import { actionButton, field, form, select } from "../../ui/forms.js";
import { userText } from "../../ui/labels.js";
import { table } from "../../ui/table.js";
import { component, html } from "../../view.js";
import { namesOf } from "./wording.js";

/**
 * @typedef {{row: number, name: string, code: string, detail: string}} Skipped
 * @typedef {{added: {player: import("../../ui/labels.js").Player}[], skipped: Skipped[]}} Review
 * @typedef {{id: string, roster: import("./roster.js").Roster}} Props
 */

/** Cells copied from a spreadsheet, or lines under a heading. */
const PASTED_SHEET = /\S\t+\S|^\s*[^\n]*\b(user ?name|player|seed)\b[^\n]*\n\s*\S/i;

/** @type {import("../../ui/table.js").Layout<Skipped>} */
const SKIPPED = {
  label: "Left out",
  columns: [
    { title: "Row", kind: "narrow muted", cell: ({ row }) => row },
    {
      title: "Left out",
      cell: ({ name, detail }) =>
        html`<b>${userText(name)}</b><small class="remark">${formatSentence(withoutName(detail, name))}</small>`,
    },
  ],
};

/** The name stands above, and a sentence would change its first letter. @param {string} detail @param {string} name */
function withoutName(detail, name) {
  const subject = `${name} is `.toLowerCase();
  return detail.toLowerCase().startsWith(subject) ? detail.slice(subject.length) : detail;
}

export const AddEntrants = component((/** @type {Props} */ { id, roster }) => {
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  const [review, setReview] = useState(/** @type {Review | null} */ (null));
  const [columns, setColumns] = useState(/** @type {string[]} */ ([]));
  const [outcome, setOutcome] = useState("");
  const parts = () => {
    const element = /** @type {HTMLFormElement} */ (panel.current?.querySelector("form"));
    return { element, names: element.names, sheet: element.sheet };
  };

  /** @param {Record<string, string>} values */
  async function check({ names, column }) {
    const [file] = parts().sheet.files;
    const source = file ? "sheet" : "names";
    if (!file && !names.trim()) throw refusal("names", "type some names, or choose a sheet");
    const text = file ?? (PASTED_SHEET.test(names) && names);
    const options = {
      query: { dry_run: true, column },
      headers: text ? { "Content-Type": "text/csv" } : undefined,
    };
    const body = text ? new Blob([text]) : { usernames: namesIn(names) };
    try {
      setReview(await post(url`/admin/tournaments/${id}/entrants`, body, options));
    } catch (error) {
      if (!(error instanceof ApiError) || error.isTemporary) throw error;
      const offered = /give `column` as one of (.*)/.exec(error.detail)?.[1];
      if (!offered) throw refusal(source, error.detail.replace(/^(the CSV|usernames): /, ""));
      setColumns([...offered.matchAll(/"([^"]+)"/g)].map(([, heading]) => heading));
      throw refusal(source, "choose the column that has the usernames, and check again");
    }
  }

  /** @param {Review} reviewed */
  async function enter({ added, skipped }) {
    const usernames = added.map(({ player }) => player.username);
    await roster.send("POST", "/entrants", { usernames });
    const { names, sheet } = parts();
    // Whoever was left out stays in the box, to be corrected.
    const unknown = skipped.filter(({ code }) => code === "unknown_player");
    names.value = unknown.map(({ name }) => name).join("\n");
    sheet.value = "";
    names.focus();
    setReview(null);
    setColumns([]);
    setOutcome(`${formatCount(added.length, "player")} entered.`);
  }

  /** @param {{target: HTMLInputElement}} event */
  function onInput({ target }) {
    setReview(null);
    setOutcome("");
    if (target.name !== "column") setColumns([]);
    if (target.name === "names") parts().sheet.value = "";
    // After the redraw, which takes the last sheet's column out of the form.
    if (target.name === "sheet" && target.files?.length)
      setTimeout(() => parts().element.requestSubmit());
  }

  /** @param {DragEvent} event */
  function onDrop(event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const { sheet } = parts();
    sheet.files = event.dataTransfer.files;
    onInput({ target: sheet });
  }

  const headings = columns.map((heading) => [heading, heading]);
  return html`<section class="panel stack" aria-label="Add players" ref=${panel} onInput=${onInput}
    onDragOver=${(/** @type {DragEvent} */ event) => event.preventDefault()} onDrop=${onDrop}>
    <h2>Add players</h2>
    ${form(
      { action: "Check the list", tone: review ? "" : "primary", submit: check },
      field(
        "Usernames",
        html`<textarea name="names" rows="4" autocapitalize="off" spellcheck=${false} />`,
        "One a line or with commas, best seed first.",
      ),
      field(
        "Or a sheet",
        html`<input type="file" name="sheet" accept=".csv,.tsv,.txt" />`,
        "Saved as CSV, best with a column headed “username”. You can drop it here.",
      ),
      columns.length > 0 && field("Column of usernames", select({ name: "column" }, headings)),
    )}
    <div class="stack effects" aria-live="polite">
      ${review && reviewView(review, () => enter(review))}
      ${outcome && html`<p class="notice good">${outcome}</p>`}
    </div>
  </section>`;
});

/**
 * @param {Review} review
 * @param {() => Promise<void>} enter
 */
function reviewView({ added, skipped }, enter) {
  const count = formatCount(added.length, "player");
  const found = added.length
    ? `${count} can enter: ${namesOf(added.map(({ player }) => player))}.`
    : "Nobody on this list can enter.";
  return html`<p class="notice ${skipped.length ? "warn" : "good"}">
      ${found}${skipped.length > 0 && ` ${skipped.length} left out.`} Nothing is saved yet.
    </p>
    ${added.length > 0 && html`<div class="row">${actionButton({ class: "primary" }, `Enter ${count}`, enter)}</div>`}
    ${skipped.length > 0 && table(SKIPPED, skipped)}`;
}

/**
 * The names in a list as people type it, without its bullets or numbering.
 * @param {string} text
 */
function namesIn(text) {
  return text
    .split(/[\n,;]/)
    .map((name) => name.trim().replace(/^(\d+[.)]|[-*•])\s+/, ""))
    .filter(Boolean);
}

/** @type {(name: string, clause: string) => ApiError} */
const refusal = (name, clause) => new ApiError(422, "invalid", clause, null, { [name]: clause });
