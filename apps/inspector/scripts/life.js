// Says when an agent was spawned and removed, and who asked for it.
import { button, make } from "./dom.js";
import { tickButton } from "./sentences.js";
import { agentName, isInWorld } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {View} from "./view.js" */

/** Returns the asker's name, as a link to the tick of the spawning if the trace has that agent. @param {View} view */
function askerOf(view) {
  const { first, spawned_by: id = 0 } = view.entries[0];
  const name = agentName(view.trace, id, "the game");
  const index = view.indexOf(id, first);
  return index < 0 ? name : button("link", () => view.goTo(first, index), name);
}

/** Returns a paragraph about the selected agent's life, or none if it is there for the whole run. @param {View} view */
export function lifeParagraph(view) {
  const { entries, tick } = view;
  const [start, end] = [entries[0], entries.at(-1)];
  /** @type {Content[]} */
  const words = [];
  if (start?.spawned_by !== undefined) {
    const verb = tick < start.first ? "Will be spawned" : "Spawned";
    words.push(`${verb} by `, askerOf(view), " on ", tickButton(view, start.first), ". ");
  }
  if (end?.removed && (tick < end.first || isInWorld(end, tick))) {
    words.push("Will be removed on ", tickButton(view, end.last), ".");
  }
  return words.length > 0 ? [make("p", "life quiet", ...words)] : [];
}
