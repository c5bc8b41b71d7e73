// The live map: one worldspace or interior at a time, and the players in it.

import { find, findField, setText, showList } from "./dom.js";
import { addGrid, addScale, commonwealth, maxZoom, minZoom } from "./ground.js";
import { Room } from "./labels.js";
import { LandmarkLabels } from "./landmarks.js";
import { isSilent } from "./link.js";
import { PlayerMarker } from "./marker.js";
import { coordinates, nameOf, spaceOf } from "./words.js";

/** @typedef {import("./types.js").Landmark} Landmark */
/** @typedef {import("./types.js").Player} Player */
/** @typedef {import("./types.js").Position} Position */

const maxTrails = 60; // With more in one space, only the selected player has a trail.
const closestFit = -2;
const landmarkZoom = -6;
const fitPadding = { paddingTopLeft: [40, 76], paddingBottomRight: [80, 40] }; // Clear of the controls.

/**
 * Finds a plain JSON client that has come back. It is a new person with each connection, so this goes by its name.
 * @param {Player} gone
 * @param {Player[]} players
 * @param {Map<number, Player>} earlier
 * @returns {Player | undefined}
 */
function reconnected(gone, players, earlier) {
  if (gone.identity || !gone.name) return undefined;
  const known = new Set([...earlier.values()].filter(({ name }) => name).map(({ person }) => person));
  return players.find(({ identity, name, person }) => !identity && name === gone.name && !known.has(person));
}

