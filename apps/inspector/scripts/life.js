// Says when an agent was spawned and removed, and who asked for it.
import { button, make } from "./dom.js";
import { tickButton } from "./sentences.js";
import { agentName, isInWorld } from "./trace.js";

/** @import {Content} from "./dom.js" */
/** @import {Agent} from "./trace.js" */
/** @import {View} from "./view.js" */

/**
 * Returns the asker's name, as a link to the tick of the spawning if the trace has that agent.
 * @param {View} view @param {Agent} newcomer
 */
function askerOf(view, { first, spawned_by: id = 0 }) {
  const name = agentName(view.trace, id, "the game");
  const index = view.indexOf(id, first);
  return index < 0 ? name : button("link", () => view.goTo(first, index), name);
}

/** Returns a paragraph about the selected agent's life, or none if it is there for the whole run. @param {View} view */
export function lifeParagraph(view) {
  const { agent, entries, tick } = view;
  // A reload splits one life into several entries. After the game has gone back in time, one id may have several lives.
  const start = entries.findLast((entry) => entry.spawned_by !== undefined && entry.first <= agent.first);
  const end = entries.find((entry) => entry.removed && entry.last >= agent.last);
  /** @type {Content[]} */
  const words = [];
  if (start) {
    const verb = tick < start.first ? "Will be spawned" : "Spawned";
    words.push(`${verb} by `, askerOf(view, start), " on ", tickButton(view, start.first), ". ");
  }
  if (end && (tick < end.first || isInWorld(end, tick))) {
    words.push("Will be removed on ", tickButton(view, end.last), ".");
  }
  return words.length > 0 ? [make("p", "life quiet", ...words)] : [];
}
