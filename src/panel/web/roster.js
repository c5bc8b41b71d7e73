// The players who are on, and the search among them.

import { find, findField, setText, showList } from "./dom.js";
import { linkOf, pingOf, troublesOf } from "./link.js";
import { showPersonButtons } from "./moderation.js";
import { createPersonRow, restrictionChips, showDetails, showSummary } from "./person_row.js";
import { showPlaces } from "./places.js";
import { showTab } from "./tabs.js";
import { colourOf, coordinates, duration, folded, gearOf, nameOf, whereabouts } from "./words.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {import("./map.js").LiveMap} LiveMap */

const maxRows = 200;

export class Roster {
  #map;
  /** @type {Player[]} */
  #players = [];
  #now = 0;
  /** @type {?string} */
  #revealed = null;

  /** @param {LiveMap} map It knows who is selected and followed. */
  constructor(map) {
    this.#map = map;
    find("#search").oninput = () => this.redraw();
    find("#search").onkeydown = ({ key }) => {
      if (key !== "Enter") return;
      /** @type {?HTMLElement} */ (document.querySelector("#places button, #players .summary"))?.click();
    };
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

  /**
   * @param {string} person
   * @returns {boolean} Whether they are on.
   */
  reveal(person) {
    if (!this.#players.some((player) => player.person === person)) return false;
    findField("#search").value = "";
    showTab("players-tab");
    if (this.#map.selected === person) this.redraw();
    else this.#map.toggleSelection(person);
    return true;
  }

  redraw() {
    const { selected } = this.#map;
    const sought = folded(findField("#search").value);
    const matches = this.#players.filter(
      (player) => !sought || folded(`${nameOf(player)}\n${whereabouts(player)}`).includes(sought),
    );
    const rows = matches.filter((player, index) => index < maxRows || player.person === selected);
    showList(
      find("#players"),
      rows,
      ({ person, playerId }) => `${person} ${playerId}`,
      (player) => this.#createRow(player),
      (row, player) => this.#updateRow(row, player),
    );
    const places = showPlaces(this.#map, sought);
    setText(find("#player-count"), String(this.#players.length));
    setText(find("#players-note"), this.#note(sought, matches.length + places, matches.length - rows.length));
    if (selected !== this.#revealed) document.querySelector(".player.selected")?.scrollIntoView({ block: "nearest" });
    this.#revealed = selected;
  }

  /**
   * @param {string} sought
   * @param {number} matching
   * @param {number} leftOut
   * @returns {string}
   */
  #note(sought, matching, leftOut) {
    if (matching === 0) return sought ? "No player or place matches." : "Nobody is on yet. Send a friend the invite.";
    return leftOut > 0 ? `${leftOut} more. Search to find them.` : "";
  }

  /**
   * @param {Player} player
   * @returns {HTMLElement}
   */
  #createRow({ person, playerId }) {
    const row = createPersonRow("player", () => this.#map.toggleSelection(person));
    row.style.setProperty("--colour", colourOf(playerId));
    return row;
  }

  /**
   * @param {HTMLElement} row
   * @param {Player} player
   */
  #updateRow(row, player) {
    const troubles = troublesOf(player, this.#now);
    const quality = troubles[0]?.kind ?? (player.pingMs === undefined ? "unknown" : "good");
    showSummary(row, player, {
      status: pingOf(player),
      mainLine: whereabouts(player),
      extraLine: gearOf(player).join(", "),
      chips: [...troubles, ...restrictionChips(player)],
    });
    const ping = find(".status", row);
    if (ping.dataset.quality !== quality) ping.dataset.quality = quality;

    const details = showDetails(row, player.person === this.#map.selected, "#player-details");
    if (!details) return;
    setText(find(".position", details), player.space ? coordinates(player.x, player.y, player.z) : "None");
    setText(find(".link", details), linkOf(player));
    setText(find(".address", details), player.address ?? "");
    setText(find(".stay", details), `${duration(this.#now - player.joined)}, as player ${player.playerId}`);
    setText(find(".gear", details), gearOf(player).join("\n") || "None reported");
    const follow = find(".follow", details);
    const followed = player.person === this.#map.followed;
    follow.hidden = false;
    follow.ariaPressed = String(followed);
    follow.toggleAttribute("disabled", !player.space);
    follow.onclick = () => this.#map.follow(followed ? null : player.person);
    showPersonButtons(details, player, "on");
  }
}
