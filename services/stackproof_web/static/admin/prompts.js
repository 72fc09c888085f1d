/** Dialogs that ask before staff act. */

import { useMemo } from "preact/hooks";
import { closeButton, field, form, openDialog } from "../ui/forms.js";
import { html } from "../view.js";

/** @import { Child } from "../view.js" */

/**
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openPrompt(title, content) {
  // Otherwise a double click on the button that opens it would close it again.
  openDialog(title, content).setAttribute("closedby", "closerequest");
}

/**
 * A form in a dialog, which stays open with what was typed until `submit` succeeds.
 * @param {string} title
 * @param {{action: string, tone?: string, submit: (values: Record<string, string>) => Promise<unknown>}} options
 * @param {...Child} fields
 */
export function ask(title, { action, tone, submit }, ...fields) {
  openPrompt(title, (close) =>
    form(
      { action, tone, beside: closeButton(close), submit: (values) => submit(values).then(close) },
      ...fields,
    ),
  );
}

/** @param {string} hint Who will read it. */
export function reasonField(hint, { isOptional = false } = {}) {
  const control = html`<input name="reason" autocomplete="off" required=${!isOptional} />`;
  return field(isOptional ? "Reason (optional)" : "Reason", control, hint);
}

export function noteField() {
  return reasonField("For the log.", { isOptional: true });
}

/**
 * The body of a request whose reason may be left blank.
 * @param {Record<string, string>} values
 */
export function noteOf({ reason }) {
  return { reason: reason.trim() || null };
}

/**
 * A button that opens a dialog, or changes only what is shown.
 * @param {Child} text
 * @param {() => void} press
 * @param {Record<string, unknown>} [attributes]
 */
export function button(text, press, attributes) {
  return html`<button type="button" ...${attributes} onClick=${press}>${text}</button>`;
}

/** The header with which a form creates one thing, however often its answer is lost. */
export function useIdempotencyKey() {
  // crypto.randomUUID needs HTTPS, which a hall's own network may lack.
  return useMemo(() => {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return { "Idempotency-Key": key };
  }, []);
}
