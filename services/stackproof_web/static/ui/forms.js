/** Forms and buttons that call the server: one request at a time, with the answer in place. */

import { cloneElement, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../api.js";
import { component, html, show } from "../view.js";
import { explain, plainSentence, toast } from "./states.js";

/** @import { VNode } from "preact" */
/** @import { Child } from "../view.js" */
/** @typedef {Record<string, unknown>} Attributes */
/** @typedef {Record<string, string>} Complaints What the server said of each field, by its name. */

let fieldCount = 0;
const FieldComplaints = createContext(/** @type {Complaints} */ ({}));

/**
 * A labelled control. What the server says about its `name` appears under it.
 * @param {string} label
 * @param {VNode<any>} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  return Field({ label, control, hint });
}

const Field = component(
  (/** @type {{label: string, control: VNode<any>, hint: Child}} */ { label, control, hint }) => {
    const [id] = useState(() => `field-${++fieldCount}`);
    const complaint = useContext(FieldComplaints)[control.props.name];
    const note = complaint
      ? html`<small id="${id}-note" key="complaint" class="complaint" role="alert">${complaint}</small>`
      : hint && html`<small id="${id}-note">${hint}</small>`;
    const links = {
      id,
      "aria-describedby": note ? `${id}-note` : undefined,
      "aria-invalid": complaint ? true : undefined,
    };
    return html`<div class="field">
      <label for=${id}>${label}</label>${cloneElement(control, links)}${note}
    </div>`;
  },
);

/**
 * @param {Attributes} attributes
 * @param {string[][]} options Pairs of a value and its label.
 * @param {string | null} [chosen]
 * @param {(value: string) => void} [onChoose] Without it, `chosen` is only the first choice.
 */
export function select(attributes, options, chosen, onChoose) {
  const controlled = onChoose && {
    value: chosen ?? "",
    onChange: (/** @type {{currentTarget: HTMLSelectElement}} */ event) =>
      onChoose(event.currentTarget.value),
  };
  return html`<select ...${attributes} ...${controlled}>
    ${options.map(
      ([value, label]) =>
        html`<option key=${value} value=${value} defaultSelected=${!onChoose && value === chosen}>
          ${label}
        </option>`,
    )}
  </select>`;
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label
 * @param {string[][]} options Pairs of a value and its label.
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function choice(label, options, chosen, onChoose) {
  return Choice({ label, options, chosen, onChoose });
}

/** @typedef {{label: string, options: string[][], chosen: string, onChoose: (value: string) => void}} Choices */
const Choice = component((/** @type {Choices} */ { label, options, chosen, onChoose }) => {
  // A game screen draws it once, so it keeps track of its own presses.
  const [pressed, setPressed] = useState(chosen);
  useEffect(() => setPressed(chosen), [chosen]);
  const buttons = options.map(([value, text]) => {
    const press = () => {
      setPressed(value);
      onChoose(value);
    };
    return html`<button type="button" aria-pressed=${value === pressed} onClick=${press}>${text}</button>`;
  });
  return html`<div class="tabs" role="group" aria-label=${label}>${buttons}</div>`;
});

/**
 * @typedef {object} FormOptions
 * @property {string} action The submit button's words.
 * @property {string} [tone] Its class.
 * @property {Child} [beside] Next to it.
 * @property {(values: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} submit
 *   A string that it returns is shown as a confirmation, and what it throws as the refusal.
 */

/**
 * @param {FormOptions} options
 * @param {...Child} fields
 */
export function form(options, ...fields) {
  return Form({ ...options, fields });
}

const Form = component((/** @type {FormOptions & {fields: Child[]}} */ props) => {
  const { action, tone = "primary", beside, submit, fields } = props;
  const [isBusy, whileBusy] = useBusy();
  const [outcome, setOutcome] = useState(
    /** @type {{done?: string, refusal?: string, complaints?: Complaints}} */ ({}),
  );

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onSubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    whileBusy(async () => {
      setOutcome({});
      try {
        const done = await submit(Object.fromEntries(values), element);
        if (typeof done === "string") setOutcome({ done });
      } catch (error) {
        const complaints = complaintsAbout(element, error);
        setOutcome(complaints ? { complaints } : { refusal: explain(error) });
        if (complaints) reveal(controlFor(element, Object.keys(complaints)[0]));
      }
    });
  }

  return html`<form class="stack" method="post" onSubmit=${onSubmit}>
    <${FieldComplaints.Provider} value=${outcome.complaints ?? {}}>${fields}<//>
    ${outcome.done && html`<p class="notice good" role="status">${outcome.done}</p>`}
    ${outcome.refusal && html`<p class="notice bad" role="alert">${outcome.refusal}</p>`}
    <div class="row"><button class=${tone} aria-disabled=${isBusy}>${action}</button>${beside}</div>
  </form>`;
});

