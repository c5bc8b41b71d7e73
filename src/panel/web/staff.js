// What only the host can do: make and remove moderators, and reload the config.

import { call, isHost, requestRefresh } from "./api.js";
import { copy, find, findField, fromTemplate, messageOf, setText, showList, toast } from "./dom.js";
import { ask, onPress } from "./forms.js";
import { sendOrder } from "./moderation.js";
import { dateOf } from "./words.js";

/**
 * @param {string} name
 * @param {string} token
 */
function showLink(name, token) {
  const link = `${location.origin}${location.pathname}#${token}`;
  const field = findField("#link-dialog [name=link]");
  const copyLink = async () => {
    await copy(link, field);
    toast(`Copied the link for ${name}.`);
  };
  const dialog = ask("#link-dialog", copyLink, { ".who": name });
  field.value = link;
  dialog.onclose = () => dialog.open || (field.value = "");
  find("#link-local").hidden = !/^(127\.|localhost$|\[::1\]$)/.test(location.hostname);
}

function askToAdd() {
  ask("#moderator-dialog", async ({ name }) => {
    const { token } = await call("add-moderator", { name });
    showLink(name.trim(), token);
    requestRefresh();
  });
}

/** @returns {Promise<void>} */
async function reload() {
  const outcome = find("#reload-outcome");
  try {
    /** @type {{message: string, needsRestart?: string[]}} */
    const { message, needsRestart = [] } = await call("reload", {});
    outcome.className = needsRestart.length > 0 ? "fair" : "good";
    setText(outcome, message);
  } catch (error) {
    outcome.className = "poor";
    setText(outcome, messageOf(error));
  }
}

/** @returns {Promise<void>} */
export async function refreshModerators() {
  if (!isHost()) return;
  /** @type {{name: string, created: number}[]} */
  const moderators = (await call("moderators")).moderators;
  showList(
    find("#moderators"),
    moderators,
    ({ name }) => name,
    ({ name }) => {
      const row = fromTemplate("#moderator-row");
      setText(find(".name", row), name);
      const remove = () => sendOrder("remove-moderator", { name });
      find("button", row).onclick = () => ask("#revoke-dialog", remove, { ".who": name });
      return row;
    },
    (row, { created }) => setText(find(".terms", row), `Since ${dateOf(created)}`),
  );
}

export function setUpStaff() {
  find("#add-moderator").onclick = askToAdd;
  onPress(find("#reload"), reload);
}
