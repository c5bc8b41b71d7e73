// What lies under the players: a grid of the game's coordinates, a scale and a few landmarks.
// Leaflet's latitude is the game's Y and its longitude X. At zoom 0 a unit is a pixel.

import { setText } from "./dom.js";
import { coordinates } from "./words.js";

export const commonwealth = "world:0000003C";
export const minZoom = -10;
export const maxZoom = 1;

const tilePixels = 256;
const cellUnits = 4096;
const unitsPerMetre = 70;
const longestScalePixels = 110;

/**
 * Settlements stand at their workbench, the others in the middle of their cell. Those that crowd Sanctuary show only
 * from `fromZoom` on.
 * @type {{name: string, x: number, y: number, fromZoom: number}[]}
 */
export const landmarks = [
  { name: "Sanctuary", x: -79048, y: 89587, fromZoom: minZoom },
  { name: "Vault 111", x: -21.5 * cellUnits, y: 22.5 * cellUnits, fromZoom: -6 },
  { name: "Red Rocket", x: -70384, y: 79520, fromZoom: -8 },
  { name: "Concord", x: -14.5 * cellUnits, y: 17.5 * cellUnits, fromZoom: -8 },
  { name: "The Castle", x: 49563, y: -46795, fromZoom: minZoom },
];

/** @param {L.Map} map */
export function addGrid(map) {
  class Grid extends L.GridLayer {
    /**
     * @param {L.Coords} tile
     * @returns {HTMLElement}
     */
    createTile(tile) {
      const units = tilePixels / 2 ** tile.z;
      const element = L.DomUtil.create("div", "grid-tile");
      setText(element, coordinates(tile.x * units, -tile.y * units));
      return element;
    }
  }
  new Grid({ tileSize: tilePixels, minZoom, maxZoom, updateWhenIdle: false }).addTo(map);
}

/** @param {L.Map} map */
export function addScale(map) {
  const bar = L.DomUtil.create("div", "scale");
  const control = new L.Control({ position: "bottomleft" });
  control.onAdd = () => bar;
  control.addTo(map);
  const measure = () => {
    const pixelsPerMetre = unitsPerMetre * 2 ** map.getZoom();
    const most = longestScalePixels / pixelsPerMetre;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = power * ([5, 2].find((step) => step * power <= most) ?? 1);
    bar.style.width = `${metres * pixelsPerMetre}px`;
    setText(bar, metres < 1000 ? `${metres} m` : `${metres / 1000} km`);
  };
  map.on("zoomend", measure).whenReady(measure);
}

/**
 * @param {L.LayerGroup} layer
 * @param {string} space
 * @param {number} zoom
 */
export function showLandmarks(layer, space, zoom) {
  layer.clearLayers();
  if (space !== commonwealth) return;
  for (const { name, x, y } of landmarks.filter((landmark) => landmark.fromZoom <= zoom)) {
    const label = L.DomUtil.create("span");
    setText(label, name);
    const icon = L.divIcon({ className: "landmark", html: label, iconSize: [12, 12] });
    L.marker([y, x], { icon, interactive: false, keyboard: false, zIndexOffset: -10000 }).addTo(layer);
  }
}
