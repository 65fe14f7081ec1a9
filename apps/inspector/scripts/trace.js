// Reads the trace from the page, and looks up what was true on a given tick.
import { byId } from "./dom.js";

/** @import {Sentence, Span} from "./sentences.js" */

/**
 * @typedef {{path: string, parent: number, kind: string, ticks: number, entries: number}} State
 * @typedef {{states: Pick<State, "path" | "parent">[]}} StateTree
 * @typedef {{name: string, type: string, options?: string[]}} Variable
 * @typedef {{state: number, file: string, row: number, on: string, if: string, do: string, to: string,
 *            targets: number[], terms: string[], fired: number, used_at?: {file: string, row: number},
 *            info: RowInfo}} Row
 * @typedef {{location: string, isHook?: true, goesBack?: true, isWeighted?: true, isBest?: true, isEvent?: true,
 *            usedAt?: string, listening?: Span[], cause?: Span[], tried?: {tick: number, id: number, name: string}}}
 *   RowInfo What page_sentences.cpp has worked out about a row.
 * @typedef {{name: string, agents: number, states: State[], variables: Variable[], rows: Row[],
 *            population: number[][], constants?: [string, Value][], parts?: Part[],
 *            sentences: Record<string, Sentence>}} Chart
 * @typedef {{name: string, state: number, constants: [string, Value][]}} Part A chart that is used on a state.
 * @typedef {{id: number, name: string, chart: number, first: number, last: number, detail: number,
 *            states: number[][], clock?: ClockChange[], spawned_by?: number, removed?: true} & Partial<Detail>} Agent
 *   Only a newcomer has `spawned_by`, which is 0 for the game. With `removed`, a sheet removed it on its `last` tick.
 * @typedef {[tick: number, timescale: number, missesTicks: number]} ClockChange The time scale is that at the end
 *   of the tick. Before the first change, it is 1 and no tick is missed.
 * @typedef {{name: string, type: string, last: number, values: Value[], machine?: number}} SharedVariable
 *   Its agents and options are stored as text. Each machine has shared variables of its own.
 * @typedef {[tick: number, sender: number, recipient: number | string, events: string, sent?: number | null,
 *            value?: Value, fate?: string]} Letter It ends on `tick`. Only a letter that was not delivered has a fate,
 *   and its recipient may be the name of a group.
 * @typedef {{title: string, rate: number, first: number, last: number, left_out: string[], charts: Chart[],
 *            agents: Agent[], mail: Letter[], undelivered: Letter[], names: Record<string, string>, diagrams: string[],
 *            shared: SharedVariable[], notices: Record<"idle" | "finished" | "stopped" | "full", string>}} Trace
 * @typedef {number | boolean | string | {fields: string} | null} Value
 * @typedef {[number | string, ...Value[]]} Step One thing that happened. It is a row's index followed by a verdict
 *   and values, or a one-character kind followed by its details.
 * @typedef {{values: Value[][], why: [number, ...Step[]][], status: [number, ...Step[]][]}} Detail
 *   The steps of `status` say how the clock runs at the end of a tick, and which messages are kept.
 */

/** @param {string} name */
function readPart(name) {
  return JSON.parse(byId(`trace-${name}`)?.textContent ?? "[]");
}

/** @param {unknown} [outline] The trace, if it is not the one in the page. @returns {Trace} */
export function readTrace(outline = readPart("outline")) {
  const defaults = { title: "", left_out: [], mail: [], undelivered: [], names: {}, diagrams: [], shared: [] };
  const trace = { ...defaults, ...Object(outline) };
  const spans = [trace, ...trace.agents];
  if (!spans.every(({ first, last }) => Number.isSafeInteger(first) && Number.isSafeInteger(last))) {
    throw new Error("its ticks are not whole numbers");
  }
  if (!(trace.rate > 0) || trace.last < trace.first) throw new Error("its clock does not run forward");
  return trace;
}

