// The landmarks that match the search on the Players tab.

import { find, fromTemplate, setText, showList } from "./dom.js";
import { coordinates, folded } from "./words.js";

const maxPlaces = 12;

/**
 * @param {import("./map.js").LiveMap} map
 * @param {string} sought Already `folded`.
 * @returns {number} How many match.
 */
export function showPlaces(map, sought) {
  /** @param {import("./types.js").Landmark} landmark */
  const rank = (landmark) => Number(!folded(landmark.name).startsWith(sought)) * 2 + Number(!landmark.major);
  const found = sought ? map.landmarks.filter(({ name }) => folded(name).includes(sought)) : [];
  showList(
    find("#places"),
    found.sort((a, b) => rank(a) - rank(b)).slice(0, maxPlaces),
    ({ name, x }) => `${name} ${x}`,
    (landmark) => {
      const row = fromTemplate("#place-row");
      setText(find(".name", row), landmark.name);
      setText(find(".terms", row), coordinates(landmark.x, landmark.y));
      find("button", row).onclick = () => map.showLandmark(landmark);
      return row;
    },
    () => {},
  );
  find("#places-heading").hidden = found.length === 0;
  setText(find("#places-heading"), found.length > maxPlaces ? `Places: ${maxPlaces} of ${found.length}` : "Places");
  return found.length;
}
