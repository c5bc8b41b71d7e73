// The words for players, places and times.

/** @typedef {import("./types.js").Player} Player */

const timeFormat = new Intl.DateTimeFormat([], { timeStyle: "short" });
const dateFormat = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const colours = ["#5fe3a1", "#ffc857", "#6cc5ff", "#ff8fa3", "#c3a1ff", "#ff9f5a", "#7fe7e7", "#d4e86a"];

/**
 * @param {number} playerId
 * @returns {string}
 */
export function colourOf(playerId) {
  return colours[(playerId - 1) % colours.length];
}

/**
 * The label has a tag where two people share a name.
 * @param {import("./types.js").Person} person
 * @returns {string}
 */
export function nameOf(person) {
  return person.label.trim() || person.person;
}

/**
 * The worldspace or the interior that the player is in.
 * @param {Player} player
 * @returns {string}
 */
export function spaceOf(player) {
  return player.spaceName || (player.worldspaceId ? `Worldspace ${player.worldspaceId}` : `Interior ${player.cellId}`);
}

/**
 * @param {Player} player
 * @returns {string}
 */
export function whereabouts(player) {
  if (!player.space) return "Not in the world";
  const parts = [player.place || spaceOf(player), player.activity, player.weaponDrawn && "weapon drawn"];
  return parts.filter(Boolean).join(" · ");
}

/**
 * One garment may fill several slots, and is named once.
 * @param {Player} player
 * @returns {string[]}
 */
export function gearOf(player) {
  const items = new Map((player.gear ?? []).map((item) => [item.formId, item]));
  const names = [...items.values()].map((item) => item.name || `${item.formId} (${item.plugin || item.slot})`);
  return player.powerArmor ? ["Power armor", ...names] : names;
}

/**
 * @param {number} seconds
 * @returns {string}
 */
export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return `${Math.max(0, seconds)} s`;
  if (hours < 1) return `${minutes} min`;
  return hours < 24 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

/**
 * @param {number[]} values
 * @returns {string}
 */
export function coordinates(...values) {
  return values.map(Math.round).join(", ");
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} unixSeconds
 * @returns {string}
 */
export function timeOf(unixSeconds) {
  return timeFormat.format(unixSeconds * 1000);
}

/**
 * @param {number} unixSeconds
 * @returns {string}
 */
export function dateOf(unixSeconds) {
  return dateFormat.format(unixSeconds * 1000);
}

/**
 * For searching: without case, accents, full stops or apostrophes, so that "cit" finds "C.I.T. Ruins".
 * @param {string} text
 * @returns {string}
 */
export function folded(text) {
  return text.normalize("NFKD").toUpperCase().replace(/[\u0300-\u036f.'’]/g, "").trim();
}
