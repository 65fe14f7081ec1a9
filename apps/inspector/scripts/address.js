// Keeps the agent, the tick and the chosen theme in the page's address, such as "#agent=bob&tick=14&theme=dark".
import { byId, whenChanged } from "./dom.js";
import { isPresent } from "./trace.js";

/** @import {View} from "./view.js" */

/** Browsers refuse to change the address on every frame of playback, so there is a pause after each change. */
const ADDRESS_PAUSE_MS = 250;

/** @param {View} view */
function addressOf({ trace, agent, tick, theme }) {
  const fields = new URLSearchParams({ agent: agent.name });
  // A game can give the same name to several machines.
  if (trace.agents.some(({ id, name }) => name === agent.name && id !== agent.id)) fields.set("id", String(agent.id));
  fields.set("tick", String(tick));
  if (theme) fields.set("theme", theme);
  return `#${fields}`;
}

/** Selects what the address names, and shows a note about any part of it that does not fit. @param {View} view */
function goToAddress(view) {
  const { agents, first, last } = view.trace;
  const { agent: name, id, tick: tickText, theme } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const notes = [];

  const named = agents.filter((agent) => agent.name === name && (!id || String(agent.id) === id));
  if (name && named.length === 0) notes.push(`The address names the agent '${name}', which is not in this report.`);
  // Without a tick, the page opens on the first change of state, which has more to explain than the first tick.
  const { states, first: arrival } = named[0] ?? view.agent;
  const tick = /^\d+$/.test(tickText) ? Number(tickText) : (states[1]?.[0] ?? arrival);
  if (tickText && !(tick === Number(tickText) && first <= tick && tick <= last)) {
    notes.push(`The address names tick '${tickText}', but this report has ticks ${first} to ${last}.`);
  }
  view.theme = theme === "dark" || theme === "light" ? theme : undefined;
  if (theme && !view.theme) notes.push(`The address names the theme '${theme}'. The themes are light and dark.`);

  byId("address-note").hidden = notes.length === 0;
  byId("address-note").textContent = notes.join(" ");
  view.goTo(tick, agents.indexOf(named.find((agent) => isPresent(agent, tick)) ?? named[0]));
}

/** Opens the page at its address. From then on, the address and the view follow each other. @param {View} view */
export function followAddress(view) {
  goToAddress(view);
  addEventListener("hashchange", () => goToAddress(view));
  let written = addressOf(view);
  let isPaused = false;
  const write = () => {
    if (isPaused || written === addressOf(view)) return;
    written = addressOf(view);
    isPaused = true;
    setTimeout(() => {
      isPaused = false;
      write();
    }, ADDRESS_PAUSE_MS);
    try {
      history.replaceState(null, "", written);
    } catch {
      // A page inside another program's frame may not change its address. Everything else still works there.
    }
  };
  view.panels.push(whenChanged(() => [view.agent, view.tick, view.theme], write));
}
