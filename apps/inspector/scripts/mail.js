// Lists the agent's letters near the current tick, as arrows to and from other agents.
import { button, byId, clipped, counted, make, setHeading, whenChanged } from "./dom.js";
import { agentName, entryAt } from "./trace.js";
import { clamp } from "./view.js";

/** @import {Letter} from "./trace.js" */
/** @import {View} from "./view.js" */

const LETTERS_LISTED = 8;

/** @param {View} view @param {Letter} letter */
function letterLine(view, [tick, sender, recipient, events]) {
  const isOut = sender === view.agent.id;
  const other = sender === recipient ? "itself" : agentName(view.trace, isOut ? recipient : sender, "the game");
  const line = button(
    `letter ${tick > view.tick ? "later" : tick === view.tick ? "current" : ""}`,
    () => view.goTo(tick, view.indexOf(recipient, tick)),
    make("span", "quiet", `tick ${tick}`),
    clipped(String(view.agent.name)),
    make("span", isOut ? "arrow out" : "arrow in", clipped(String(events))),
    clipped(other),
  );
  line.title = "See what its recipient did with it";
  return line;
}

/** @param {View} view */
export function mailPanel(view) {
  /** @type {Letter[]} */
  let letters = [];
  const collectLetters = whenChanged(
    () => [view.agent],
    () => {
      const { id, name } = view.agent;
      letters = view.trace.mail.filter(([, sender, recipient]) => sender === id || recipient === id);
      const listed = letters.length > LETTERS_LISTED ? `; these ${LETTERS_LISTED} are around this tick` : "";
      setHeading("mail-name", `Mail of ${name}`, counted(letters.length, "letter") + listed);
    },
  );
  return () => {
    collectLetters();
    const start = clamp(entryAt(letters, view.tick) + 3 - LETTERS_LISTED, 0, letters.length - LETTERS_LISTED);
    const lines = letters.slice(start, start + LETTERS_LISTED).map((letter) => letterLine(view, letter));
    byId("mail").replaceChildren(...(lines.length > 0 ? lines : [make("p", "quiet", "None was recorded.")]));
  };
}
