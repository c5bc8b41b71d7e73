// The live map: one worldspace or interior at a time, and the players in it.

import { find, findField, setText, showList } from "./dom.js";
import { addGrid, addScale, commonwealth, landmarks, maxZoom, minZoom, showLandmarks } from "./ground.js";
import { PlayerMarker } from "./marker.js";
import { coordinates, nameOf, spaceOf } from "./words.js";

/** @typedef {import("./api.js").Player} Player */
/** @typedef {import("./api.js").Position} Position */

const crowd = 60; // With more in one space, only the selected player has a name and a trail.
const closestFit = -2;
const fitPadding = { paddingTopLeft: [40, 76], paddingBottomRight: [80, 40] }; // Clear of the controls.

export class LiveMap {
  #map = L.map("map", { crs: L.CRS.Simple, minZoom, maxZoom, zoomControl: false, attributionControl: false });
  #landmarks = L.layerGroup();
  #space = { key: commonwealth, name: "Commonwealth" };
  /** @type {Map<number, PlayerMarker>} */
  #markers = new Map();
  /** @type {Map<number, Player>} */
  #players = new Map();
  /** @type {Position[]} */
  #positions = [];
  #untouched = true; // Until the operator moves the map, it goes to where the players are.
  #zooming = false;
  #onChange;
  /** @type {?number} */
  selected = null;
  /** @type {?number} */
  followed = null;

