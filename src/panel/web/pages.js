// A long list with a search, shown a page at a time.

import { find, findField, fromTemplate, messageOf, setText, showList } from "./dom.js";

const pageRows = 50;

/**
 * @template Item
 * @typedef {object} Source
 * @property {(search: string, offset: number, limit: number) => Promise<{items: Item[], total: number}>} load
 * @property {(item: Item) => string} keyOf
 * @property {(item: Item) => HTMLElement} create
 * @property {(row: HTMLElement, item: Item) => void} update
 * @property {() => string} whenEmpty
 */

/**
 * @param {string} name The call, which is also the name of the list in its answer.
 * @param {string} search
 * @param {number} offset
 * @param {number} limit
 * @returns {string}
 */
export function pageCall(name, search, offset, limit) {
  return `${name}?search=${encodeURIComponent(search)}&offset=${offset}&limit=${limit}`;
}

/** @template Item */
export class Pages {
  #source;
  #search;
  #list;
  #note;
  #footer = fromTemplate("#page-turner");
  /** @type {Item[]} */
  #items = [];
  #offset = 0;
  #loading = false;
  #stale = false;

  /**
   * @param {string} name The page has `#NAME`, `#NAME-search` and `#NAME-note`.
   * @param {Source<Item>} source
   */
  constructor(name, source) {
    this.#source = source;
    this.#search = findField(`#${name}-search`);
    this.#list = find(`#${name}`);
    this.#note = find(`#${name}-note`);
    this.#list.after(this.#footer);
    this.#search.oninput = () => this.turnTo(0);
    find(".previous", this.#footer).onclick = () => this.turnTo(this.#offset - pageRows);
    find(".next", this.#footer).onclick = () => this.turnTo(this.#offset + pageRows);
  }

  /** @param {number} offset */
  turnTo(offset) {
    this.#offset = Math.max(0, offset);
    this.#search.scrollIntoView({ block: "nearest" });
    this.refresh();
  }

  /**
   * One request is out at a time, so typing queues no searches, and no answer overtakes another.
   * @returns {Promise<void>}
   */
  async refresh() {
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    while (this.#stale) {
      this.#stale = false;
      await this.#load(this.#search.value.trim(), this.#offset);
    }
    this.#loading = false;
  }

  /**
   * @param {string} search
   * @param {number} offset
   * @returns {Promise<void>}
   */
  async #load(search, offset) {
    try {
      const { items, total } = await this.#source.load(search, offset, pageRows);
      if (items.length === 0 && offset > 0) return this.turnTo(Math.ceil(total / pageRows - 1) * pageRows);
      this.#items = items;
      this.redraw();
      setText(this.#note, total > 0 ? "" : search ? "Nothing matches." : this.#source.whenEmpty());
      this.#footer.hidden = total <= pageRows;
      setText(find("span", this.#footer), `${offset + 1} to ${offset + items.length} of ${total.toLocaleString("en")}`);
      find(".previous", this.#footer).toggleAttribute("disabled", offset === 0);
      find(".next", this.#footer).toggleAttribute("disabled", offset + pageRows >= total);
    } catch (error) {
      setText(this.#note, messageOf(error));
    }
  }

  redraw() {
    showList(this.#list, this.#items, this.#source.keyOf, this.#source.create, this.#source.update);
  }
}
