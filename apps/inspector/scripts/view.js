// Holds what the user has selected: an agent, a tick, and the range of ticks that the timeline and the plots show.
import { keepingFocus } from "./focus.js";
import { entryAt, isPresent, readDetail } from "./trace.js";
import { ANY_STATE, latestEntry, nextEntry } from "./visits.js";

/** @import {Agent, Detail, Step, Trace} from "./trace.js" */

const MIN_TICKS_SHOWN = 12;

/** @type {Agent} A trace with no agents gets this one, so that the page can still show the rows. */
const NOBODY = { id: -1, name: "nobody", chart: 0, first: 0, last: -1, detail: -1, states: [] };

/** Returns the entries in each lane of the timeline. @param {Trace} trace @param {boolean} joinsReloads */
function lanesOf({ agents }, joinsReloads) {
  /** @type {Map<unknown, Agent[]>} */
  const lanes = new Map();
  for (const agent of agents) {
    const key = joinsReloads ? agent.id : agent;
    lanes.set(key, [...(lanes.get(key) ?? []), agent]);
  }
  return [...lanes.values()];
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

export class View {
  /** @param {Trace} trace @param {boolean} [isLive] True if the run goes on after the trace's last tick. */
  constructor(trace, isLive = false) {
    this.trace = trace;
    this.isLive = isLive;
    /** A live run is reloaded on every edit, so there an agent keeps one lane through all its entries. */
    this.lanes = lanesOf(trace, isLive);
    this.index = 0;
    /** @type {Agent} */
    this.agent = trace.agents[0] ?? NOBODY;
    /** @type {Detail} */
    this.detail = readDetail(trace, 0);
    this.tick = trace.first;
    this.from = trace.first;
    /** The zoom, as the greatest number of ticks to show. */
    this.maxSpan = Infinity;
    /** @type {"light" | "dark" | undefined} This is undefined while the page follows the system's theme. */
    this.theme = undefined;
    /** This increases when the theme or the window's size changes, which makes the canvases draw again. */
    this.styleVersion = 0;
    /** @type {(() => void)[]} */
    this.panels = [];
  }

  get length() {
    return this.trace.last - this.trace.first + 1;
  }

  get span() {
    return Math.min(this.maxSpan, this.length);
  }

  get chart() {
    return this.trace.charts[this.agent.chart];
  }

  /** The agent's entries in the trace, in order. Each live reload adds an entry. */
  get entries() {
    return this.trace.agents.filter(({ id }) => id === this.agent.id);
  }

  refresh() {
    keepingFocus(() => this.panels.forEach((update) => update()));
  }

  restyle() {
    ++this.styleVersion;
    this.refresh();
  }

  /**
   * Shows a newer trace, and keeps the zoom and the focus.
   * @param {Trace} trace @param {number} tick @param {number} id The agent to select, if the trace has it.
   */
  replaceTrace(trace, tick, id) {
    this.trace = trace;
    this.lanes = lanesOf(trace, this.isLive);
    this.tick = clamp(tick, trace.first, trace.last);
    const index = this.indexOf(id, this.tick);
    this.#select(index >= 0 ? index : Math.max(0, trace.agents.findLastIndex((agent) => agent.id === id)));
    this.from = clamp(this.from, trace.first, trace.last + 1 - this.span);
    this.#showTick();
    keepingFocus(() => this.panels.forEach((update) => update()), true);
  }

  /** @param {number} index */
  #select(index) {
    this.index = index;
    this.agent = this.trace.agents[index] ?? NOBODY;
    this.detail = readDetail(this.trace, index);
  }

  #showTick() {
    if (this.tick < this.from || this.tick >= this.from + this.span) this.#centre();
  }

  /** @param {number} tick @param {number} [index] The index of another agent to select. */
  goTo(tick, index) {
    const { agents, first, last } = this.trace;
    if (Number.isFinite(tick)) this.tick = clamp(Math.floor(tick), first, last);
    // After a live reload, the same agent continues in another entry.
    if (index === undefined && !isPresent(this.agent, this.tick)) index = this.indexOf(this.agent.id, this.tick);
    if (index !== undefined && index !== this.index && agents[index]) this.#select(index);
    this.#showTick();
    this.refresh();
  }

  /** Returns the entry of a lane that covers a tick, or else its last. @param {number} lane @param {number} tick */
  laneEntry(lane, tick) {
    return this.lanes[lane]?.findLast((agent) => isPresent(agent, tick)) ?? this.lanes[lane]?.at(-1);
  }

  /** @param {number} lane */
  selectLane(lane) {
    const entry = this.laneEntry(lane, this.tick);
    if (entry) this.goTo(this.tick, this.trace.agents.indexOf(entry));
  }

  /** Returns the lane of an entry, or -1. @param {number} index */
  laneOf(index) {
    if (!this.isLive) return index;
    return this.lanes.findIndex(([{ id }]) => id === this.trace.agents[index]?.id);
  }

  /**
   * Returns the index of the entry that covers an agent on a tick, or -1.
   * @param {number} id @param {number} tick
   */
  indexOf(id, tick) {
    return this.trace.agents.findLastIndex((agent) => agent.id === id && isPresent(agent, tick));
  }

  /** @param {number} factor A factor above 1 shows fewer ticks. */
  zoom(factor) {
    const span = Math.max(Math.round(this.span / factor), MIN_TICKS_SHOWN);
    this.maxSpan = span < this.length ? span : Infinity;
    this.#centre();
    this.refresh();
  }

  #centre() {
    this.from = clamp(this.tick - Math.floor(this.span / 2), this.trace.first, this.trace.last + 1 - this.span);
  }

  /**
   * Returns the tick of the next or the previous change of state.
   * @param {1 | -1} direction @returns {number | undefined}
   */
  findChange(direction) {
    const ticks = this.entries.flatMap(({ states }) => {
      return states[direction > 0 ? entryAt(states, this.tick) + 1 : entryAt(states, this.tick - 1)]?.[0] ?? [];
    });
    const tick =
      direction > 0
        ? Math.min(...ticks, nextEntry(this, ANY_STATE, this.tick))
        : Math.max(...ticks, latestEntry(this, ANY_STATE, this.tick - 1));
    return Number.isFinite(tick) ? tick : undefined;
  }

  /** @param {number} tick */
  hasDetail(tick) {
    return isPresent(this.agent, tick) && tick <= this.agent.detail;
  }

  /** Returns the agent's steps on a tick, in order. @param {number} tick */
  stepsAt(tick) {
    const { why } = this.detail;
    return /** @type {Step[]} */ ((this.hasDetail(tick) && why[entryAt(why, tick)]?.slice(1)) || []);
  }

  /** @param {number} ticks */
  seconds(ticks) {
    return `${(Math.round((ticks / this.trace.rate) * 100) / 100).toFixed(2)}s`;
  }
}
