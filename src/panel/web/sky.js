// The shared time and weather.

import { find, findField, setText } from "./dom.js";
import { actAtOnce } from "./moderation.js";
import { nameOf } from "./words.js";

/** @type {string | undefined} */
let shownWeather;

export function setUpSky() {
  for (const name of ["time", "weather"]) {
    find(`#${name}-form`).onsubmit = (event) => {
      event.preventDefault();
      actAtOnce(name, { [name]: findField(`[name=${name}]`).value });
    };
  }
}

/**
 * @param {import("./api.js").Sky | undefined} sky
 * @param {import("./api.js").Player[]} players
 */
export function showSky(sky, players) {
  find("#sky-off").hidden = Boolean(sky);
  find("#sky-on").hidden = !sky;
  if (!sky) return;

  const minute = Math.round((sky.hour ?? 0) * 60) % (24 * 60);
  const clock = [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
  setText(find("#sky-clock"), sky.hour === undefined ? "--:--" : clock);

  const leader = players.find((player) => player.playerId === sky.leader);
  const weather = sky.forcedWeather ?? sky.weather;
  const lead = leader ? `${nameOf(leader)} leads` : "Nobody leads yet";
  setText(find("#sky-leader"), weather ? `${lead} · ${weather}` : lead);

  if (sky.forcedWeather !== shownWeather) findField("[name=weather]").value = sky.forcedWeather ?? "auto";
  shownWeather = sky.forcedWeather;
}
