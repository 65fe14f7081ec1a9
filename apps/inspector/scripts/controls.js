// Handles the buttons and keys that move through time, and the switch between the light and dark themes.
import { byId, control, whenChanged } from "./dom.js";
import { entryName } from "./timeline.js";
import { comesOrGoes, isPresent } from "./trace.js";

/** @import {View} from "./view.js" */

/** Returns a function that starts or stops playback. @param {View} view */
function playbackToggle(view) {
  let frame = 0;
  const stop = () => {
    cancelAnimationFrame(frame);
    frame = 0;
    byId("play").textContent = "Play";
  };
  return () => {
    if (frame) return stop();
    if (view.tick === view.trace.last) view.goTo(view.trace.first);
    let before = performance.now();
    let ticksDue = 0;
    const advance = () => {
      const now = performance.now();
      // A hidden tab gets no frames. The time step is limited, so that playback does not jump when the tab is shown.
      ticksDue += Math.min((now - before) / 1000, 0.25) * view.trace.rate * Number(control("speed").value);
      before = now;
      if (ticksDue >= 1) view.goTo(view.tick + Math.floor(ticksDue));
      ticksDue %= 1;
      if (view.tick === view.trace.last) stop();
      else frame = requestAnimationFrame(advance);
    };
    frame = requestAnimationFrame(advance);
    byId("play").textContent = "Pause";
  };
}

/** Uses the system's light or dark theme, and lets the button switch it. @param {View} view */
export function themePanel(view) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const theme = () => view.theme ?? (system.matches ? "dark" : "light");
  system.addEventListener("change", () => view.refresh());
  byId("theme").addEventListener("click", () => {
    view.theme = theme() === "dark" ? "light" : "dark";
    view.refresh();
  });
  return whenChanged(
    () => [theme()],
    () => {
      document.documentElement.dataset.theme = theme();
      byId("theme").textContent = theme() === "dark" ? "Light" : "Dark";
      ++view.styleVersion;
    },
  );
}

/** Returns true if a key scrolls the panel that has the focus. @param {Element} target @param {string} key */
function scrollsPanel(target, key) {
  const panel = target.closest(".scrolls");
  if (!panel) return false;
  if (key === "ArrowLeft" || key === "ArrowRight") return panel.scrollWidth > panel.clientWidth;
  if (!["ArrowUp", "ArrowDown", "Home", "End"].includes(key)) return false;
  // The why panel's length changes on every tick. Its arrows always scroll, so that their meaning does not change.
  return panel.scrollHeight > panel.clientHeight || (panel.id === "why-panel" && key.startsWith("Arrow"));
}

/** Returns true if the focused element handles this key itself. @param {KeyboardEvent} event */
function isHandledByTarget({ target, key, shiftKey }) {
  if (target instanceof HTMLSelectElement) return key !== "ArrowLeft" && key !== "ArrowRight";
  if (target instanceof HTMLInputElement && target.type === "number") return true;
  if (!(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, input, summary, [role=button]");
  return !shiftKey && scrollsPanel(target, key);
}

/** @param {View} view */
export function controlsPanel(view) {
  const { trace } = view;
  const [agent, tick] = [control("agent"), control("tick")];
  /** @type {[id: string, keys: string[], action: () => void][]} */
  const commands = [
    ["step-back", ["ArrowLeft"], () => view.goTo(view.tick - 1)],
    ["step-on", ["ArrowRight"], () => view.goTo(view.tick + 1)],
    ["previous-change", ["Shift+ArrowLeft"], () => view.goTo(view.findChange(-1) ?? view.tick)],
    ["next-change", ["Shift+ArrowRight"], () => view.goTo(view.findChange(1) ?? view.tick)],
    ["play", [" "], playbackToggle(view)],
    ["zoom-in", ["+", "="], () => view.zoom(2)],
    ["zoom-out", ["-", "_"], () => view.zoom(0.5)],
    ["", ["ArrowUp"], () => view.selectAgent(view.index - 1)],
    ["", ["ArrowDown"], () => view.selectAgent(view.index + 1)],
    ["", ["Home"], () => view.goTo(trace.first)],
    ["", ["End"], () => view.goTo(trace.last)],
  ];
  for (const [id, , action] of commands) if (id) byId(id).addEventListener("click", action);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isHandledByTarget(event)) return;
    const name = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
    const command = commands.find(([, keys]) => keys.includes(name));
    if (!command) return;
    event.preventDefault();
    command[2]();
  });

  trace.agents.forEach((entry, index) => agent.append(new Option(entryName(view, entry), String(index))));
  agent.addEventListener("change", () => {
    // An agent that comes and goes has nothing to show outside its life, so the page goes to the start of that.
    const index = Number(agent.value);
    const chosen = trace.agents[index];
    view.goTo(comesOrGoes(chosen) && !isPresent(chosen, view.tick) ? chosen.first : view.tick, index);
  });
  Object.assign(tick, { min: trace.first, max: trace.last });
  tick.addEventListener("change", () => view.goTo(tick.valueAsNumber));
  tick.addEventListener("keydown", ({ key }) => key === "Enter" && tick.blur());
  return () => {
    agent.value = String(view.index);
    tick.value = String(view.tick);
    byId("clock").textContent = `of ${trace.last}, at ${view.seconds(view.tick)}`;
    control("previous-change").disabled = view.findChange(-1) === undefined;
    control("next-change").disabled = view.findChange(1) === undefined;
    control("zoom-out").disabled = view.span === view.length;
  };
}
