// One player on the map: an arrow that glides between reports, a name and a fading trail.

import { find, fromTemplate, setText } from "./dom.js";
import { boxAround, textWidth } from "./labels.js";
import { colourOf } from "./words.js";

/** @typedef {import("./types.js").Position} Position */
/** @typedef {{x: number, y: number, angleZ: number}} Spot */

export const reportMs = 200;

const glideMs = reportMs * 1.3; // A little longer than the wait for the next report, so that motion never stops.
const trailReports = 45;
const trailOpacities = [0.12, 0.28, 0.55];
const longestStep = 2000; // Anything further was a teleport, which leaves no trail.
const arrowRadius = 9;
const labelPadding = 14;
const widestLabel = 170;

export class PlayerMarker {
  #element = fromTemplate("#player-marker");
  #arrow = find("svg", this.#element);
  #label = find(".name", this.#element);
  #map;
  #marker;
  #trail;
  /** @type {L.LatLngTuple[]} */
  #path = [];
  /** @type {Spot} */
  #from;
  /** @type {Spot} */
  #to;
  /** @type {Spot} */
  shown;
  #reported = 0;
  #arrived = false;

  /**
   * @param {L.Map} map
   * @param {Position} position
   * @param {() => void} onClick
   */
  constructor(map, position, onClick) {
    this.#map = map;
    const color = colourOf(position.playerId);
    this.#from = this.#to = this.shown = position;
    this.#element.style.setProperty("--colour", color);
    const icon = L.divIcon({ className: "", html: this.#element, iconSize: [24, 24] });
    this.#marker = L.marker([position.y, position.x], { icon, keyboard: false }).on("click", onClick).addTo(map);
    const line = { color, weight: 2.5, lineCap: "butt", className: "trail", interactive: false };
    this.#trail = trailOpacities.map((opacity) => L.polyline([], { ...line, opacity }).addTo(map));
  }

  /**
   * @param {string} name
   * @param {boolean} selected
   * @param {boolean} silent
   */
  label(name, selected, silent) {
    setText(this.#label, name);
    if (this.#element.title !== name) this.#element.title = name;
    this.#element.classList.toggle("silent", silent);
    if (selected === this.#element.classList.contains("selected")) return;
    this.#element.classList.toggle("selected", selected);
    this.#marker.setZIndexOffset(selected ? 10000 : 0);
  }

  /**
   * All that the arrow will cover on its way to the latest report.
   * @param {number} [radius]
   * @returns {import("./labels.js").Box}
   */
  sweptBox(radius = arrowRadius) {
    return boxAround([this.shown, this.#to].map(({ x, y }) => this.#map.latLngToContainerPoint([y, x])), radius);
  }

  /** @param {import("./labels.js").Room} room */
  placeLabel(room) {
    const selected = this.#element.classList.contains("selected");
    const width = textWidth(this.#label.textContent ?? "", selected ? "600 12px" : "12px") + labelPadding;
    room.place(this.#label, this.sweptBox(0), Math.min(width, widestLabel), selected ? 20 : 14);
  }

  /**
   * @param {Position} position
   * @param {number} now
   * @param {boolean} withTrail
   */
  report(position, now, withTrail) {
    const jumped = Math.hypot(position.x - this.#to.x, position.y - this.#to.y) > longestStep;
    if (position.x !== this.#to.x || position.y !== this.#to.y || position.angleZ !== this.#to.angleZ) {
      this.#from = this.shown = jumped ? position : this.shown;
      this.#to = position;
      this.#reported = now;
      this.#arrived = false;
    }
    if (!withTrail && this.#path.length === 0) return;
    this.#path = jumped || !withTrail ? [] : [...this.#path.slice(-trailReports), [this.shown.y, this.shown.x]];
    const part = (this.#path.length - 1) / this.#trail.length;
    this.#trail.forEach((line, index) =>
      line.setLatLngs(this.#path.slice(Math.round(index * part), Math.round((index + 1) * part) + 1)),
    );
  }

  /** @param {number} now */
  draw(now) {
    if (this.#arrived) return;
    const share = Math.min(1, Math.max(0, (now - this.#reported) / glideMs));
    this.#arrived = share === 1;
    const [from, to] = [this.#from, this.#to];
    const turn = Math.atan2(Math.sin(to.angleZ - from.angleZ), Math.cos(to.angleZ - from.angleZ));
    this.shown = {
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
      angleZ: from.angleZ + turn * share,
    };
    this.#marker.setLatLng([this.shown.y, this.shown.x]);
    this.#arrow.style.rotate = `${this.shown.angleZ}rad`;
  }

  remove() {
    this.#marker.remove();
    for (const line of this.#trail) line.remove();
  }
}
