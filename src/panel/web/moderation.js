// What the operator can do to players: kick, ban, lift a ban and announce.

import { call } from "./api.js";
import { ask, find, findField, messageOf, setText, showList, stamp, toast } from "./dom.js";
import { nameOf } from "./words.js";

/** @typedef {import("./api.js").Ban} Ban */
/** @typedef {import("./api.js").Player} Player */

const dateFormat = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} name
 * @param {object} order
 * @returns {Promise<void>}
 */
async function act(name, order) {
  toast((await call(name, order)).message);
}

/**
 * For an action with no dialog to show a refusal in.
 * @param {string} name
 * @param {object} order
 * @returns {Promise<void>}
 */
export function actAtOnce(name, order) {
  return act(name, order).catch((error) => toast(messageOf(error), true));
}

export function askToAnnounce() {
  ask("#announce-dialog", ({ text }) => act("say", { text }));
}

/** @param {Player} player */
export function askToKick(player) {
  const dialog = ask("#kick-dialog", ({ reason }) => act("kick", { playerId: player.playerId, reason }));
  setText(find(".who", dialog), nameOf(player));
}

/** @param {Player} player */
export function askToBan(player) {
  const dialog = ask("#ban-dialog", async ({ reason, seconds, byAddress }) => {
    await act("ban", { playerId: player.playerId, reason, seconds: Number(seconds) || null, byAddress: !!byAddress });
    await refreshBans();
  });
  setText(find(".who", dialog), nameOf(player));
  const byAddress = findField("[name=byAddress]", dialog);
  byAddress.disabled = player.loopback;
  byAddress.checked = !player.loopback && !player.identity;
  const advice = player.loopback ? "Their address is loopback, which is never banned" : `Ban ${player.address} too`;
  setText(find("#ban-address"), advice);
}

/** @returns {Promise<void>} */
export async function refreshBans() {
  try {
    /** @type {Ban[]} */
    const bans = (await call("bans")).bans;
    showList(find("#bans"), bans, (ban) => ban.id, createBanRow, showBan);
    setText(find("#ban-count"), String(bans.length));
    setText(find("#bans-note"), bans.length === 0 ? "Nobody is banned." : "");
  } catch (error) {
    setText(find("#bans-note"), messageOf(error));
  }
}

/**
 * @param {Ban} ban
 * @returns {HTMLElement}
 */
function createBanRow(ban) {
  const row = stamp("#ban-row");
  find("button", row).onclick = () => actAtOnce("unban", { ban: ban.id }).then(refreshBans);
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {Ban} ban
 */
function showBan(row, ban) {
  const until = ban.expires && dateFormat.format(ban.expires * 1000);
  const terms = [until ? `Until ${until}` : "For ever", ban.identity && "identity", ban.address];
  setText(find(".name", row), ban.name || ban.id);
  setText(find(".reason", row), ban.reason);
  setText(find(".terms", row), terms.filter(Boolean).join(" · "));
}
