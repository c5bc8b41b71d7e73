// Who is banned, muted and allowed.

import { call, latest } from "./api.js";
import { find, fromTemplate, setText } from "./dom.js";
import { onPress } from "./forms.js";
import { askToAllowAddress, askToRestrict, sendOrder } from "./moderation.js";
import { Pages } from "./pages.js";
import { duration, folded } from "./words.js";

/** @typedef {{name: string, lift: string, field: string, button: string, verb: string, empty: string}} List */
/** @typedef {import("./types.js").Entry & {list: List}} Entry */

/** @type {List[]} */
const lists = [
  { name: "bans", lift: "unban", field: "ban", button: "Lift", verb: "Ban", empty: "Nobody is banned." },
  { name: "mutes", lift: "unmute", field: "player", button: "Unmute", verb: "Mute", empty: "Nobody is muted." },
  { name: "allowed", lift: "disallow", field: "player", button: "Remove", verb: "Allow", empty: "Nobody is listed." },
];

let chosen = lists[0];

/** @type {Pages<Entry>} */
export const entries = new Pages("bans", {
  async load(search, offset, limit) {
    const [list, sought] = [chosen, folded(search)];
    /** @type {Entry[]} */
    const all = (await call(list.name))[list.name];
    const found = all.filter(
      ({ label, name, reason, address, identity }) =>
        !sought || folded([label, name, reason, address, identity].join("\n")).includes(sought),
    );
    const page = found.reverse().slice(offset, offset + limit);
    return { items: page.map((entry) => ({ ...entry, list })), total: found.length };
  },
  keyOf: ({ list, id }) => `${list.name} ${id}`,
  create({ list, id }) {
    const row = fromTemplate("#ban-row");
    setText(find("button", row), list.button);
    onPress(find("button", row), () => sendOrder(list.lift, { [list.field]: id }));
    return row;
  },
  update(row, { list, id, label, name, reason, identity, address, byAddress, secondsLeft }) {
    const length = secondsLeft === undefined ? list.name !== "allowed" && "For ever" : `${duration(secondsLeft)} left`;
    const terms = [length, identity && "by identity", address ? `by address ${address}` : byAddress && "by address"];
    setText(find(".name", row), label || name || address || id);
    setText(find(".reason", row), reason ?? "");
    setText(find(".terms", row), terms.filter(Boolean).join(" · "));
  },
  whenEmpty() {
    const open = chosen.name === "allowed" && !latest.server?.approval;
    return chosen.empty + (open ? " Approval is off, so allowing someone only keeps their name for them." : "");
  },
});

/** @param {List} list */
function choose(list) {
  chosen = list;
  for (const each of lists) find(`#show-${each.name}`).ariaPressed = String(each === list);
  setText(find("#add-address"), `${list.verb} an address`);
}

export function setUpLists() {
  for (const list of lists) {
    find(`#show-${list.name}`).onclick = () => {
      choose(list);
      entries.turnTo(0);
    };
  }
  find("#add-address").onclick = () =>
    chosen.name === "allowed" ? askToAllowAddress() : askToRestrict(chosen.name === "bans" ? "ban" : "mute");
  choose(chosen);
}