/**
 * Null unless the error is about fields, and this form shows every one of them.
 * @param {HTMLFormElement} element
 * @param {unknown} error
 * @returns {Complaints | null}
 */
function complaintsAbout(element, error) {
  const fields = error instanceof ApiError ? Object.entries(error.fields) : [];
  const placed = fields.map(([path, clause]) => [
    controlFor(element, path)?.name,
    plainSentence(clause),
  ]);
  return placed.length && placed.every(([name]) => name) ? Object.fromEntries(placed) : null;
}

/**
 * The control of that name, or else of the whole (`points` for `points[2]`), or of its first part.
 * @param {HTMLFormElement} element
 * @param {string} path
 */
function controlFor(element, path) {
  const controls = /** @type {HTMLInputElement[]} */ ([
    ...element.querySelectorAll(".field > [name]"),
  ]);
  /** @type {(part: string, whole: string) => boolean} */
  const isPart = (part, whole) => part.startsWith(`${whole}.`) || part.startsWith(`${whole}[`);
  return (
    controls.find(({ name }) => name === path) ??
    controls.find(({ name }) => isPart(path, name) || isPart(name, path))
  );
}

/** @param {HTMLElement | undefined} control */
function reveal(control) {
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
}

/**
 * A button whose failure is shown as a toast.
 * @param {Attributes} attributes
 * @param {Child} text
 * @param {() => Promise<unknown>} act
 */
export function actionButton(attributes, text, act) {
  return ActionButton({ attributes, text, act });
}

/** @typedef {{attributes: Attributes, text: Child, act: () => Promise<unknown>}} Action */
const ActionButton = component((/** @type {Action} */ { attributes, text, act }) => {
  const [isBusy, whileBusy] = useBusy();
  const press = () => whileBusy(() => act().catch((error) => toast(explain(error), "bad")));
  return html`<button type="button" ...${attributes} aria-disabled=${isBusy} onClick=${press}>
    ${text}
  </button>`;
});

/**
 * Does one piece of work at a time. `disabled` would drop the keyboard's focus, so a busy button
 * is only marked as such.
 * @returns {[isBusy: boolean, whileBusy: (work: () => Promise<unknown>) => Promise<void>]}
 */
function useBusy() {
  const [isBusy, setBusy] = useState(false);
  const isWorking = useRef(false);
  /** @param {() => Promise<unknown>} work */
  async function whileBusy(work) {
    if (isWorking.current) return;
    isWorking.current = true;
    setBusy(true);
    try {
      await work();
    } finally {
      isWorking.current = false;
      setBusy(false);
    }
  }
  return [isBusy, whileBusy];
}

/**
 * Open a modal dialog, which is gone once it is closed or the page is left.
 * @param {string} title
 * @param {(close: () => void) => Child} content
 */
export function openDialog(title, content) {
  const dialog = document.createElement("dialog");
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const close = () => dialog.close();
  dialog.setAttribute("aria-label", title);
  dialog.setAttribute("closedby", "any");
  // Once something is typed, a stray click outside must not discard it.
  dialog.addEventListener("input", () => dialog.setAttribute("closedby", "closerequest"));
  // A page's shortcuts must not fire while someone types here.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => lifetime.abort());
  addEventListener("pageleave", () => lifetime.abort(), { signal });
  signal.addEventListener("abort", () => dialog.remove());
  show(dialog, html`<div class="stack"><h2>${title}</h2>${content(close)}</div>`, signal);
  document.getElementById("page")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {() => void} close */
export function closeButton(close, text = "Cancel") {
  return html`<button type="button" onClick=${close}>${text}</button>`;
}