/**
 * Returns an agent's values and steps. They are most of a trace, so a report holds them in elements of their own, which
 * are parsed only when the agent is selected.
 * @param {Trace} trace @param {number} index @returns {Detail}
 */
export function readDetail({ agents }, index) {
  /** @param {keyof Detail} name */
  const read = (name) => agents[index]?.[name] ?? readPart(`${name}-${index}`);
  return { values: read("values"), why: read("why"), status: read("status") };
}

/**
 * Searches `count` ticks in ascending order. Returns the index of the last one that is not after `tick`, or -1.
 * @param {number} count @param {(index: number) => number} tickOf @param {number} tick
 */
export function searchTicks(count, tickOf, tick) {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (tickOf(middle) <= tick) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Returns the index of the entry that is in effect on a tick, or -1. Each entry starts with its tick.
 * @param {[number, ...unknown[]][] | number[][]} entries @param {number} tick
 */
export function entryAt(entries, tick) {
  return searchTicks(entries.length, (index) => entries[index][0], tick);
}

/** @param {Agent} agent @param {number} tick */
export function isPresent(agent, tick) {
  return agent.first <= tick && tick <= agent.last;
}

/** Returns true if the agent is in the world at the end of a tick. @param {Agent} agent @param {number} tick */
export function isInWorld(agent, tick) {
  return isPresent(agent, tick) && !(agent.removed && tick === agent.last);
}

/** Returns true if a sheet spawned or removed the agent. @param {Agent} agent */
export function comesOrGoes(agent) {
  return agent.spawned_by !== undefined || agent.removed === true;
}

/** Returns the innermost states that are active on a tick. @param {Agent} agent @param {number} tick */
export function leavesAt(agent, tick) {
  return (isPresent(agent, tick) && agent.states[entryAt(agent.states, tick)]?.slice(1)) || [];
}

/** Returns the given states and all of their ancestors. @param {Chart} chart @param {number[]} states */
export function withAncestors(chart, states) {
  /** @type {Set<number>} */
  const found = new Set();
  for (let state of states) {
    for (; chart.states[state] && !found.has(state); state = chart.states[state].parent) found.add(state);
  }
  return found;
}

/** @param {StateTree} chart @param {number} state */
export function statePath(chart, state) {
  return state === 0 ? "*" : String(chart.states[state]?.path ?? "?");
}

/** @param {StateTree} chart @param {number} state */
export function stateName(chart, state) {
  const path = statePath(chart, state);
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @type {WeakMap<Chart, Map<string, number>>} */
const nameCountsOfChart = new WeakMap();

/**
 * Returns a state's name, or its whole path if another state has the same name, as when a part is used twice.
 * @param {Chart} chart @param {number} state
 */
export function distinctName(chart, state) {
  let counts = nameCountsOfChart.get(chart);
  if (!counts) {
    counts = new Map();
    for (const name of chart.states.map((_, other) => stateName(chart, other))) {
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    nameCountsOfChart.set(chart, counts);
  }
  return counts.get(stateName(chart, state)) === 1 ? stateName(chart, state) : statePath(chart, state);
}

/** @param {Trace} trace @param {Value} id @param {string} nameOfZero The text for the id 0. */
export function agentName(trace, id, nameOfZero) {
  if (!id) return nameOfZero;
  return Object.hasOwn(trace.names, String(id)) ? String(trace.names[String(id)]) : `agent ${id}`;
}

/**
 * Formats a value in the same way as `value_text` in why.cpp. The trace already holds each float with the fewest
 * digits that identify it, so nothing is rounded here.
 * @param {Value} value
 */
export function formatValue(value) {
  if (value !== null && typeof value === "object") return String(value.fields);
  const size = typeof value === "number" ? Math.abs(value) : 0;
  if (size === 0 || (size >= 1e-4 && size < 1e16)) return String(value ?? "not a finite number");
  return Number(value).toExponential().replace(/(?<=e.)\d$/, "0$&");
}
