// Wires the page together, and keeps it up to date.

import { call, hasToken, isHost, latest, onRefreshRequest, takeTokenFromAddress } from "./api.js";
import { refreshChat, setUpChat, showChat } from "./chat.js";
import { find, messageOf, setText } from "./dom.js";
import { ignoreDoubleClicks } from "./forms.js";
import { showInHistory, visitors } from "./history.js";
import { showInvites } from "./invite.js";
import { uploadNotice } from "./link.js";
import { entries, setUpLists } from "./lists.js";
import { LiveMap } from "./map.js";
import { reportMs } from "./marker.js";
import { askToAnnounce } from "./moderation.js";
import { record } from "./record.js";
import { Roster } from "./roster.js";
import { causeOfLockOut, lockOut, signIn } from "./sign_in.js";
import { setUpSky, showSky } from "./sky.js";
import { refreshModerators, setUpStaff } from "./staff.js";
import { currentTab, setUpTabs } from "./tabs.js";
import { showWaiting } from "./waiting.js";
import { duration } from "./words.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {import("./types.js").Position} Position */
/** @typedef {import("./types.js").Server} Server */

// Positions are small and come in every round; the rest less often, or as soon as something is known to have changed.
const rosterMs = 1000;
const tabMs = 10000;
const titleMs = 3000;
const retryMs = 1500;

/** @type {Record<string, {refresh: () => unknown, revisions: string[]}>} */
const tabContents = {
  "chat-tab": { refresh: showChat, revisions: [] },
  "history-tab": { refresh: () => visitors.refresh(), revisions: ["history", "lists", "actions"] },
  "bans-tab": { refresh: () => entries.refresh(), revisions: ["lists"] },
  "staff-tab": { refresh: () => Promise.all([refreshModerators(), record.refresh()]), revisions: ["actions"] },
};

/** @type {LiveMap} */
const map = new LiveMap(() => roster.redraw());
const roster = new Roster(map);
let knownSpaces = ""; // Who was in which space in the last round.
let rosterDue = 0;
let tabDue = 0;

/**
 * @param {"live" | "waiting"} state
 * @param {string} words
 * @param {string} [notice]
 */
function showStatus(state, words, notice = "") {
  find("#status").dataset.state = state;
  setText(find("#status"), words);
  setText(find("#notice"), notice);
  document.body.classList.toggle("stale", state !== "live");
}

/** @param {Server} server */
function showServer(server) {
  const name = server.name || "Commonwealth Online";
  document.title = `${server.waiting > 0 ? `${server.waiting} waiting · ` : ""}${name} (${server.players})`;
  document.body.classList.toggle("host", isHost());
  setText(find("#server-name"), name);
  setText(find("#summary"), `· ${server.players} of ${server.maxPlayers}`);
  setText(find("#uptime"), `· up ${duration(server.now - server.started)}`);
  setText(find("#you"), isHost() ? "" : `· moderating as ${server.you.name}`);
  setText(find("#approval"), server.approval ? "On: newcomers wait to be let in" : "Off: newcomers get in at once");
  setText(find("#motd"), server.motd || "None");
  setText(find("#version"), server.version);
  showInvites(server);
}

/** @returns {Promise<void>} */
async function refreshRoster() {
  rosterDue = performance.now() + rosterMs;
  /** @type {[Server, {players: Player[]}]} */
  const [server, { players }] = await Promise.all([call("server"), call("players")]);
  /** @param {string} name */
  const changed = (name) => server.revisions[name] !== latest.server?.revisions[name];
  if (tabContents[currentTab()]?.revisions.some(changed)) tabDue = 0;
  latest.server = server;
  const [{ waiting }] = await Promise.all([server.waiting > 0 ? call("waiting") : { waiting: [] }, refreshChat()]);
  showServer(server);
  map.showPlayers(players);
  roster.show(players, server.now);
  showWaiting(waiting, server.now);
  showSky(server.sky, players);
}

/** The map does not wait for this, and whatever fails here also fails in the next round, which says why. */
function refreshTab() {
  tabDue = performance.now() + tabMs;
  Promise.resolve(tabContents[currentTab()]?.refresh()).catch(() => {});
}

/** @returns {Promise<void>} */
async function refresh() {
  if (map.landmarks.length === 0) map.setLandmarks((await call("landmarks")).landmarks);
  /** @type {Position[]} */
  const positions = (await call("positions")).positions;
  const spaces = positions.map(({ playerId, space }) => `${playerId} ${space}`).join();
  if (performance.now() >= rosterDue || spaces !== knownSpaces) await refreshRoster();
  knownSpaces = spaces;
  map.showPositions(positions);
  if (performance.now() >= tabDue) refreshTab();
  showStatus("live", "Live", uploadNotice(latest.server?.upload));
}

/**
 * Lasts for as long as the tab is out of sight, since a hidden tab draws no frames.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => resolve()), milliseconds));
}

/** @returns {Promise<never>} */
async function keepFresh() {
  for (;;) {
    while (!hasToken()) {
      showStatus("waiting", "Locked");
      await signIn();
    }
    try {
      await Promise.all([refresh(), pause(reportMs)]);
    } catch (error) {
      rosterDue = tabDue = 0;
      const cause = causeOfLockOut(error);
      if (!cause) showStatus("waiting", "Reconnecting", messageOf(error));
      await (cause ? lockOut(cause) : pause(retryMs));
    }
  }
}

/** A tab that is out of sight still shows in its title that someone waits, and is still cleared when its link ends. */
async function keepTitleFresh() {
  if (!document.hidden || !latest.server) return;
  try {
    showServer(await call("server"));
  } catch (error) {
    const cause = causeOfLockOut(error);
    if (cause) lockOut(cause);
  }
}

takeTokenFromAddress();
window.onhashchange = () => location.reload();
onRefreshRequest(() => (rosterDue = tabDue = 0));
find("#open-announce").onclick = askToAnnounce;
ignoreDoubleClicks();
setUpTabs(refreshTab);
setUpChat((person) => roster.reveal(person) || showInHistory(person));
setUpLists();
setUpSky();
setUpStaff();
setInterval(keepTitleFresh, titleMs);
keepFresh();
