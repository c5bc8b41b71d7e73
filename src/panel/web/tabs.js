// The tabs beside the map.

import { find } from "./dom.js";

/** @param {string} id Of the tab's section. */
export function showTab(id) {
  find(`[aria-controls=${id}]`).click();
}

/** @returns {string} The ID of the section on show. */
export function currentTab() {
  return document.body.dataset.tab ?? "";
}

/** @param {() => void} onChange */
export function setUpTabs(onChange) {
  const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
  tabs.forEach((chosen, index) => {
    chosen.onclick = () => {
      for (const tab of tabs) {
        tab.ariaSelected = String(tab === chosen);
        find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
      }
      document.body.dataset.tab = chosen.getAttribute("aria-controls") ?? "";
      onChange();
    };
    chosen.onkeydown = ({ key }) => {
      const next = tabs[index + Number(key === "ArrowRight") - Number(key === "ArrowLeft")];
      if (next && next !== chosen) next.focus();
    };
  });
}
