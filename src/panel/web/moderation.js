// The orders about people, and their dialogs. Each names a `person`, never a number that could pass to someone else.

import { Refusal, call, requestRefresh } from "./api.js";
import { find, findField, setText, toast } from "./dom.js";
import { ask, onPress } from "./forms.js";
import { nameOf } from "./words.js";

/** @typedef {import("./types.js").Person} Person */

const restrictions = {
  ban: { verb: "Ban", effect: "They are put out, and cannot come back." },
  mute: { verb: "Mute", effect: "They can play, but nobody gets their chat." },
};

/**
 * Sends an order, shows what the server says that it did, and has the page brought up to date.
 * @param {string} name
 * @param {object} order
 * @returns {Promise<void>}
 */
export async function sendOrder(name, order) {
  toast((await call(name, order)).message);
  requestRefresh();
}

export function askToAnnounce() {
  ask("#announce-dialog", ({ text }) => sendOrder("say", { text }));
}

/** @param {Person} who */
function askToWarn(who) {
  ask("#warn-dialog", ({ text }) => sendOrder("tell", { player: who.person, text }), { ".who": nameOf(who) });
}

/** @param {Person} who */
function askToKick(who) {
  ask("#kick-dialog", ({ reason }) => sendOrder("kick", { player: who.person, reason }), { ".who": nameOf(who) });
}

export function askToAllowAddress() {
  ask("#allow-dialog", ({ address }) => sendOrder("allow", { player: address.trim() }));
}

/**
 * @param {string} verb
 * @param {Person} who
 */
function offerAddress(verb, who) {
  const box = findField("#ban-dialog [name=byAddress]");
  box.disabled = Boolean(who.loopback) || who.hasAddress === false;
  box.checked = !box.disabled && !who.identity && verb === "Ban";
  const why = who.loopback ? "Their address is this computer's, so it is left alone" : "Their address is not known";
  const offer = `${verb} their address too${who.address ? `: ${who.address}` : ""}`;
  setText(find("#ban-address"), box.disabled ? why : offer);
}

/**
 * @param {"ban" | "mute"} name
 * @param {Person} [who] Without one it asks for an address.
 */
export function askToRestrict(name, who) {
  const { verb, effect } = restrictions[name];
  const others = find("#ban-others");
  const agreed = findField("[name=confirm]", others);
  const typed = findField("#ban-dialog [name=address]");
  /** @param {string[]} labels */
  const showOthers = (labels) => {
    others.hidden = agreed.disabled = labels.length === 0;
    agreed.checked = false;
    const whom = who ? "these too, who share the address" : "all who use it";
    setText(find("span", others), `${verb} ${whom}: ${labels.join(", ")}`);
  };
  // What was agreed to for one address does not hold for another.
  const forgetOthers = () => {
    showOthers([]);
    setText(find("#ban-dialog .problem"), "");
  };
  /** @type {import("./forms.js").Submit} */
  const submit = async ({ address, reason, seconds, byAddress, confirm }) => {
    const target = who ? { player: who.person, byAddress: Boolean(byAddress) } : { player: address.trim() };
    try {
      await sendOrder(name, { ...target, reason, seconds: Number(seconds) || undefined, confirm: Boolean(confirm) });
    } catch (error) {
      const dialogReused = typed.oninput !== forgetOthers;
      if (!(error instanceof Refusal) || !error.others || dialogReused) throw error;
      showOthers(error.others);
      throw new Error("Nothing is done yet, since others use that address. Tick the box to go ahead.");
    }
  };
  const texts = { ".verb": verb, ".who": who ? nameOf(who) : "an address", ".effect": effect, ".primary": verb };
  typed.oninput = findField("#ban-dialog [name=byAddress]").onchange = forgetOthers;
  find("#ban-typed").hidden = typed.disabled = Boolean(who);
  find("#ban-by-address").hidden = !who;
  forgetOthers();
  ask("#ban-dialog", submit, texts);
  if (who) offerAddress(verb, who);
}

/**
 * Shows the buttons that apply to this person, and hides the others. A row need not have them all.
 * @param {HTMLElement} row
 * @param {Person} who
 * @param {"on" | "waiting" | "away"} status
 */
export function showPersonButtons(row, who, status) {
  const player = who.person;
  /**
   * @param {string} name
   * @param {boolean} shown
   * @returns {?HTMLElement}
   */
  const showButton = (name, shown) => {
    const button = /** @type {?HTMLElement} */ (row.querySelector(`button.${name}`));
    if (button) button.hidden = !shown;
    return button;
  };
  /** @type {[string, boolean, () => void][]} */
  const dialogs = [
    ["warn", status === "on", () => askToWarn(who)],
    ["kick", status !== "away", () => askToKick(who)],
    ["mute", !who.muted, () => askToRestrict("mute", who)],
    // Someone who is kept out only by their address can still be banned as a person.
    ["ban", true, () => askToRestrict("ban", who)],
  ];
  for (const [name, shown, open] of dialogs) {
    const button = showButton(name, shown);
    if (button) button.onclick = open;
  }
  /** @type {[string, boolean, object][]} */
  const orders = [
    ["allow", !who.allowed, { player }],
    ["disallow", Boolean(who.allowed), { player }],
    ["unmute", Boolean(who.muted), { player }],
    ["unban", Boolean(who.banned), { ban: player }],
  ];
  for (const [name, shown, order] of orders) {
    const button = showButton(name, shown);
    if (button) onPress(button, () => sendOrder(name, order));
  }
}