export class LiveMap {
  #map = L.map("map", {
    crs: L.CRS.Simple,
    minZoom,
    maxZoom,
    zoomControl: false,
    attributionControl: false,
    zoomAnimation: false, // Labels are laid out for one zoom, and would slide over each other on the way to it.
    zoomSnap: 0.25,
  });
  #grid;
  #landmarkLabels = new LandmarkLabels(this.#map);
  /** @type {Landmark[]} */
  landmarks = [];
  /** @type {?Landmark} */
  #sought = null;
  #space = { key: commonwealth, name: "Commonwealth" };
  /** @type {Map<number, PlayerMarker>} */
  #markers = new Map();
  /** @type {Map<number, Player>} */
  #players = new Map();
  /** @type {Position[]} */
  #positions = [];
  #untouched = true; // Until the user moves the map, it goes to where the players are.
  #labelsStale = false;
  #onChange;
  /** @type {?string} A `person`. */
  selected = null;
  /** @type {?Player} As last seen, since they are waited for when they leave. */
  #followed = null;

  /** @param {() => void} onChange Called when the user selects or follows someone else. */
  constructor(onChange) {
    this.#onChange = onChange;
    const map = this.#map;
    L.control.zoom({ position: "bottomright" }).addTo(map);
    map.setView([0, 0], minZoom);
    this.#grid = addGrid(map, () => this.#landmarksHere());
    addScale(map);

    map.on("zoomend resize drag", () => (this.#labelsStale = true));
    map.on("dragstart", () => this.follow(null));
    map.on("mousemove", ({ latlng }) => setText(find("#pointer"), coordinates(latlng.lng, latlng.lat)));
    map.on("mouseout", () => setText(find("#pointer"), ""));
    new ResizeObserver(() => map.invalidateSize()).observe(find("#map"));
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
      this.#showAll();
      this.follow(null);
    };
    this.#drawFrames();
  }

  /** @returns {?string} A `person`. */
  get followed() {
    return this.#followed?.person ?? null;
  }

  /** @param {Landmark[]} landmarks */
  setLandmarks(landmarks) {
    this.landmarks = landmarks;
    this.#grid.redraw();
    this.#showAll();
  }

  /** @param {Landmark} landmark */
  showLandmark(landmark) {
    this.follow(null);
    if (this.#space.key !== commonwealth) this.#enter(commonwealth);
    this.#sought = landmark;
    this.#map.setView([landmark.y, landmark.x], landmarkZoom, { animate: false });
    this.#labelsStale = true;
  }

  /** @param {Player[]} players */
  showPlayers(players) {
    const earlier = this.#players;
    this.#players = new Map(players.map((player) => [player.playerId, player]));
    for (const [playerId, { person }] of earlier) {
      if (this.#players.get(playerId)?.person === person) continue;
      this.#markers.get(playerId)?.remove();
      this.#markers.delete(playerId);
    }
    const followed = this.#followed;
    if (followed) {
      this.#followed = this.#playerOf(followed.person) ?? reconnected(followed, players, earlier) ?? followed;
      if (this.selected === followed.person) this.selected = this.#followed.person;
    }
    if (!this.#playerOf(this.selected) && this.selected !== this.followed) this.selected = null;
    this.#showNames();
  }

  /** @param {Position[]} positions */
  showPositions(positions) {
    this.#positions = positions.filter(({ space, playerId }) => space && this.#players.has(playerId));
    const lead = this.#untouched && this.#here().length === 0 ? this.#positions[0] : this.#positionOf(this.followed);
    const count = this.#markers.size;
    const changedSpace = lead?.space && lead.space !== this.#space.key;
    if (changedSpace) this.#enter(lead.space ?? "");
    else this.#moveMarkers();
    const view = this.#map.getBounds();
    const strayed = this.#here().some(({ x, y }) => !view.contains([y, x]));
    if (this.#untouched && (changedSpace || strayed || (count === 0 && this.#markers.size > 0))) this.#showAll();
    this.#labelsStale = true;
  }

  /**
   * Selects the player and brings them into view, or ends their selection.
   * @param {string} person
   */
  toggleSelection(person) {
    this.selected = person === this.selected ? null : person;
    if (this.selected !== null && this.followed !== person) this.#followed = null;
    this.#goTo(this.selected);
  }

  /** @param {?string} person */
  follow(person) {
    this.#followed = this.#playerOf(person) ?? null;
    this.#goTo(person);
  }

  /** @param {?string} person */
  #goTo(person) {
    this.#untouched = false;
    const position = this.#positionOf(person);
    if (position?.space) {
      if (position.space !== this.#space.key) {
        this.#enter(position.space);
        this.#showAll();
      }
      const inView = this.#map.getBounds().pad(-0.1).contains([position.y, position.x]);
      if (!inView) this.#map.panTo([position.y, position.x], { animate: false });
    }
    this.#showNames();
    this.#onChange();
  }

  /**
   * @param {?string} person
   * @returns {Player | undefined} Their latest connection.
   */
  #playerOf(person) {
    return [...this.#players.values()].reverse().find((player) => player.person === person);
  }

  /**
   * @param {?string} person
   * @returns {Position | undefined}
   */
  #positionOf(person) {
    const playerId = this.#playerOf(person)?.playerId;
    return this.#positions.find((position) => position.playerId === playerId);
  }

  /**
   * @param {?string} person
   * @returns {PlayerMarker | undefined}
   */
  #markerOf(person) {
    return this.#markers.get(this.#playerOf(person)?.playerId ?? 0);
  }

  /** @returns {Position[]} */
  #here() {
    return this.#positions.filter((position) => position.space === this.#space.key);
  }

  /** @returns {Landmark[]} */
  #landmarksHere() {
    return this.#space.key === commonwealth ? this.landmarks : [];
  }

  /**
   * Keeps the zoom, so that following a player through a door does.
   * @param {string} key
   */
  #enter(key) {
    this.#space = { key, name: this.#spaces().get(key)?.name ?? "…" };
    for (const marker of this.#markers.values()) marker.remove();
    this.#markers.clear();
    this.#moveMarkers();
    this.#grid.redraw();
    this.#showNames();
  }

  #showAll() {
    const players = this.#here();
    const points = players.length > 0 ? players : this.#landmarksHere();
    if (points.length === 0) return;
    const bounds = L.latLngBounds(points.map(({ x, y }) => [y, x]));
    this.#map.fitBounds(bounds, { ...fitPadding, maxZoom: closestFit, animate: false });
    this.#labelsStale = true;
  }

  #moveMarkers() {
    const here = new Map(this.#here().map((position) => [position.playerId, position]));
    for (const [playerId, marker] of this.#markers) {
      if (here.has(playerId)) continue;
      marker.remove();
      this.#markers.delete(playerId);
    }
    for (const [playerId, position] of here) {
      const player = this.#players.get(playerId);
      if (!player) continue;
      const marker =
        this.#markers.get(playerId) ?? new PlayerMarker(this.#map, position, () => this.toggleSelection(player.person));
      this.#markers.set(playerId, marker);
      this.#label(marker, player);
      marker.report(position, performance.now(), here.size <= maxTrails || player.person === this.selected);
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
      const known = spaces.get(player.space);
      const name = player.spaceName || !known?.count ? spaceOf(player) : known.name;
      spaces.set(player.space, { name, count: (known?.count ?? 0) + 1 });
    }
    return spaces;
  }

  /**
   * @param {PlayerMarker} marker
   * @param {Player} player
   */
  #label(marker, player) {
    marker.label(nameOf(player), player.person === this.selected, isSilent(player));
  }

  #showNames() {
    for (const [playerId, marker] of this.#markers) {
      const player = this.#players.get(playerId);
      if (player) this.#label(marker, player);
    }
    this.#labelsStale = true;
    const followed = this.#followed;
    find("#following").hidden = !followed;
    if (followed) {
      const verb = this.#playerOf(followed.person) ? "Following" : "Waiting for";
      setText(find("#following"), `${verb} ${nameOf(followed)}`);
    }
    this.#showSpaceChoice();
  }

  #showSpaceChoice() {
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

  #layOutLabels() {
    const room = new Room(this.#map.getSize());
    const { x, y } = find("#map").getBoundingClientRect();
    for (const control of document.querySelectorAll(".map-tools > *, #following, .leaflet-control")) {
      const { left, top, right, bottom } = control.getBoundingClientRect();
      room.block({ left: left - x, top: top - y, right: right - x, bottom: bottom - y });
    }
    // The selected player is named even in the thick of a crowd, over other arrows.
    const selected = this.#markerOf(this.selected);
    selected?.placeLabel(room);
    this.#landmarkLabels.layOut(room, this.#landmarksHere(), this.#sought, () => {
      for (const marker of this.#markers.values()) room.addArrow(marker.sweptBox());
      for (const marker of this.#markers.values()) if (marker !== selected) marker.placeLabel(room);
    });
  }

  /** @param {{x: number, y: number}} spot */
  #centreOn({ x, y }) {
    const [point, size] = [this.#map.latLngToContainerPoint([y, x]), this.#map.getSize()];
    // Leaflet goes over every layer even for a move of less than a pixel.
    if (Math.hypot(point.x - size.x / 2, point.y - size.y / 2) >= 1.5) this.#map.panTo([y, x], { animate: false });
  }

  #drawFrames() {
    requestAnimationFrame(() => this.#drawFrames());
    const now = performance.now();
    for (const marker of this.#markers.values()) marker.draw(now);
    const spot = this.#followed && this.#markerOf(this.followed)?.shown;
    if (spot) this.#centreOn(spot);
    if (this.#labelsStale) this.#layOutLabels();
    this.#labelsStale = false;
  }
}
