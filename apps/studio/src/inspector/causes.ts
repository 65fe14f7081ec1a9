// Adds two earlier facts to the why panel: why the agent was removed, and which event it last ignored.
import { button, byId, make, whenChanged } from "../../../inspector/scripts/dom.js";
import { renderLocation, tickButton } from "../../../inspector/scripts/sentences.js";
import { agentName, entryAt, formatValue, type Step } from "../../../inspector/scripts/trace.js";
import type { View } from "../../../inspector/scripts/view.js";

type Words = (string | Node)[];

/** The kinds of step with which an event's turn begins: a letter, the agent's own event, and two for kept messages. */
const ARRIVALS: Step[0][] = ["m", "e", "j", "L"];
/** After these, the event has been kept, or the trace does not say what became of it. */
const OTHER_OUTCOMES: Step[0][] = ["k", "t", "x"];

function removalCause(view: View, showRow: (row: number) => void): Words {
  const steps = view.stepsAt(view.agent.last);
  const asker = steps.find(([kind]) => kind === "r")?.at(2);
  if (asker) return ["It was removed by ", make("b", "", formatValue(asker)), "."];
  const position = steps.findLastIndex(([row, verdict]) => {
    const hasFired = verdict === "f" || verdict === "c";
    return typeof row === "number" && hasFired && /\bremove\b/i.test(view.chart.rows[row].do);
  });
  if (position < 0) return [];
  const index = Number(steps[position][0]);
  const row = view.chart.rows[index];
  const words: Words = ["It removed itself by ", button("link", () => showRow(index), renderLocation(row))];
  if (row.on) words.push(", on ", make("code", "", row.on));
  if (row.if) words.push(", because ", make("code", "", row.if), " was true");
  const arrival = steps.slice(0, position).findLast(([kind]) => ARRIVALS.includes(kind));
  const isLetter = row.info.isEvent && arrival?.[0] === "m";
  return [...words, isLetter ? `. The sender was ${agentName(view.trace, arrival[2], "the game")}.` : "."];
}

/** Returns the last letter among a tick's steps for which no row was tried. */
function ignoredLetter({ chart }: View, steps: Step[]): Step | undefined {
  let isHandled = false;
  for (const step of [...steps].reverse()) {
    const [kind] = step;
    if (kind === "m" && !isHandled) return step;
    const info = typeof kind === "number" ? chart.rows[kind].info : undefined;
    if (ARRIVALS.includes(kind)) isHandled = false;
    else if (info?.isEvent || info?.isHook || OTHER_OUTCOMES.includes(kind)) isHandled = true;
  }
  return undefined;
}

/** Looks back as far as the agent's last change of state. */
function ignoredEvent(view: View): Words {
  const { agent, detail: { why }, tick } = view;
  if (!view.hasDetail(tick)) return [];
  const since = agent.states[entryAt(agent.states, tick)]?.[0] ?? agent.first;
  for (let index = entryAt(why, tick); index >= 0 && why[index][0] >= since; index--) {
    const [when, ...steps] = why[index];
    const letter = ignoredLetter(view, steps);
    if (!letter) continue;
    const sender = agentName(view.trace, letter[2], "the game");
    return [
      "Ignored ", make("b", "", formatValue(letter[1])), ` from ${sender} on `, tickButton(view, when),
      ", because no row of an active state was due for it.",
    ];
  }
  return [];
}

export function causesPanel(view: View, showRow: (row: number) => void): () => void {
  const paragraph = make("p", "cause-note");
  byId("now").after(paragraph);
  return whenChanged(() => [view.agent, view.tick], () => {
    const isRemoved = view.agent.removed && view.tick >= view.agent.last;
    paragraph.replaceChildren(...(isRemoved ? removalCause(view, showRow) : ignoredEvent(view)));
  });
}
