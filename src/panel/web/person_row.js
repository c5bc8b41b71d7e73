// The row that shows one person, on the Players tab and on the History tab.

import { find, fromTemplate, setText, showList } from "./dom.js";
import { nameOf } from "./words.js";

/**
 * A word or two in a frame, whose colour `kind` gives.
 * @typedef {{kind: "good" | "fair" | "poor" | "plain", text: string}} Chip
 */

/**
 * @param {"player" | "visitor"} className
 * @param {() => void} onClick
 * @returns {HTMLElement}
 */
export function createPersonRow(className, onClick) {
  const row = fromTemplate("#person-row");
  row.className = className;
  find(".summary", row).onclick = onClick;
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {import("./types.js").Person} who
 * @param {{status: string, mainLine: string, extraLine: string, chips: Chip[]}} summary
 */
export function showSummary(row, who, { status, mainLine, extraLine, chips }) {
  setText(find(".name", row), nameOf(who));
  setText(find(".status", row), status);
  setText(find(".main-line", row), mainLine);
  setText(find(".extra-line", row), extraLine);
  showList(
    find(".chips", row),
    chips.map((chip, index) => ({ ...chip, index })),
    ({ kind, index }) => `${kind} ${index}`,
    ({ kind }) => Object.assign(document.createElement("span"), { className: `chip ${kind}` }),
    (element, { text }) => setText(element, text),
  );
}

/**
 * @param {import("./types.js").Person} who
 * @returns {Chip[]}
 */
export function restrictionChips(who) {
  const chips = [who.banned && { kind: "poor", text: "Banned" }, who.muted && { kind: "plain", text: "Muted" }];
  return /** @type {Chip[]} */ (chips.filter(Boolean));
}

/**
 * Opens or closes a row. Only an open one has details and buttons, which keeps long lists light.
 * @param {HTMLElement} row
 * @param {boolean} open
 * @param {string} template
 * @returns {?HTMLElement} The details, while it is open.
 */
export function showDetails(row, open, template) {
  if (open !== row.classList.contains("selected")) {
    row.classList.toggle("selected", open);
    find(".summary", row).ariaExpanded = String(open);
    if (open) row.appendChild(fromTemplate(template)).prepend(fromTemplate("#person-buttons"));
    else find(".details", row).remove();
  }
  return open ? find(".details", row) : null;
}
