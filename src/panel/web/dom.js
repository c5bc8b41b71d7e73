// Small helpers for the page. Players' text reaches it only through `setText`, never as markup.

const toastMs = 3000;
const toastMsPerLetter = 40;
let toastTimer = 0;
/** @type {WeakMap<Element, number>} */
const holds = new WeakMap();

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
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function fromTemplate(selector) {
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
  if (holds.get(parent)) return;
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
    if (element.dataset.key !== keyOf(item)) element.dataset.key = keyOf(item);
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
    update(element, item);
  });
}

/**
 * Keeps a list's rows where they are until the function that it returns is called.
 * @param {Element} list
 * @returns {() => void}
 */
export function holdList(list) {
  holds.set(list, (holds.get(list) ?? 0) + 1);
  return () => holds.set(list, (holds.get(list) ?? 0) - 1);
}

/**
 * @param {string} message
 * @param {boolean} [isProblem]
 */
export function toast(message, isProblem = false) {
  const element = find("#toast");
  // An open dialog dims all that is outside it.
  ((isProblem && document.querySelector("dialog[open]")) || document.body).append(element);
  setText(element, message);
  element.classList.toggle("failure", isProblem);
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), toastMs + message.length * toastMsPerLetter);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Copies to the clipboard, which browsers offer only on loopback and over HTTPS. Elsewhere it selects the text.
 * @param {string} text
 * @param {HTMLInputElement} field
 * @returns {Promise<void>}
 */
export async function copy(text, field) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    field.value = text;
    field.select();
    throw new Error("This browser will not copy for the page. The text is selected: copy it by hand.");
  }
}
