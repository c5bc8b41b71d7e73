// Judges each player's connection, and the server's own.

import { counted, duration } from "./words.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {{kind: "fair" | "poor", text: string}} Trouble */

// A link is fair from the first figure of each pair, and poor from the second.
const pingMs = [100, 250];
const lossShare = [0.02, 0.1];
const jitterMs = [30, 80];

const secureSilenceMs = 2000;
const jsonSilenceMs = 10000; // A script may be silent for good reason, so this is never worse than fair.
const secondsToFindUdp = 3;

/**
 * @param {number} share
 * @returns {string}
 */
function percent(share) {
  return `${(share * 100).toFixed(share < 0.1 && share > 0 ? 1 : 0)}%`;
}

/**
 * @param {number} kbit
 * @returns {string}
 */
function rate(kbit) {
  return kbit < 1000 ? `${Math.round(kbit)} kbit/s` : `${(kbit / 1000).toFixed(1)} Mbit/s`;
}

/**
 * @param {Player} player
 * @returns {boolean}
 */
export function isSilent({ link, space, silentMs = 0 }) {
  return link === "json" ? Boolean(space) && silentMs > jsonSilenceMs : silentMs > secureSilenceMs;
}

/**
 * Everything that is wrong with the link, the worst first.
 * @param {Player} player
 * @param {number} now On the server's clock.
 * @returns {Trouble[]}
 */
export function troublesOf(player, now) {
  /** @type {Trouble[]} */
  const troubles = [];
  /**
   * @param {number} value
   * @param {number[]} limits
   * @param {(value: number) => string} words
   */
  const judge = (value, [fair, poor], words) => {
    if (value >= fair) troubles.push({ kind: value >= poor ? "poor" : "fair", text: words(value) });
  };
  if (isSilent(player)) {
    const text = `Silent for ${duration(Math.floor((player.silentMs ?? 0) / 1000))}`;
    troubles.push({ kind: player.link === "json" ? "fair" : "poor", text });
  }
  judge(player.loss, lossShare, (share) => `${percent(share)} lost to them`);
  judge(player.lossUp ?? 0, lossShare, (share) => `${percent(share)} lost from them`);
  judge(Math.max(player.jitterDownMs ?? 0, player.jitterUpMs ?? 0), jitterMs, (ms) => `Jitter ${Math.round(ms)} ms`);
  judge(player.pingMs ?? 0, pingMs, () => "High ping");
  const settled = now - player.joined >= secondsToFindUdp;
  if (player.link === "tcp" && settled) troubles.push({ kind: "fair", text: "TCP only" });
  if (player.heldToKbit) troubles.push({ kind: "fair", text: `Held to ${rate(player.heldToKbit)}` });
  return troubles.sort((a, b) => Number(b.kind === "poor") - Number(a.kind === "poor"));
}

/**
 * @param {Player} player
 * @returns {string}
 */
export function pingOf({ pingMs, link }) {
  if (pingMs === undefined) return link === "json" ? "JSON" : "…";
  return pingMs < 1 ? "<1 ms" : `${Math.round(pingMs)} ms`;
}

/**
 * @param {Player} player
 * @returns {string}
 */
export function linkOf({ link, loss, lossUp, jitterDownMs, jitterUpMs }) {
  if (link === "json") return "Plain JSON, which is not measured";
  /**
   * @param {string} way
   * @param {number} [share]
   * @param {number} [jitter]
   * @returns {string}
   */
  const figures = (way, share, jitter) =>
    share === undefined
      ? ""
      : `\n${way}: ${percent(share)} lost${jitter === undefined ? "" : `, ${Math.round(jitter)} ms jitter`}`;
  if (link === "tcp") return "Secure, TCP only: UDP does not get through";
  return `Secure, UDP${figures("To them", loss, jitterDownMs)}${figures("From them", lossUp, jitterUpMs)}`;
}

/**
 * @param {import("./types.js").Upload} [upload]
 * @returns {string} Empty unless the server is sending less than there is to send.
 */
export function uploadNotice(upload) {
  if (!upload?.holdingBack) return "";
  const cause = upload.full
    ? `The server's upload is full at about ${rate(upload.kbit)}`
    : `The server has reached its upload limit of ${rate(upload.limitKbit ?? upload.kbit)}`;
  const whom = upload.playersHeldBack > 0 ? ` to ${counted(upload.playersHeldBack, "player")}` : "";
  return `${cause}, so it sends fewer updates${whom}. Others may move less smoothly for them.`;
}
