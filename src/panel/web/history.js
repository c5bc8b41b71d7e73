// Everyone who has been here, and what was done about each.

import { call, latest } from "./api.js";
import { find, findField, setText } from "./dom.js";
import { showPersonButtons } from "./moderation.js";
import { Pages, pageCall } from "./pages.js";
import { createPersonRow, restrictionChips, showDetails, showSummary } from "./person_row.js";
import { loadActions, showActions } from "./record.js";
import { showTab } from "./tabs.js";
import { counted, dateOf, duration } from "./words.js";

/** @typedef {import("./types.js").Visitor} Visitor */

const actionsShown = 5;

/** @type {?string} */
let opened = null;
/** @type {{person: ?string, actions: import("./record.js").Action[]}} */
let openedRecord = { person: null, actions: [] };

/**
 * @param {HTMLElement} row
 * @param {Visitor} visitor
 */
function update(row, visitor) {
  const ago = `${duration((latest.server?.now ?? 0) - visitor.lastSeen)} ago`;
  const otherNames = visitor.names.filter((name) => name !== visitor.name).join(", ");
  const counts = [
    counted(visitor.visits, "visit"),
    visitor.kicks > 0 && counted(visitor.kicks, "kick"),
    visitor.bans > 0 && counted(visitor.bans, "ban"),
  ];
  row.dataset.status = visitor.status;
  const chips = restrictionChips(visitor);
  if (visitor.allowed) chips.push({ kind: "good", text: "Allowed" });
  showSummary(row, visitor, {
    status: { on: "On now", waiting: "Waiting", away: ago }[visitor.status],
    mainLine: counts.filter(Boolean).join(" · "),
    extraLine: otherNames && `Also called ${otherNames}`,
    chips,
  });

  const details = showDetails(row, visitor.person === opened, "#visitor-details");
  if (!details) return;
  setText(find(".names", details), visitor.names.join("\n") || "None");
  setText(find(".first", details), dateOf(visitor.firstSeen));
  setText(find(".last", details), dateOf(visitor.lastSeen));
  setText(find(".address", details), visitor.address ?? "No longer kept");
  setText(find(".identity", details), visitor.identity ?? "None: a plain JSON client");
  showActions(find(".actions", details), openedRecord.person === opened ? openedRecord.actions : []);
  showPersonButtons(details, visitor, visitor.status);
}

/** @type {Pages<Visitor>} */
export const visitors = new Pages("history", {
  async load(search, offset, limit) {
    const person = opened;
    const [{ history, total }, record] = await Promise.all([
      call(pageCall("history", search, offset, limit)),
      person ? loadActions(person, 0, actionsShown) : null,
    ]);
    if (record && person === opened) openedRecord = { person, actions: record.items };
    return { items: history, total };
  },
  keyOf: ({ person }) => person,
  create: ({ person }) =>
    createPersonRow("visitor", () => {
      opened = opened === person ? null : person;
      visitors.redraw();
      visitors.refresh();
    }),
  update,
  whenEmpty: () => "Nobody has joined yet.",
});

/** @param {string} person */
export function showInHistory(person) {
  opened = findField("#history-search").value = person;
  showTab("history-tab");
  visitors.turnTo(0);
}
