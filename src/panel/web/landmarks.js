// The names of the Commonwealth's map markers: as many as there is room for, the best known first.

import { find, fromTemplate, setText } from "./dom.js";
import { boxAround, textWidth } from "./labels.js";

/** @typedef {import("./types.js").Landmark} Landmark */
/** @typedef {import("./labels.js").Room} Room */

const lesserFromZoom = -7.5;
const lesserClearance = 28; // Names in every gap would drown the players.
const symbolRadius = 5;
const labelGaps = [10, 16, 24]; // The wider ones clear a player who stands by the landmark.

export class LandmarkLabels {
  #map;
  /** @type {Map<Landmark, {marker: L.Marker, element: HTMLElement, label: HTMLElement}>} */
  #made = new Map();
  /** @type {Set<Landmark>} */
  #shown = new Set();

  /** @param {L.Map} map */
  constructor(map) {
    this.#map = map;
  }

  /**
   * @param {Room} room
   * @param {Landmark} landmark
   * @param {boolean} sought
   * @returns {boolean} Whether there was room.
   */
  #place(room, landmark, sought) {
    const point = this.#map.latLngToContainerPoint([landmark.y, landmark.x]);
    const symbol = boxAround([point], symbolRadius);
    if (!sought && !room.isFree(landmark.major ? symbol : boxAround([point], lesserClearance))) return false;
    const { marker, element, label } = this.#made.get(landmark) ?? this.#make(landmark);
    const width = textWidth(landmark.name, landmark.major || sought ? "600 12px" : "11px");
    if (!labelGaps.some((gap) => room.place(label, boxAround([point], 0), width, gap))) return false;
    room.block(symbol);
    element.classList.toggle("sought", sought);
    marker.addTo(this.#map);
    return true;
  }

  /**
   * @param {Landmark} landmark
   * @returns {{marker: L.Marker, element: HTMLElement, label: HTMLElement}}
   */
  #make(landmark) {
    const element = fromTemplate("#landmark");
    const label = find(".label", element);
    setText(label, landmark.name);
    element.classList.toggle("major", landmark.major);
    const icon = L.divIcon({ className: "", html: element, iconSize: [0, 0] });
    const options = { icon, interactive: false, keyboard: false, zIndexOffset: -10000 };
    const made = { marker: L.marker([landmark.y, landmark.x], options), element, label };
    this.#made.set(landmark, made);
    return made;
  }

  /**
   * @param {Room} room
   * @param {Landmark[]} landmarks
   * @param {?Landmark} sought It is named first, at any zoom.
   * @param {() => void} placePlayers They come after that one, and before the rest.
   */
  layOut(room, landmarks, sought, placePlayers) {
    const shown = new Set(sought && landmarks.includes(sought) && this.#place(room, sought, true) ? [sought] : []);
    placePlayers();
    const major = landmarks.filter((each) => each.major);
    const lesser = this.#map.getZoom() >= lesserFromZoom ? landmarks.filter((each) => !each.major) : [];
    // Those that are named already keep their room, or a passing player would make them all change places.
    lesser.sort((a, b) => Number(this.#shown.has(b)) - Number(this.#shown.has(a)));
    for (const each of [...major, ...lesser]) if (each !== sought && this.#place(room, each, false)) shown.add(each);
    for (const each of this.#shown) if (!shown.has(each)) this.#made.get(each)?.marker.remove();
    this.#shown = shown;
  }
}
