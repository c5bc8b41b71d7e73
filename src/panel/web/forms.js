// Forms and buttons that send an order once, show that they are busy, and count text as the server does.

import { latest, requestRefresh } from "./api.js";
import { find, holdList, messageOf, setText, toast } from "./dom.js";

/** @typedef {(values: Record<string, string>) => Promise<void>} Submit */

const rowsHeldMs = 700; // Longer than a double click or tap.
const utf8 = new TextEncoder();

/** The second click of a double click lands on whatever the first has opened, closed or moved. */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  const ignore = (event) => {
    if (event.detail < 2 || !(/** @type {Element} */ (event.target).closest("button"))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", ignore, { capture: true });
}

/**
 * Updates the count under each field that has a `data-limit`. Nothing is ever cut off.
 * @param {HTMLFormElement} form
 * @returns {boolean} Whether all are within their limits.
 */
function showCounts(form) {
  let fits = true;
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-limit]"))) {
    const most = latest.server?.limits[field.dataset.limit ?? ""] ?? Infinity;
    const text = field.value.trim();
    const bytes = utf8.encode(text).length;
    const count = find(".bytes", form);
    const excess = bytes > most ? `: ${bytes - most} too many` : "";
    const hint = bytes > text.length ? ". Some letters take 2 to 4." : "";
    setText(count, bytes === 0 ? "" : `${bytes} of ${most} bytes${excess}${hint}`);
    count.classList.toggle("over", bytes > most);
    field.setAttribute("aria-invalid", String(bytes > most));
    fits = fits && bytes <= most;
  }
  return fits;
}

/**
 * @param {HTMLFormElement} form
 * @param {Submit} submit
 * @param {(problem: ?string, current: boolean) => void} done `current` is false if the form has had another use since.
 */
function handleForm(form, submit, done) {
  /** @param {SubmitEvent} event */
  const onSubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    if (!showCounts(form)) return done("That is too long. Shorten it first.", true);
    form.ariaBusy = "true";
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const problem = await submit(values).then(() => null, messageOf);
    const current = form.onsubmit === onSubmit;
    if (current) form.ariaBusy = "false";
    done(problem, current);
  };
  form.ariaBusy = "false";
  form.onsubmit = onSubmit;
  form.oninput = () => showCounts(form);
  showCounts(form);
}

/**
 * For a form that is always on the page.
 * @param {string} selector
 * @param {Submit} submit
 */
export function onSubmit(selector, submit) {
  const form = /** @type {HTMLFormElement} */ (find(selector));
  handleForm(form, submit, (problem) => (problem ? toast(problem, true) : showCounts(form)));
}

/**
 * Opens a dialog with a fresh form. It stays open, showing the cause, for as long as `submit` throws.
 * @param {string} selector
 * @param {Submit} submit
 * @param {Record<string, string>} [texts] For the elements that these selectors find in it.
 * @returns {HTMLDialogElement}
 */
export function ask(selector, submit, texts = {}) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  const form = /** @type {HTMLFormElement} */ (find("form", dialog));
  form.onreset = null;
  form.reset();
  form.onreset = () => dialog.close();
  handleForm(form, submit, (problem, current) => {
    if (!current || !dialog.open) return problem === null || toast(problem, true);
    return problem === null ? dialog.close() : setText(find(".problem", dialog), problem);
  });
  for (const [part, text] of Object.entries({ ".problem": "", ...texts })) setText(find(part, dialog), text);
  if (!dialog.open) dialog.showModal();
  return dialog;
}

/**
 * For a button that acts at once. Its list keeps still for a moment, so that no other row slides under the finger.
 * @param {HTMLElement} button
 * @param {() => Promise<unknown>} action
 */
export function onPress(button, action) {
  button.onclick = async () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    const release = holdList(button.closest("ul") ?? button);
    await action().catch((error) => toast(messageOf(error), true));
    setTimeout(() => {
      button.ariaBusy = "false";
      release();
      requestRefresh();
    }, rowsHeldMs);
  };
}
