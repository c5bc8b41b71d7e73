// The record of who did what.

import { call } from "./api.js";
import { find, fromTemplate, setText, showList } from "./dom.js";
import { Pages, pageCall } from "./pages.js";
import { dateOf } from "./words.js";

/** @typedef {import("./types.js").Action & {key: string}} Action */

/**
 * @param {string} search
 * @param {number} offset
 * @param {number} limit
 * @returns {Promise<{items: Action[], total: number}>}
 */
export async function loadActions(search, offset, limit) {
  /** @type {{actions: Action[], total: number}} */
  const { actions, total } = await call(pageCall("actions", search, offset, limit));
  return { items: actions.map((action, index) => ({ ...action, key: String(total - offset - index) })), total };
}

/** @type {import("./pages.js").Source<Action>} */
const source = {
  load: loadActions,
  keyOf: ({ key }) => key,
  create: () => fromTemplate("#action-row"),
  update(row, { text, reason, by, time }) {
    setText(find(".text", row), text);
    setText(find(".reason", row), reason ?? "");
    setText(find(".by", row), by);
    setText(find("time", row), dateOf(time));
  },
  whenEmpty: () => "Nothing has been done yet.",
};

export const record = new Pages("actions", source);

/**
 * @param {HTMLElement} list
 * @param {Action[]} actions
 */
export function showActions(list, actions) {
  showList(list, actions, source.keyOf, source.create, source.update);
}