  /** @param {() => void} onChange Called when the operator selects or follows someone else. */
  constructor(onChange) {
    this.#onChange = onChange;
    const map = this.#map;
    L.control.zoom({ position: "bottomright" }).addTo(map);
    this.#showAll();
    addGrid(map);
    addScale(map);
    this.#landmarks.addTo(map);
    this.#showLandmarks();

    map.on("zoomanim", () => (this.#zooming = true));
    map.on("zoomend", () => {
      this.#zooming = false;
      this.#showLandmarks();
    });
    map.on("dragstart", () => this.follow(null));
    map.on("mousemove", ({ latlng }) => setText(find("#pointer"), coordinates(latlng.lng, latlng.lat)));
    map.on("mouseout", () => setText(find("#pointer"), ""));
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      find("main").addEventListener(type, () => (this.#untouched = false), { capture: true, passive: true });
    }
    find("#following").onclick = () => this.follow(null);
    find("#show-all").onclick = () => {
      this.follow(null);
      this.#showAll();
    };
    find("#space").onchange = () => {
      this.#enter(findField("#space").value);
      this.follow(null);
    };
    this.#drawFrames();
  }

  /** @param {Player[]} players */
  showPlayers(players) {
    this.#players = new Map(players.map((player) => [player.playerId, player]));
    if (!this.#players.has(this.followed ?? 0)) this.followed = null;
    if (!this.#players.has(this.selected ?? 0)) this.selected = null;
    this.#showLabels();
  }

  /** @param {Position[]} positions */
  showPositions(positions) {
    this.#positions = positions.filter((position) => position.space);
    const lead = this.#untouched && this.#here().length === 0 ? this.#positions[0] : this.#positionOf(this.followed);
    if (lead?.space && lead.space !== this.#space.key) this.#enter(lead.space);
    const count = this.#markers.size;
    this.#moveMarkers();
    const view = this.#map.getBounds();
    const strayed = this.#here().some(({ x, y }) => !view.contains([y, x]));
    if (this.#untouched && (strayed || (count === 0 && this.#markers.size > 0))) this.#showAll();
  }

  /**
   * Selects the player and brings them into view, or ends their selection.
   * @param {number} playerId
   */
  toggleSelection(playerId) {
    this.selected = playerId === this.selected ? null : playerId;
    if (this.selected !== null && this.followed !== playerId) this.followed = null;
    this.#goTo(this.selected);
  }

  /** @param {?number} playerId */
  follow(playerId) {
    this.followed = playerId;
    this.#goTo(playerId);
  }

  /** @param {?number} playerId */
  #goTo(playerId) {
    this.#untouched = false;
    const position = this.#positionOf(playerId);
    if (position?.space) {
      if (position.space !== this.#space.key) this.#enter(position.space);
      const inView = this.#map.getBounds().pad(-0.1).contains([position.y, position.x]);
      if (!inView) this.#map.panTo([position.y, position.x]);
    }
    this.#showLabels();
    this.#onChange();
  }

  /**
   * @param {?number} playerId
   * @returns {Position | undefined}
   */
  #positionOf(playerId) {
    return this.#positions.find((position) => position.playerId === playerId);
  }

  /** @returns {Position[]} */
  #here() {
    return this.#positions.filter((position) => position.space === this.#space.key);
  }

  /** @param {string} key */
  #enter(key) {
    this.#space = { key, name: this.#spaces().get(key)?.name ?? "…" };
    for (const marker of this.#markers.values()) marker.remove();
    this.#markers.clear();
    this.#showAll();
    this.#moveMarkers();
    this.#showLandmarks();
    this.#showLabels();
  }

  #showAll() {
    const players = this.#here();
    if (players.length === 0 && this.#space.key !== commonwealth) return;
    const bounds = L.latLngBounds((players.length > 0 ? players : landmarks).map(({ x, y }) => [y, x]));
    this.#map.fitBounds(bounds, { ...fitPadding, maxZoom: closestFit, animate: false });
  }

  #showLandmarks() {
    showLandmarks(this.#landmarks, this.#space.key, this.#map.getZoom());
  }

  #moveMarkers() {
    const here = new Map(this.#here().map((position) => [position.playerId, position]));
    for (const [playerId, marker] of this.#markers) {
      if (here.has(playerId)) continue;
      marker.remove();
      this.#markers.delete(playerId);
    }
    const crowded = here.size > crowd;
    find("#map").classList.toggle("crowded", crowded);
    for (const [playerId, position] of here) {
      const marker =
        this.#markers.get(playerId) ?? new PlayerMarker(this.#map, position, () => this.toggleSelection(playerId));
      this.#markers.set(playerId, marker);
      marker.report(position, performance.now(), !crowded || playerId === this.selected);
    }
  }

  /**
   * The Commonwealth, the space on show, and every other that holds a player.
   * @returns {Map<string, {name: string, count: number}>}
   */
  #spaces() {
    const spaces = new Map([[commonwealth, { name: "Commonwealth", count: 0 }]]);
    spaces.set(this.#space.key, { name: this.#space.name, count: 0 });
    for (const player of this.#players.values()) {
      if (!player.space) continue;
      spaces.set(player.space, { name: spaceOf(player), count: (spaces.get(player.space)?.count ?? 0) + 1 });
    }
    return spaces;
  }

  #showLabels() {
    for (const [playerId, marker] of this.#markers) {
      const player = this.#players.get(playerId);
      if (player) marker.label(nameOf(player), playerId === this.selected);
    }
    const followed = this.#players.get(this.followed ?? 0);
    find("#following").hidden = !followed;
    if (followed) setText(find("#following"), `Following ${nameOf(followed)}`);

    const spaces = this.#spaces();
    this.#space.name = spaces.get(this.#space.key)?.name ?? "";
    const choice = findField("#space");
    showList(
      choice,
      [...spaces].sort(([a], [b]) => Number(a.startsWith("cell")) - Number(b.startsWith("cell")) || (a < b ? -1 : 1)),
      ([key]) => key,
      ([key]) => new Option("", key),
      (option, [, { name, count }]) => setText(option, `${name} (${count})`),
    );
    if (choice.value !== this.#space.key) choice.value = this.#space.key;
  }

  #drawFrames() {
    requestAnimationFrame(() => this.#drawFrames());
    if (this.#zooming) return;
    const now = performance.now();
    for (const marker of this.#markers.values()) marker.draw(now);
    const spot = this.#markers.get(this.followed ?? 0)?.shown;
    if (spot) this.#map.panTo([spot.y, spot.x], { animate: false });
  }
}
