// The recorded trace, and what held on a given tick.
import { byId } from "./dom.js";

/**
 * @typedef {{path: string, parent: number, kind: string, ticks: number, entries: number}} State
 * @typedef {{name: string, type: string, options?: string[]}} Variable
 * @typedef {{state: number, file: string, row: number, on: string, if: string, do: string, to: string,
 *            targets: number[], terms: string[], fired: number}} Row
 * @typedef {{name: string, agents: number, states: State[], variables: Variable[], rows: Row[],
 *            population: number[][]}} Chart
 * @typedef {{id: number, name: string, chart: number, first: number, last: number, detail: number,
 *            states: number[][]}} Agent
 * @typedef {[tick: number, sender: number, recipient: number, events: string]} Letter
 * @typedef {{title: string, rate: number, first: number, last: number, left_out: string[], charts: Chart[],
 *            agents: Agent[], mail: Letter[], names: Record<string, string>, diagrams: string[]}} Trace
 * @typedef {number | boolean | string | null} Value
 * @typedef {[number | string, ...Value[]]} Step One thing that happened: a row's index or a letter, then particulars.
 * @typedef {{values: Value[][], why: [number, ...Step[]][]}} Detail
 */

/** @param {string} name */
function readPart(name) {
  return JSON.parse(byId(`trace-${name}`)?.textContent ?? "[]");
}

/** @returns {Trace} */
export function readTrace() {
  const trace = { title: "", left_out: [], mail: [], names: {}, diagrams: [], ...readPart("outline") };
  const spans = [trace, ...trace.agents];
  if (!spans.every(({ first, last }) => Number.isSafeInteger(first) && Number.isSafeInteger(last))) {
    throw new Error("its ticks are not whole numbers");
  }
  if (!(trace.rate > 0) || trace.last < trace.first) throw new Error("its clock does not run forward");
  return trace;
}

/** Most of a trace is detail, so an agent's is parsed when it is picked. @param {number} index @returns {Detail} */
export function readDetail(index) {
  return { values: readPart(`values-${index}`), why: readPart(`why-${index}`) };
}

/**
 * The index of the last of `count` rising ticks that is not after `tick`, or -1.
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
 * The index of the entry that holds on a tick, or -1.
 * @param {[number, ...unknown[]][] | number[][]} entries @param {number} tick
 */
export function entryAt(entries, tick) {
  return searchTicks(entries.length, (index) => entries[index][0], tick);
}

/** @param {Agent} agent @param {number} tick */
export function isPresent(agent, tick) {
  return agent.first <= tick && tick <= agent.last;
}

/** The innermost active states. @param {Agent} agent @param {number} tick */
export function leavesAt(agent, tick) {
  return (isPresent(agent, tick) && agent.states[entryAt(agent.states, tick)]?.slice(1)) || [];
}

/** Some states with all that they are inside. @param {Chart} chart @param {number[]} states */
export function withAncestors(chart, states) {
  /** @type {Set<number>} */
  const found = new Set();
  for (let state of states) {
    for (; chart.states[state] && !found.has(state); state = chart.states[state].parent) found.add(state);
  }
  return found;
}

/** @param {Chart} chart @param {number} state */
export function statePath(chart, state) {
  return state === 0 ? "*" : String(chart.states[state]?.path ?? "?");
}

/** @param {Chart} chart @param {number} state */
export function stateName(chart, state) {
  const path = statePath(chart, state);
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {Trace} trace @param {Value} id @param {string} nobody What 0 stands for. */
export function agentName(trace, id, nobody) {
  if (!id) return nobody;
  return Object.hasOwn(trace.names, String(id)) ? String(trace.names[String(id)]) : `agent ${id}`;
}

/** @param {Value} value */
export function printed(value) {
  if (typeof value !== "number" || Number.isInteger(value)) return String(value ?? "not a finite number");
  // The fewest digits that tell this 32-bit float from its neighbours, or a failed `x >= 1` could show x as 1.
  const roundings = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return String(roundings.find((rounded) => Math.fround(rounded) === Math.fround(value)) ?? value);
}
