/** Forms and buttons that call the server: one request at a time, with the answer in place. */

import { fill, h } from "../dom.js";
import { explain, toast } from "./states.js";

/** @import { Attributes, Child } from "../dom.js" */

let fieldCount = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  control.id = `field-${++fieldCount}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("small", { id: `${control.id}-hint` }, hint),
  );
}

/**
 * @param {Attributes} attributes
 * @param {string[][]} options Pairs of a value and its label.
 * @param {string | null} [chosen]
 */
export function select(attributes, options, chosen) {
  const element = h("select", attributes);
  offer(element, options, chosen);
  return element;
}

/**
 * Set a select's options. It is left alone if they are the same, for someone may be choosing.
 * @param {HTMLSelectElement} element
 * @param {string[][]} options Pairs of a value and its label.
 * @param {string | null} [chosen]
 */
export function offer(element, options, chosen) {
  const wanted = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const isSame =
    wanted.length === element.length &&
    wanted.every((option, index) => option.isEqualNode(element.options[index]));
  if (!isSame) fill(element, wanted);
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label
 * @param {string[][]} options Pairs of a value and its label.
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function choice(label, options, chosen, onChoose) {
  const buttons = options.map(([value, text], index) => {
    const onclick = () => {
      for (const [other, button] of buttons.entries()) button.ariaPressed = String(other === index);
      onChoose(value);
    };
    return h("button", { type: "button", "aria-pressed": value === chosen, onclick }, text);
  });
  return h("div", { class: "tabs", role: "group", "aria-label": label }, buttons);
}

/**
 * @param {object} options
 * @param {string} options.action The submit button's words.
 * @param {string} [options.tone] Its class.
 * @param {Child} [options.beside] Next to it.
 * @param {(values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} options.submit
 *   A string that it returns is shown as a confirmation, and what it throws as the refusal.
 * @param {...Child} fields
 */
export function form({ action, tone = "primary", beside, submit }, ...fields) {
  const button = h("button", { class: tone }, action);
  const outcome = h("div", { class: "outcome" });
  const element = h(
    "form",
    { class: "stack", method: "post" },
    ...fields,
    outcome,
    h("div", { class: "row" }, button, beside),
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(button, async () => {
      fill(outcome);
      const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
      try {
        const done = await submit(Object.fromEntries(values), element);
        if (typeof done !== "string") return;
        fill(outcome, h("p", { class: "notice good", role: "status" }, done));
      } catch (error) {
        fill(outcome, h("p", { class: "notice bad", role: "alert" }, explain(error)));
      }
    });
  });
  return element;
}

/**
 * A button whose failure is shown as a toast.
 * @param {Attributes} attributes
 * @param {string} text
 * @param {() => Promise<unknown>} act
 */
export function actionButton(attributes, text, act) {
  const button = h("button", { type: "button", ...attributes }, text);
  button.addEventListener("click", () =>
    whileBusy(button, () => act().catch((error) => toast(explain(error), "bad"))),
  );
  return button;
}

/**
 * Open a modal dialog, which is gone once it is closed or the page is left.
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openDialog(title, content) {
  const dialog = h("dialog", { "aria-label": title, closedby: "any" });
  const close = () => dialog.close();
  fill(dialog, h("div", { class: "stack" }, h("h2", null, title), content(close)));
  dialog.addEventListener("close", () => dialog.remove());
  // A page's shortcuts must not fire while someone types here.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.getElementById("page")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {() => void} close
 */
export function closeButton(close, text = "Cancel") {
  return h("button", { type: "button", onclick: close }, text);
}

/**
 * `disabled` would drop the keyboard's focus, so a busy button is only marked as such.
 * @param {HTMLButtonElement} button
 * @param {() => Promise<unknown>} work
 */
async function whileBusy(button, work) {
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  try {
    await work();
  } finally {
    button.ariaDisabled = null;
  }
}
