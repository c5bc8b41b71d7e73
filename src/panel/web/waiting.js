// The newcomers who wait to be let in.

import { find, fromTemplate, setText, showList } from "./dom.js";
import { showPersonButtons } from "./moderation.js";
import { duration, nameOf } from "./words.js";

const maxRows = 20;

/**
 * @param {import("./types.js").Arrival[]} waiting The earliest first.
 * @param {number} now On the server's clock.
 */
export function showWaiting(waiting, now) {
  const list = find("#waiting");
  showList(
    list,
    waiting.slice(0, maxRows),
    ({ person, playerId }) => `${person} ${playerId}`,
    () => fromTemplate("#waiting-row"),
    (row, arrival) => {
      const terms = [`For ${duration(now - arrival.joined)}`, arrival.address, arrival.link === "json" && "plain JSON"];
      setText(find(".name", row), nameOf(arrival));
      setText(find(".terms", row), terms.filter(Boolean).join(" · "));
      showPersonButtons(row, arrival, "waiting");
    },
  );
  find("#waiting-room").hidden = list.children.length === 0;
  const share = waiting.length > maxRows ? `: the first ${maxRows} of ${waiting.length}` : "";
  setText(find("#waiting-room h2"), `Waiting to be let in${share}`);
  setText(find("#waiting-count"), waiting.length > 0 ? `+${waiting.length}` : "");
}
