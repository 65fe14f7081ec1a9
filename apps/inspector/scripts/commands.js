// Lists the commands that move through a trace, and finds the one that a key stands for.

/** @import {View} from "./view.js" */

/** @typedef {[id: string, keys: string[], action: () => void]} Command The id is that of its button, if it has one. */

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

/** @param {View} view @returns {Command[]} */
export function viewCommands(view) {
  return [
    ["step-back", ["ArrowLeft"], () => view.goTo(view.tick - 1)],
    ["step-on", ["ArrowRight"], () => view.goTo(view.tick + 1)],
    ["previous-change", ["Shift+ArrowLeft"], () => view.goTo(view.findChange(-1) ?? view.tick)],
    ["next-change", ["Shift+ArrowRight"], () => view.goTo(view.findChange(1) ?? view.tick)],
    ["zoom-in", ["+", "="], () => view.zoom(2)],
    ["zoom-out", ["-", "_"], () => view.zoom(0.5)],
    ["", ["ArrowUp"], () => view.selectLane(view.laneOf(view.index) - 1)],
    ["", ["ArrowDown"], () => view.selectLane(view.laneOf(view.index) + 1)],
    ["", ["Home"], () => view.goTo(view.trace.first)],
    ["", ["End"], () => view.goTo(view.trace.last)],
  ];
}

/** Runs the command of a key, if it has one. @param {Command[]} commands @param {KeyboardEvent} event */
export function runKey(commands, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || isHandledByTarget(event)) return;
  const name = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
  const command = commands.find(([, keys]) => keys.includes(name));
  if (!command) return;
  event.preventDefault();
  command[2]();
}
