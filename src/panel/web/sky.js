// The shared time and weather.

import { find, findField, setText } from "./dom.js";
import { onSubmit } from "./forms.js";
import { sendOrder } from "./moderation.js";
import { nameOf } from "./words.js";

/** @type {string | undefined} */
let shownWeather;

function showFormIdField() {
  const field = findField("[name=formId]");
  find("#weather-form-id").hidden = field.disabled = findField("[name=weather]").value !== "";
}

export function setUpSky() {
  onSubmit("#time-form", ({ time }) => sendOrder("time", { time }));
  onSubmit("#weather-form", ({ weather, formId }) => sendOrder("weather", { weather: weather || formId.trim() }));
  find("[name=weather]").onchange = showFormIdField;
}

/** @param {string} weather A name, or a form ID. */
function showForcedWeather(weather) {
  const choice = findField("[name=weather]");
  choice.value = weather;
  if (choice.value !== weather) [choice.value, findField("[name=formId]").value] = ["", weather];
  showFormIdField();
}

/**
 * @param {import("./types.js").Sky | undefined} sky
 * @param {import("./types.js").Player[]} players
 */
export function showSky(sky, players) {
  find("#sky-off").hidden = Boolean(sky);
  find("#sky-on").hidden = !sky;
  if (!sky) return;

  const minute = Math.round((sky.hour ?? 0) * 60) % (24 * 60);
  const clock = [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
  setText(find("#sky-clock"), sky.hour === undefined ? "--:--" : clock);

  const leader = players.find((player) => player.playerId === sky.leader);
  const weather = sky.forcedWeather ? `${sky.forcedWeather}, held` : sky.weather;
  const lead = leader && sky.hasClock ? `${nameOf(leader)} leads` : "No game has told its time yet";
  setText(find("#sky-leader"), weather ? `${lead} · ${weather}` : lead);
  find("#time-form button").toggleAttribute("disabled", !sky.hasClock);

  if (sky.forcedWeather !== shownWeather) showForcedWeather(sky.forcedWeather ?? "auto");
  shownWeather = sky.forcedWeather;
}
