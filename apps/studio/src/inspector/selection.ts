// What the inspector's cursor is on, and what the chart lights because of it.
import { computed, effect, signal } from "@preact/signals";
import { arrivalIn } from "../../../inspector/scripts/arrival.js";
import { entryAt, formatValue, leavesAt, statePath } from "../../../inspector/scripts/trace.js";
import type { View } from "../../../inspector/scripts/view.js";
import type { Place } from "../protocol";
import { said, shown, status } from "../state";

const LINES_SHOWN = 4;

export interface Selection {
  agent: number;
  tick: number;
  /** True if the user has moved the cursor away from the present. */
  isPast: boolean;
  chart: string;
  states: string[];
  /** The rows that led to those states, each with the path of the state that it belongs to. */
  rows: (Place & { state: string })[];
  lines: typeof said.value;
}

/** It is undefined while there is no trace of the chosen agent. */
export const selection = signal<Selection | undefined>(undefined);

/** The followed agent, unless the user has since picked one that has left the world. */
export const chosenAgent = signal<number | undefined>(undefined);

/** Returns the last lines of all the agents that the trace has. */
function linesSaid(view: View): Selection["lines"] {
  const lines = view.trace.agents.flatMap(({ name, why = [] }) => {
    const own = [];
    for (let index = entryAt(why, view.tick); index >= 0 && own.length < LINES_SHOWN; index--) {
      const [tick, ...steps] = why[index];
      const spoken = steps.filter(([kind]) => kind === "s").slice(-LINES_SHOWN);
      own.unshift(...spoken.map(([, text]) => ({ tick, speaker: name, text: formatValue(text) })));
    }
    return own;
  });
  const last = lines.sort((one, other) => one.tick - other.tick).slice(-LINES_SHOWN);
  return last.map(({ tick, ...line }) => ({ time: view.seconds(tick), ...line }));
}

export function selectionOf(view: View): Selection {
  const { agent, chart, tick, trace } = view;
  const leaves = leavesAt(agent, tick);
  const causes = leaves.map((leaf) => arrivalIn(view, leaf).cause?.[0]).filter((row) => typeof row === "number");
  const rows = causes.map((index) => chart.rows[index]);
  return {
    agent: agent.id,
    tick,
    isPast: tick < trace.last,
    chart: chart.name,
    states: leaves.map((leaf) => statePath(chart, leaf)),
    rows: rows.map(({ file, row, state }) => ({ file, row, state: statePath(chart, state) })),
    lines: linesSaid(view),
  };
}

/** True if the followed agent has changed state since the last trace. */
export const isTraceLate = computed(() => {
  const [agent, traced] = [status.value?.agent, selection.value];
  if (!agent || agent.id !== chosenAgent.value || traced?.isPast) return false;
  return traced?.agent !== agent.id || traced.chart !== agent.chart || traced.states.join() !== agent.states.join();
});

/** The status is newer than the trace, so it gives the states. Their rows follow with the next trace. */
export function keepShownCurrent(): void {
  effect(() => {
    const source = isTraceLate.value ? status.value?.agent && { ...status.value.agent, rows: [] } : selection.value;
    const next = source && { chart: source.chart, states: source.states, rows: source.rows };
    if (JSON.stringify(next) !== JSON.stringify(shown.peek())) shown.value = next;
  });
  effect(() => {
    const lines = selection.value?.lines ?? [];
    if (JSON.stringify(lines) !== JSON.stringify(said.peek())) said.value = lines;
  });
}
