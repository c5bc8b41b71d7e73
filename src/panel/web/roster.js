// The list of players.

import { find, findField, setText, showList, stamp } from "./dom.js";
import { askToBan, askToKick } from "./moderation.js";
import { colourOf, coordinates, gearOf, linkOf, nameOf, span, whereabouts } from "./words.js";

/** @typedef {import("./api.js").Player} Player */
/** @typedef {import("./map.js").LiveMap} LiveMap */

const maxRows = 200;
const fairPingMs = 100;
const poorPingMs = 250;

export class Roster {
  #map;
  /** @type {Player[]} */
  #players = [];
  #now = 0;
  /** @type {?number} */
  #revealed = null;

  /** @param {LiveMap} map It knows who is selected and followed. */
  constructor(map) {
    this.#map = map;
    find("#search").oninput = () => this.redraw();
  }

  /**
   * @param {Player[]} players
   * @param {number} now On the server's clock.
   */
  show(players, now) {
    this.#players = players;
    this.#now = now;
    this.redraw();
  }

  redraw() {
    const { selected } = this.#map;
    const sought = findField("#search").value.trim().toLowerCase();
    const matches = this.#players.filter((player) =>
      `${nameOf(player)} ${whereabouts(player)}`.toLowerCase().includes(sought),
    );
    const rows = matches.filter((player, index) => index < maxRows || player.playerId === selected);
    showList(
      find("#players"),
      rows,
      (player) => String(player.playerId),
      (player) => this.#createRow(player.playerId),
      (row, player) => this.#updateRow(row, player),
    );
    setText(find("#player-count"), String(this.#players.length));
    setText(find("#players-note"), this.#note(matches.length, rows.length));
    if (selected !== this.#revealed) document.querySelector(".player.selected")?.scrollIntoView({ block: "nearest" });
    this.#revealed = selected;
  }

  /**
   * @param {number} matching
   * @param {number} shown
   * @returns {string}
   */
  #note(matching, shown) {
    if (this.#players.length === 0) return "Nobody is on yet. Send a friend the invite.";
    if (matching === 0) return "Nobody matches.";
    return matching > shown ? `${matching - shown} more. Search to find them.` : "";
  }

  /**
   * @param {number} playerId
   * @returns {HTMLElement}
   */
  #createRow(playerId) {
    const row = stamp("#player-row");
    row.style.setProperty("--colour", colourOf(playerId));
    find(".summary", row).onclick = () => this.#map.toggleSelection(playerId);
    find(".follow", row).onclick = () => this.#map.follow(this.#map.followed === playerId ? null : playerId);
    return row;
  }

  /**
   * @param {HTMLElement} row
   * @param {Player} player
   */
  #updateRow(row, player) {
    const selected = player.playerId === this.#map.selected;
    row.classList.toggle("selected", selected);
    find(".summary", row).ariaExpanded = String(selected);
    find(".details", row).hidden = !selected;
    setText(find(".name", row), nameOf(player));
    setText(find(".place", row), whereabouts(player));
    setText(find(".outfit", row), gearOf(player).join(", "));
    showPing(find(".ping", row), player);
    if (!selected) return;

    setText(find(".position", row), player.space ? coordinates(player.x, player.y, player.z) : "None");
    setText(find(".link", row), linkOf(player));
    setText(find(".stay", row), `${span(this.#now - player.joined)}, as player ${player.playerId}`);
    setText(find(".gear", row), gearOf(player).join("\n") || "None reported");
    find(".follow", row).ariaPressed = String(player.playerId === this.#map.followed);
    find(".follow", row).toggleAttribute("disabled", !player.space);
    find(".kick", row).onclick = () => askToKick(player);
    find(".ban", row).onclick = () => askToBan(player);
  }
}

/**
 * @param {HTMLElement} element
 * @param {Player} player
 */
function showPing(element, { pingMs, link }) {
  if (pingMs === undefined) {
    setText(element, link === "json" ? "JSON" : "…");
    element.title = link === "json" ? "Only the secure link measures its ping" : "";
    return;
  }
  setText(element, pingMs < 1 ? "<1 ms" : `${Math.round(pingMs)} ms`);
  element.dataset.quality = ["good", "fair", "poor"][Number(pingMs >= fairPingMs) + Number(pingMs >= poorPingMs)];
}
