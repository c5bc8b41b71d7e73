// Small helpers for the page. Players' text reaches it only through `setText`, never as markup.

const toastMs = 4000;
let toastTimer = 0;

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLInputElement}
 */
export function findField(selector, within) {
  return /** @type {HTMLInputElement} */ (find(selector, within));
}

/**
 * @param {string} selector Of a template.
 * @returns {HTMLElement}
 */
export function stamp(selector) {
  const template = /** @type {HTMLTemplateElement} */ (find(selector));
  return /** @type {HTMLElement} */ (document.importNode(find("*", template.content), true));
}

/**
 * Leaves unchanged text alone, so that it can be selected and copied while the page updates.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes the children of `parent` match `items`. An item keeps its element, and with it the focus.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => HTMLElement} create
 * @param {(element: HTMLElement, item: Item) => void} update
 */
export function showList(parent, items, keyOf, create, update) {
  const wanted = new Set(items.map(keyOf));
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    const key = child.dataset.key ?? "";
    if (wanted.has(key) && !kept.has(key)) kept.set(key, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const element = kept.get(keyOf(item)) ?? create(item);
    element.dataset.key = keyOf(item);
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
    update(element, item);
  });
}

/**
 * @param {string} message
 * @param {boolean} [isProblem]
 */
export function toast(message, isProblem = false) {
  const element = find("#toast");
  setText(element, message);
  element.classList.toggle("problem", isProblem);
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), toastMs);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Opens a dialog with a fresh form. It stays open, showing the cause, for as long as `submit` throws.
 * @param {string} selector
 * @param {(values: Record<string, string>) => Promise<void>} submit
 * @returns {HTMLDialogElement}
 */
export function ask(selector, submit) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  const form = /** @type {HTMLFormElement} */ (find("form", dialog));
  const problem = find(".problem", dialog);
  form.onreset = null;
  form.reset();
  form.onreset = () => dialog.close();
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await submit(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))));
      dialog.close();
    } catch (error) {
      setText(problem, messageOf(error));
    }
  };
  setText(problem, "");
  dialog.showModal();
  return dialog;
}
