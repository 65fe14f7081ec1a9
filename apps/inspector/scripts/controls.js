// Handles the buttons and keys that move through time, and the switch between the light and dark themes.
import { runKey, viewCommands } from "./commands.js";
import { byId, control, whenChanged } from "./dom.js";
import { entryName } from "./timeline.js";
import { comesOrGoes, isPresent } from "./trace.js";

/** @import {Command} from "./commands.js" */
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

/** @param {View} view */
export function controlsPanel(view) {
  const { trace } = view;
  const [agent, tick] = [control("agent"), control("tick")];
  /** @type {Command[]} */
  const commands = [...viewCommands(view), ["play", [" "], playbackToggle(view)]];
  for (const [id, , action] of commands) if (id) byId(id).addEventListener("click", action);
  addEventListener("keydown", (event) => runKey(commands, event));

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
