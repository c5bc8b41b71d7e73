// The chat, with announcements and warnings among it, and a box to answer in.

import { call, latest, requestRefresh } from "./api.js";
import { find, findField, fromTemplate, setText } from "./dom.js";
import { onSubmit } from "./forms.js";
import { colourOf, timeOf } from "./words.js";

/** @typedef {import("./types.js").ChatLine} ChatLine */

const maxLines = 500;
const endPixels = 40;

let run = "";
let lastId = 0;
let unread = 0;
let atEnd = true;
/** @type {(person: string) => void} */
let showPerson = () => {};

/**
 * @param {ChatLine} line
 * @returns {HTMLElement}
 */
function createLine({ kind, time, name, text, to, playerId, person }) {
  const row = fromTemplate("#chat-line");
  const speaker = find(".speaker", row);
  row.dataset.kind = kind;
  setText(find("time", row), timeOf(time));
  setText(find("bdi", speaker), name);
  setText(find(".audience", row), { all: "", near: "nearby", say: "to everyone", tell: `to ${to} alone` }[kind]);
  setText(find(".text", row), text);
  if (playerId) row.style.setProperty("--colour", colourOf(playerId));
  if (person && kind !== "tell") speaker.onclick = () => showPerson(person);
  else speaker.toggleAttribute("disabled", true);
  return row;
}

/** Keeps the latest line in view, unless the reader has scrolled back. */
export function showChat() {
  const [log, visible] = [find("#chat-log"), !find("#chat-tab").hidden];
  if (visible) unread = 0;
  if (visible && atEnd) log.scrollTop = log.scrollHeight;
  setText(find("#chat-count"), unread === 0 ? "" : unread > 99 ? "99+" : String(unread));
  find("#chat-note").hidden = find("#chat").children.length > 0;
}

/** @returns {Promise<void>} */
export async function refreshChat() {
  const list = find("#chat");
  const isFirst = run === "";
  if (run !== latest.server?.run) {
    [run, lastId, unread] = [latest.server?.run ?? "", 0, 0];
    list.replaceChildren();
  }
  /** @type {ChatLine[]} */
  const lines = (await call(`chat?after=${lastId}`)).chat;
  for (const line of lines.filter(({ id }) => id > lastId)) {
    list.append(createLine(line));
    lastId = line.id;
    if (!isFirst && (line.kind === "all" || line.kind === "near")) ++unread;
  }
  while (list.children.length > maxLines) list.children[0].remove();
  showChat();
}

/** @param {(person: string) => void} onName Called when a speaker's name is pressed. */
export function setUpChat(onName) {
  showPerson = onName;
  const log = find("#chat-log");
  log.onscroll = () => {
    if (log.clientHeight > 0) atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < endPixels;
  };
  onSubmit("#reply-form", async ({ text }) => {
    await call("say", { text });
    const field = findField("#reply-form [name=text]");
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length); // They may have typed on.
    atEnd = true;
    requestRefresh();
  });
}
